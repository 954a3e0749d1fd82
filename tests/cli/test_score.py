import json
from pathlib import Path

import pytest

from spacy_propaganda.cli import main


def memes(*labels, key="1"):
    return json.dumps([{"id": key, "text": "x" * 30, "labels": labels}])


def span(start, end):
    return {"start": start, "end": end, "technique": "Doubt"}


def files(gold, predicted):
    Path("gold").write_text(gold)
    Path("predicted").write_text(predicted)
    return "score", "gold", "predicted"


ROWS = "1\tDoubt\t0\t10\n1\tSlogans\t20\t30\n"


@pytest.mark.parametrize(
    ("gold", "predicted", "options", "expected"),
    [
        (memes(span(0, 10)), memes(span(5, 25)), [], ("semeval-2", 0.25, 0.5)),
        (memes("Doubt"), memes("Doubt", "Smears"), [], ("semeval-1", 0.5, 1)),
        (memes("Doubt"), memes(), [], ("semeval-1", 0, 0)),
        (memes("Doubt"), memes(span(5, 25)), ["--task", "semeval-1"], ("semeval-1", 1, 1)),
        ("1\t0\t10", "1\t5\t25", [], ("ptc-si", 0.25, 0.5)),
        ("1\t0\t10", "", [], ("ptc-si", 0, 0)),
        (ROWS, "1\tDoubt\t5\t25", [], ("ptc-flc", 0.25, 0.25)),
        (ROWS, "1\tDoubt\t20\t30\n1\tDoubt\t0\t10", [], ("ptc-tc", 0.5, 0.5)),
        (ROWS, "1\tDoubt\t0\t10", ["--task", "ptc-flc"], ("ptc-flc", 1, 0.5)),
    ],
    ids=range(9),
)
def test_tells_the_task_and_scores_it(gold, predicted, options, expected, output_of):
    result = json.loads(output_of(*files(gold, predicted), *options, "--json"))
    assert (result["task"], result["p"], result["r"]) == expected


def test_table(output_of):
    assert output_of(*files("1 Doubt 0 5\n2 Slogans 0 5", "1 Doubt 0 5\n2 Doubt 0 5")) == (
        "PTC technique classification (ptc-tc), 2 texts\n"
        "Precision  0.5000\n"
        "Recall     0.5000\n"
        "F1         0.5000  (95% interval 0.0000 to 1.0000)\n"
        "\n"
        "Technique       P       R      F1\n"
        "Doubt      0.5000  1.0000  0.6667\n"
        "Slogans    0.0000  0.0000  0.0000\n"
    )


def test_spans_in_an_article_without_gold_rows_are_wrong(capsys):
    assert main([*files("1\t0\t10", "1\t0\t10\n2\t0\t10"), "--json"]) == 0
    output, warning = capsys.readouterr()
    assert json.loads(output)["p"] == 0.5
    assert "no rows for 1 of the predicted articles, such as 2" in warning


@pytest.mark.parametrize(
    ("gold", "predicted", "options", "message"),
    [
        (memes("Doubt"), ROWS, [], "but predicted holds PTC rows with techniques."),
        (memes(span(0, 5)), memes("Doubt"), [], "add --task semeval-1"),
        (memes("Doubt"), memes("Doubt"), ["--task", "semeval-2"], "needs SemEval-2021 spans"),
        (memes("Doubt"), memes("Doubt", key="2"), [], "no text with id '2'"),
        (memes("Doubt"), "[]", [], "predicted: lacks 1 of the 1 ids"),
        (memes("Doubt"), '[{"id": "1", "text": "x"}]', [], "id '1' has no \"labels\""),
        (memes("Doubt"), '{"id": "1", "spans": []}', [], "predicted: not in a task's format"),
        (ROWS, "2\tDoubt\t0\t10", [], "predicted: lacks 1 of the 1 ids"),
        (ROWS, "1\t?\t0\t10", [], "predicted: a template"),
        (ROWS, "1\tDoubt\t0\t10", [], "only 1 of the 2 gold fragments"),
        (ROWS, "1\tDoubt\t0\t10", ["--task", "ptc-tc"], "differ at 20-30 of article 1"),
        ("", ROWS, [], "gold: holds no gold labels"),
    ],
    ids=range(12),
)
def test_mismatches(gold, predicted, options, message, error_of):
    assert message in error_of(*files(gold, predicted), *options)
