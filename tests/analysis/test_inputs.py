import io
import os
import sys
from pathlib import Path

import docx
import pytest
from matplotlib.figure import Figure

from spacy_propaganda.analysis import Text
from spacy_propaganda.analysis.inputs import Inputs
from spacy_propaganda.analysis.tables import Reading
from spacy_propaganda.errors import InputError

MEMES = b'[\n {"id": "a", "text": "Vile\\nliars"}, {"id": 2, "text": ""}]'


def write(files):
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data)


def read(*paths):
    return [(text.id, text.text) for text in Inputs(*paths)]


def test_folder_is_recursive_sorted_and_skips_what_is_not_a_text():
    write({"in/b.txt": b"1", "in/a/b.TXT": b"2", "in/c.md": b"3", "in/._b.txt": b"\0"})
    write({"in/.git/d.txt": b"4", "in/folder.txt/e.txt": b""})
    assert read("in") == [("a/b.TXT", "2"), ("b.txt", "1"), ("folder.txt/e.txt", "")]


def test_equal_names_get_distinct_ids():
    write({"x/article1.txt": b"1", "y/article1.txt": b"2"})
    expected = [("x/article1.txt", "1"), ("y/article1.txt", "2")]
    assert read("x", "y") == read(".") == read("x", "y", "x/article1.txt") == expected


def test_newlines_stay_and_only_ptc_counts_a_byte_order_mark():
    data = "\ufeffa\r\nb".encode()
    write({"note.txt": data, "ptc/article7.txt": data})
    assert read("note.txt") == [("note.txt", "a\r\nb")]
    assert read("ptc") == [("7", "\ufeffa\r\nb")]


@pytest.mark.parametrize("name", ["memes.txt", "memes.JSON"])
def test_semeval_file(name):
    write({name: MEMES})
    assert read(name) == [("a", "Vile\nliars"), ("2", "")]


def test_prose_may_start_with_a_bracket():
    write({"speech.txt": b"[Applause] Thank you."})
    assert read("speech.txt") == [("speech.txt", "[Applause] Thank you.")]


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("é\r\n".encode())))
    assert read("-") == [("stdin", "é\r\n")]


@pytest.mark.skipif(not Path("/dev/fd").exists(), reason="needs pipes with names")
def test_a_named_pipe_survives_the_check():
    reader, writer = os.pipe()
    os.write(writer, b"once")
    os.close(writer)
    assert read(f"/dev/fd/{reader}") == [(f"/dev/fd/{reader}", "once")]
    os.close(reader)


def test_a_folder_gives_its_tables_only_if_it_has_no_documents():
    write({"in/a.csv": b"text\nx", "in/b.csv": b"text\ny", "in/out.jsonl": b"{}"})
    texts = Inputs("in", output=Path("in/out.jsonl"))
    assert list(texts) == [Text("a.csv:1", "x"), Text("b.csv:1", "y")]
    write({"in/daily/c.txt": b"z"})
    assert list(Inputs("in")) == [Text("daily/c.txt", "z", {"folder": "daily"})]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_short_text_in_any_usual_encoding(encoding, caplog):
    write({"a.txt": "It’s €5".encode(encoding)})
    assert read("a.txt") == [("a.txt", "It’s €5")]
    assert ("read as windows-1252" in caplog.text) == (encoding == "cp1252")


def test_ascii_needs_no_warning(caplog):
    write({"a.txt": b"plain"})
    assert (read("a.txt"), caplog.text) == ([("a.txt", "plain")], "")


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("m.txt", "text".encode("utf-16-le"), "m.txt: holds NUL bytes"),
        ("m.txt", b"a" * 1_000_001, "m.txt: 1,000,001 characters"),
        ("m.txt", "「嘘」".encode("shift-jis"), "m.txt: damaged, or in another encoding"),
        ("m.pdf", b"%PDF-1.4", "m.pdf: cannot be read"),
        ("m.docx", b"PK", "m.docx: cannot be read"),
        ("m.html", b"<html></html>", "m.html: no main text"),
        ("m.xlsx", b"", "m.xlsx: cannot be read"),
        ("m.csv", b"text\n", "m.csv: has no rows"),
    ],
    ids=range(8),
)
def test_a_bad_file_costs_only_itself(name, data, message):
    write({"a.txt": b"1", name: data, "z.txt": b"2"})
    first, error, last = Inputs("a.txt", name, "z.txt").scan()
    assert (first.text, last.text) == ("1", "2")
    assert str(error).startswith(message)


def test_columns():
    write({"a.csv": b"Post ID,Full Text,Title\n007,x,t\n1.10,,u\n007,NA,\n"})
    assert list(Inputs("a.csv")) == [
        Text("007", "x", {"Title": "t"}),
        Text("1.10", "", {"Title": "u"}),
        Text("007", "NA", {"Title": ""}),
    ]
    first, *_ = Inputs("a.csv", reading=Reading("title", "full_text"))
    assert first == Text("x", "t", {"Post ID": "007"})


@pytest.mark.parametrize(
    ("header", "wanted", "message"),
    [
        (b"a,b", None, "a.csv: no obvious text column. Name one with --text-column: 'a', 'b'."),
        (b"body,Message", None, "a.csv: --text-column could be 'body' or 'Message'."),
        (b"a,text", "c", "no column 'c'. Name one with --text-column: 'a', 'text'."),
    ],
)
def test_an_unclear_column_is_not_guessed(header, wanted, message):
    write({"a.csv": header + b"\n1,2\n"})
    with pytest.raises(InputError, match=message):
        list(Inputs("a.csv", reading=Reading(wanted)))


def test_a_saved_page_gives_its_main_text():
    story = "The café’s owners said that the council had lied about the new bridge again. " * 4
    page = f"""<html><head><title>Bridge</title>
        <meta property="article:published_time" content="2016-09-20"></head>
        <body><nav><a href="/">Home</a></nav><article><p>{story}</p></article>
        <footer>Cookies</footer></body></html>"""
    write({"in/a.html": page.encode("cp1252"), "in/a_files/advert.html": b"Buy"})
    [text] = Inputs("in")
    assert text.text == story.strip()
    assert (text.meta["title"], text.meta["published"]) == ("Bridge", "2016-09-20")


def test_docx_includes_tables():
    document = docx.Document()
    document.add_paragraph("Vile ").add_run("liars’")
    document.add_table(1, 1).cell(0, 0).text = "In a cell"
    document.save("a.docx")
    assert read("a.docx") == [("a.docx", "Vile liars’\nIn a cell")]


def test_pdf():
    figure = Figure()
    figure.savefig("scan.pdf")
    figure.text(0.1, 0.1, "Such liars,\nall of them")
    figure.savefig("a.pdf")
    assert read("a.pdf") == [("a.pdf", "Such liars,\nall of them")]
    with pytest.raises(InputError, match="run OCR"):
        read("scan.pdf")


def test_a_missing_extra_is_named_before_reading(monkeypatch):
    write({"a.pdf": b""})
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    with pytest.raises(InputError, match=r"pip install .en_propaganda_trf\[files\]"):
        Inputs("a.pdf")


@pytest.mark.parametrize(
    ("name", "meta"),
    [
        ("1961_inaugural.txt", {"date": "1961"}),
        ("2024-03-05 editorial.txt", {"date": "2024-03-05"}),
        ("2000.txt", {}),
        ("2024-13579.txt", {}),
    ],
)
def test_a_date_at_the_start_of_a_name_is_kept(name, meta):
    write({name: b"x"})
    assert list(Inputs(name)) == [Text(name, "x", meta)]
