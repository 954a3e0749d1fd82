import csv
from pathlib import Path

import openpyxl
import pytest
from spacy.tokens import DocBin

from spacy_propaganda.analysis import Text, analyze
from spacy_propaganda.analysis.results import read_records
from spacy_propaganda.analysis.writing import choose_format, spreadsheets, write_records
from spacy_propaganda.errors import InputError

HEADER = [*spreadsheets.COLUMNS, "meta.label", "n", "tags"]


@pytest.fixture
def records(marker):
    texts = [
        Text("007", "=1 liars, é liars", {"label": "{=A1}", "n": 2**60}),
        Text("-2", "<r>a&b</r>", {"tags": ["é"], "n": 3}),
    ]
    return list(analyze(texts, marker))


@pytest.fixture
def save(records):
    def save(name):
        write_records(iter(records), Path(name), choose_format(Path(name)))
        return name

    return save


@pytest.mark.parametrize("name", ["a.jsonl", "a.parquet", "a"])
def test_results_read_back(name, save, records):
    assert list(read_records(save(name))) == records


def test_other_files_are_not_results(save):
    with pytest.raises(InputError, match="a.csv: results are read from JSON Lines or Parquet"):
        list(read_records(save("a.csv")))
    Path("a.jsonl").write_text('{"id": "1", "text": "a"}')
    with pytest.raises(InputError, match='a.jsonl, line 1: not results: no valid "spans"'):
        list(read_records("a.jsonl"))


def test_csv(save):
    with Path(save("a.csv")).open(encoding="utf-8-sig", newline="") as stream:
        rows = list(csv.reader(stream))
    shared = ["liars", "'=1 liars, é liars", "0.25", "True", "{=A1}", str(2**60), ""]
    assert rows == [
        HEADER,
        ["007", "Smears", "0.75", "3", "8", *shared],
        ["007", "Smears", "0.75", "12", "17", *shared],
        ["-2", *[""] * 5, "<r>a&b</r>", "0.25", "True", "", "3", '["é"]'],
    ]


def test_xlsx_holds_no_formulas_and_runs_on_to_another_sheet(save, monkeypatch):
    monkeypatch.setattr(spreadsheets, "SHEET_ROWS", 3)
    book = openpyxl.load_workbook(save("a.xlsx"), data_only=True)
    shared = ["liars", "=1 liars, é liars", 0.25, True, "{=A1}", str(2**60), None]
    assert [list(row) for sheet in book for row in sheet.values] == [
        HEADER,
        ["007", "Smears", 0.75, 3, 8, *shared],
        ["007", "Smears", 0.75, 12, 17, *shared],
        HEADER,
        ["-2", *[None] * 5, "<r>a&b</r>", 0.25, True, None, 3, '["é"]'],
    ]


def test_docbin(save, records, marker):
    doc, _ = DocBin().from_disk(save("a.spacy")).get_docs(marker.vocab)
    assert doc.text == records[0]["text"]
    assert [(s.start_char, s.label_) for s in doc.spans["sc"]] == [(3, "Smears"), (12, "Smears")]
    assert list(doc.spans["sc"].attrs["scores"]) == [0.75, 0.75]
    assert doc.cats == {"CREDIBLE": 0.25, "NON_CREDIBLE": 0.75}
    assert doc.user_data == {"id": "007", "english": True, "meta": records[0]["meta"]}
