import json
import re
from pathlib import Path

import pytest

from spacy_propaganda.analysis import analyze
from spacy_propaganda.cli import main


def test_prints_the_same_records_as_python(output_of, tiny_path, tiny, sample_texts):
    texts = sample_texts[:4]
    output = output_of("analyze", "--model", tiny_path, *(f"--text={text}" for text in texts))
    assert list(map(json.loads, output.splitlines())) == list(analyze(texts, tiny))


def test_options_reach_the_loader(output_of, loads):
    thresholds = "--threshold", "0.3", "--threshold", "loaded language=0.8"
    output_of("analyze", "-t", "a", "-m", "sm", "--threads", 2, "--device", "cpu", *thresholds)
    assert loads == [
        {
            "name": "sm",
            "threshold": 0.3,
            "thresholds": {"Loaded Language": 0.8},
            "threads": 2,
            "device": "cpu",
        }
    ]


@pytest.mark.parametrize(
    ("value", "message"),
    [("50", "from 0 to 1"), ("nan", "from 0 to 1"), ("Dout=0.5", "Did you mean 'Doubt'?")],
)
def test_bad_threshold(value, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["analyze", "-t", "a", "--threshold", value])
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "source", "gold"),
    [
        ("semeval-2", "semeval2021/training_set_task2.txt", "semeval2021/training_set_task2.txt"),
        ("semeval-1", "semeval2021/training_set_task2.txt", "semeval2021/training_set_task2.txt"),
        ("ptc-flc", "ptc/datasets/train-articles", "ptc/datasets/train-task2-TC.labels"),
        ("ptc-si", "ptc/datasets/train-articles", "ptc/datasets/train-task2-TC.labels"),
    ],
)
def test_submissions_can_be_scored(name, source, gold, output_of, loads, sample):
    assert output_of("analyze", sample / source, "--format", name, "--output", "out") == ""
    assert json.loads(output_of("score", sample / gold, "out", "--task", name, "--json"))["f"] > 0.3


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_terminal_gets_pretty_output(no_color, output_of, loads, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    assert output_of("analyze", "-t", "a").startswith("1: " if no_color else "\x1b[1m1\x1b[0m: ")


def test_a_file_is_replaced_only_with_force(output_of, error_of, loads):
    page = Path("page.html")
    page.write_text("mine")
    assert "page.html: already exists" in error_of("analyze", "-t", "a", "-o", page)
    assert (page.read_text(), loads) == ("mine", [])
    output_of("analyze", "-t", "a", "-o", page, "--force")
    assert page.read_text("utf-8").startswith("<!DOCTYPE html>")


def test_unreadable_rows_are_reported_and_the_rest_go_on(loads, capsys):
    Path("posts.csv").write_text("id,words\n1,a\n2,b,c\n3,d\n")
    assert main(["analyze", "posts.csv", "--text-column", "Words", "-o", "out", "--progress"]) == 3
    assert [json.loads(line)["id"] for line in Path("out").read_text().splitlines()] == ["1", "3"]
    messages = capsys.readouterr().err
    assert "spacy-propaganda: error: posts.csv, line 3: " in messages
    assert re.search(r"100%.* 2 texts, [\d,]+ words/s .* left", messages)
    assert messages.endswith("2 analyzed, 1 unreadable.\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone\x1b.txt"], "gone␛.txt: No such file"),
        (["empty"], "empty: holds no .txt, .html"),
        (["a b.txt", "-t", "a"], "not both"),
        (["a b.txt", "-f", "ptc-si"], "'a b.txt': a PTC id cannot hold spaces"),
        (["a b.txt", "-f", "xlsx"], "Name a file with --output"),
        (["a b.txt", "-o", "a b.txt", "--force"], "is also an input"),
        (["twice.csv", "--text-column", "body"], "Name one with --text-column: 'id', 'text'"),
        (["twice.csv", "-f", "semeval-1"], "id '1' occurs 2 times"),
        (["a b.txt", "-o", "empty"], "empty: cannot be written"),
        (["a b.txt", "-o", "gone/out"], "gone/out: cannot be written"),
    ],
)
def test_mistakes_are_found_before_loading(arguments, message, error_of, loads):
    Path("empty").mkdir()
    Path("twice.csv").write_text("id,text\n1,a\n1,b\n")
    Path("a b.txt").write_text("a")
    assert message in error_of("analyze", *arguments)
    assert loads == []


@pytest.mark.parametrize("model", ["no_such_model", "blank:xx"])
def test_an_unusable_model_is_named(model, error_of):
    assert model in error_of("analyze", "-t", "a", "-m", model, "-o", "out")
    assert list(Path().iterdir()) == []


def test_a_techniques_own_threshold_wins(output_of, tiny_path, sample):
    memes = sample / "semeval2021/training_set_task2.txt"
    thresholds = "--threshold", "1", "--threshold", "Name calling/Labeling=0.2"
    lines = output_of("analyze", memes, "-m", tiny_path, *thresholds).splitlines()
    spans = [span for line in lines for span in json.loads(line)["spans"] if span["score"] < 1]
    assert {span["label"] for span in spans} == {"Name calling/Labeling"}
