import json
from datetime import datetime
from pathlib import Path

import openpyxl
import pandas
import pytest

from spacy_propaganda.analysis.reading import objects
from spacy_propaganda.analysis.tables import Reading, find_column, read_rows, scan_rows
from spacy_propaganda.errors import InputError

ROWS = [{"id": "007", "text": 'Café, "x"\ny; z', "by": "A"}, {"id": "8", "text": "It’s", "by": ""}]
CLEAN = 'id,text,by\n007,"Café, ""x""\ny; z",A\n8,It’s,\n'
SEMICOLONS = 'id;text;by\n007;"Café, ""x""\ny; z";A\n8;It’s;\n'


def fields(name, reading=None):
    return [row for _, row in read_rows(name, reading)]


def scan(name, data):
    """Each row's text, or the place of its error."""
    Path(name).write_bytes(data)
    return [
        str(row).split(":")[0] if isinstance(row, InputError) else row.fields["text"]
        for row in scan_rows(Path(name), Reading())
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.csv", CLEAN.replace("\n", "\r\n")),
        ("a.csv", 'id, text, by\n007, "Café, ""x""\ny; z", A\n8, It’s, \n'),
        ("a.CSV", "sep=;\n" + SEMICOLONS),
        ("a.csv", "Posts, 2024;;\n\n" + SEMICOLONS + ";;\n\nid;text;by\n"),
        ("a.tsv", 'id\t text \tby\t\n007\t"Café, ""x""\ny; z"\tA\t\n8\tIt’s\n'),
        ("a.json", json.dumps(ROWS, indent=1, ensure_ascii=False)),
        ("a.json", json.dumps({"count": 2, "data": ROWS})),
        ("a.json", "\n".join(map(json.dumps, ROWS))),
        ("a.jsonl", "\r\n\r\n".join(json.dumps(row, ensure_ascii=False) for row in ROWS)),
    ],
    ids=range(9),
)
def test_untidy_files_read_like_a_clean_one(name, source, encoding, monkeypatch):
    monkeypatch.setattr(objects, "_BLOCK", 7)
    Path(name).write_bytes(source.encode(encoding))
    assert fields(name) == ROWS


def test_places_count_the_lines_within_cells():
    Path("a.csv").write_text(CLEAN, "utf-8")
    assert [where for where, _ in read_rows("a.csv")] == ["a.csv, line 2", "a.csv, line 4"]


def test_encoding_is_told_from_the_whole_file_or_named():
    assert scan("a.csv", b"text\n" + b"plain\n" * 9000 + b"caf\xe9")[-1] == "café"
    for padding in range(3):  # the sample's end falls inside a character
        text = "x" * padding + "語" * 3000
        assert scan("a.csv", f"text\n{text}".encode()) == [text]
    Path("a.csv").write_text("text\nЛожь", "cp1251")
    assert fields("a.csv", Reading(encoding="cp1251")) == [{"text": "Ложь"}]


@pytest.mark.parametrize(
    ("name", "data", "expected"),
    [
        ("a.csv", b"My posts\ntext\nYes, sir\nNo, sir\ntext", ["Yes, sir", "No, sir", "text"]),
        ("a.tsv", b'id\ttext\n1\t"No," he said\n2\t"Open\n3\tc', ['"No," he said', '"Open', "c"]),
        ("a.csv", b'id,text\n1,"open\n2,b\n3,"c"\n', ["a.csv, line 2", "b", "c"]),
        ("a.csv", b"id,text\n1,a, b\n2,c, d\n3,e\n", ["a.csv, line 2", "a.csv, line 3", "e"]),
        ("a.csv", b"id,text\n1,a\nb\n2,c\n", ["a", "a.csv, line 3", "c"]),
        (
            "a.jsonl",
            b'{"text":\n[]\n{"text": "\\ud83d"}',
            ["a.jsonl, line 1", "a.jsonl, line 2", "\ufffd"],
        ),
        ("a.json", b'[{"text": "a"},\n3]', ["a", "a.json, line 2, entry 2"]),
    ],
)
def test_a_bad_row_costs_only_itself(name, data, expected):
    assert scan(name, data) == expected


def test_a_damaged_byte_is_reported_not_replaced():
    data = "text\né\n".encode() + b"plain\n" * 900 + b"\xff\nlast"
    assert scan("a.csv", data)[-2:] == ["a.csv, line 903", "last"]


@pytest.mark.parametrize("end", [b"", b'{"text": "b'])
def test_json_that_is_cut_short(end):
    with pytest.raises(InputError, match="a.json, line 2: not valid JSON"):
        scan("a.json", b'[{"text": "a"},\n' + end)


def test_workbook():
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Posts")
    for row in (["Title"], [], ["ID", "Text", "Day"], [7, "a_x000D_\nb", datetime(2024, 1, 2)]):
        sheet.append(row)
    sheet["A4"].number_format = "000"
    sheet["A6"], sheet["D6"] = 8, "note"
    book.save("a.xlsx")
    assert list(read_rows("a.xlsx")) == [
        ("a.xlsx, row 4", {"ID": "007", "Text": "a\nb", "Day": "2024-01-02"}),
        ("a.xlsx, row 6", {"ID": 8, "Text": "", "Day": "", "column 4": "note"}),
    ]
    with pytest.raises(InputError, match="It has: Sheet, Posts"):
        fields("a.xlsx", Reading(sheet="Other"))


def test_parquet_gives_the_values_of_json():
    row = {"id": 2**60 + 1, "at": datetime(2024, 1, 2, 3), "n": float("nan"), "tags": ["a"]}
    pandas.DataFrame([row]).to_parquet("a.parquet")
    assert fields("a.parquet") == [row | {"at": "2024-01-02T03:00:00", "n": None}]


def test_find_column():
    assert find_column(["Body", "TEXT"], None, ["text", "body"], "--x") == "TEXT"
    assert find_column(["text", "Text"], "Text", [], "--x") == "Text"
    assert find_column(["a"], None, ["text"], "--x") is None
