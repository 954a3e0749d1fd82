from pathlib import Path

import pytest

from spacy_propaganda.cli import main

TEXT = "Hask, a serial bungler, spoke."


@pytest.fixture(autouse=True)
def articles(in_empty_folder):
    Path("articles").mkdir()
    for number, text in enumerate([TEXT, "Vile\r\nliars", " \n"], start=1):
        Path(f"articles/article{number}.txt").write_bytes(text.encode())


def test_keeps_order_and_offsets_and_gives_a_repeat_its_second_label(loads, tiny, capsys):
    rows = [("1", "9", "20"), ("2", "0", "4"), ("1", "7", "8"), ("1", "9", "20")]
    Path("template").write_text("".join(f"{key}\t?\t{start}\t{end}\n" for key, start, end in rows))
    assert main(["classify", "articles", "template"]) == 0
    output, warning = capsys.readouterr()
    filled = [line.split("\t") for line in output.splitlines()]
    assert [(key, start, end) for key, _, start, end in filled] == rows
    doc = tiny.make_doc(TEXT)
    doc.spans["fragments"] = [doc[3:5], doc[2:3], doc[3:5]]
    labels = [span.label_ for span in tiny(doc).spans["techniques"]]
    assert [label for key, label, *_ in filled if key == "1"] == labels
    assert labels[0] != labels[2]
    assert "article 2 has Windows line endings" in warning


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("9\t?\t0\t4", "template, line 1: there is no article with id '9'"),
        ("1\t?\t0\t99", "template, line 1: end 99 is beyond"),
        ("3\t?\t0\t1", "article3.txt: blank"),
        ("", "template: has no rows"),
    ],
)
def test_bad_template(rows, message, error_of, loads):
    Path("template").write_text(rows)
    assert message in error_of("classify", "articles", "template")
    assert loads == []
