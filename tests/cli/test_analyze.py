import json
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


def test_an_interrupted_run_leaves_the_old_file_alone(loads, monkeypatch):
    def interrupted(texts, nlp):
        yield from analyze(texts, nlp)
        raise KeyboardInterrupt

    monkeypatch.setattr("spacy_propaganda.cli.analyze.analyze", interrupted)
    Path("out").write_text("mine")
    assert main(["analyze", "-t", "a", "-o", "out", "--force"]) == 130
    assert {path.name: path.read_text() for path in Path().iterdir()} == {"out": "mine"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["gone\x1b.txt"], "gone␛.txt: No such file"),
        (["empty"], "empty: holds no .txt files"),
        (["a b.txt", "-t", "a"], "not both"),
        (["a b.txt", "-f", "ptc-si"], "'a b.txt': a PTC id cannot hold spaces"),
        (["a b.txt", "-o", "empty"], "empty: cannot be written"),
        (["a b.txt", "-o", "gone/out"], "gone/out: cannot be written"),
    ],
)
def test_mistakes_are_found_before_loading(arguments, message, error_of, loads):
    Path("empty").mkdir()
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
