import csv
import io
import json
import re
from datetime import date
from pathlib import Path

import pytest

from spacy_propaganda.cli import main
from spacy_propaganda.errors import InputError
from spacy_propaganda.report import TABLES, build_report, write_report


def record(text, phrase=None, *, key="a", score=0.5, english=True, **meta):
    spans = [
        {"start": m.start(), "end": m.end(), "label": "Smears", "score": score, "text": m[0]}
        for m in (re.finditer(re.escape(phrase), text) if phrase else ())
    ]
    fields = {"id": key, "text": text, "spans": spans, "credibility": None, "english": english}
    return {**fields, "meta": meta}


def rows(table, *columns):
    return table.loc[table["technique"] == "Smears", list(columns)].to_numpy().tolist()


def html(report):
    stream = io.StringIO()
    write_report(report, stream)
    return stream.getvalue()


@pytest.fixture
def corpus():
    return [
        record("vile vile men here", "vile", key="1", Outlet="A", Day="2024-01-31T23:00-05:00"),
        record("Vile men are here again today", "Vile", key="2", score=0.9, outlet=" A", day=None),
        record("bad men", "bad", key="3", Outlet=7.0, Day="2024-03-01"),
        record("all is quite well", key="4", Outlet=None, Day="soon"),
        record("vile hombres", "vile", english=False, Outlet="A", Day="2024-01-01"),
        record(" ", Outlet="A"),
    ]


def test_tables_and_notes(corpus):
    report = build_report(corpus, by="OUTLET", date="day", period="month")
    assert rows(report.groups, "group", "documents", "words", "spans", "rate") == [
        ["(all documents)", 4, 16, 4, 250],
        ["(not given)", 1, 4, 0, 0],
        ["7", 1, 2, 1, 500],
        ["A", 2, 10, 3, 300],
    ]
    assert rows(report.trend, "group", "period", "words") == [
        ["(all documents)", date(2024, 1, 1), 4],
        ["(all documents)", date(2024, 3, 1), 2],
        ["7", date(2024, 3, 1), 2],
        ["A", date(2024, 1, 1), 4],
    ]
    assert rows(report.phrases, "phrase", "documents") == [["vile", 2], ["bad", 1]]
    assert rows(report.examples, "id", "text") == [["2", "Vile"], ["3", "bad"]]
    assert report.documents["Smears"].tolist() == [2, 1, 1, 0]
    assert [reading.row.id for reading in report.readings] == ["1", "3", "2"]
    assert report.notes == [
        "Left out as plainly not English: 1 document.",
        "Left out as blank: 1 document.",
        "No OUTLET is given for 1 document, shown as (not given).",
        "Groups of under 10 documents get no interval, and their rates say little: 3 of 3.",
        "Left out of the trend for lack of a date: 1 document.",
        "Left out of the trend for an unreadable date, such as 'soon': 1 document.",
    ]
    page = html(report)
    assert report.notes[0] in page and "too few documents" in page


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "source"}, "no column 'source'. The columns: 'Outlet', 'Day'"),
        ({"date": "outlet"}, "such as 'A'"),
        ({"period": "year"}, "need --date"),
    ],
)
def test_wrong_columns_are_explained(corpus, options, message):
    with pytest.raises(InputError, match=message):
        build_report(corpus, **options)


def test_nothing_to_report():
    with pytest.raises(InputError, match="no documents.*not English: 1"):
        build_report([record("hola", english=False)])
    page = html(build_report([record("fine", by="a", on=2020)], by="by", date="on"))
    assert "1 document, 1 word, 0 spans" in page


def test_the_page_stays_small_with_many_groups_and_long_texts():
    long = record("calm " * 20_000 + "vile " * 3 + "calm " * 20_000, "vile", by="big")
    others = [record("vile", "vile", by=number) for number in range(1500)]
    report = build_report([*others, long, long], by="by")
    assert (report.groups["group"].nunique(), report.largest[:2]) == (1502, ["big", "0"])
    page = html(report)
    assert len(page) < 250_000 and "20 largest of 1,501 groups" in page
    passage = re.search(r'class="spans">(.*)', html(build_report([long])))[1]
    assert re.fullmatch(r"… (calm )+(vileSmears 0.50 ){3}(calm )+…", re.sub("<[^>]*>", "", passage))


def test_the_command_keeps_formulas_as_text_and_replaces_nothing_unasked(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    cells = ["=1+1", "+x", "-x", "@x"]
    records = [record(cell, cell, key=cell, by=cell) for cell in cells]
    records.append(record("\ud83d", "\ud83d", key="a\r=b", by="\ud83d"))
    Path("r.jsonl").write_text("\n".join(map(json.dumps, records)))
    command = ["report", "r.jsonl", "--by", "by", "--tables", "t"]
    assert main(command) == 0
    assert {path.stem for path in Path("t").iterdir()} == set(TABLES)
    for name, column in ("groups", "group"), ("phrases", "phrase"), ("documents", "id"):
        with Path(f"t/{name}.csv").open(encoding="utf-8-sig", newline="") as stream:
            values = {row[column] for row in csv.DictReader(stream)}
        assert values >= {f"'{cell}" for cell in cells}
    assert "a\r=b" in values

    Path("report.html").unlink()
    assert main(command) == 1
    assert "groups.csv: already exists" in capsys.readouterr().err
    assert main(["report", "r.jsonl", "-o", "r.jsonl", "--force"]) == 1
    assert {path.name for path in Path().iterdir()} == {"r.jsonl", "t"}
