import io
import json

import pytest

from spacy_propaganda.analysis.writing import plain

SPANS = [(0, 4, "Loaded Language"), (2, 7, "Doubt"), (8, 10, "Smears")]
RECORD = {
    "id": "7",
    "text": "Vile liars\u2028",
    "spans": [{"start": start, "end": end, "label": label} for start, end, label in SPANS],
}


def written(write):
    stream = io.StringIO()
    write([RECORD], stream)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("write", "expected"),
    [
        (plain.write_ptc_spans, "7\t0\t7\n"),
        (plain.write_ptc_labelled_spans, "7\tLoaded_Language\t0\t4\n7\tDoubt\t2\t7\n"),
    ],
)
def test_ptc(write, expected):
    assert written(write) == expected


def test_semeval():
    labels = ["Doubt", "Loaded Language", "Smears"]
    assert json.loads(written(plain.write_semeval_labels)) == [{"id": "7", "labels": labels}]
    [entry] = json.loads(written(plain.write_semeval_spans))
    assert [(s["start"], s["end"], s["technique"]) for s in entry["labels"]] == SPANS


def test_a_record_is_one_line_for_any_reader():
    assert [json.loads(line) for line in written(plain.write_jsonl).splitlines()] == [RECORD]
