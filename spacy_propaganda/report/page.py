"""A report as one HTML file, which needs no script and no network."""

from bisect import bisect_left
from typing import TextIO

import pandas as pd

from ..analysis import Record, ScoredSpan
from ..views.spans import render_spans
from ..views.templates import template
from .charts import SERIES, interval_chart, trend_chart
from .periods import PERIODS
from .rates import MIN_DOCUMENTS
from .tables import ALL_DOCUMENTS, ALL_TECHNIQUES, Report

_PASSAGE_CHARACTERS = 1000
_LEAD_CHARACTERS = 100


def write_report(report: Report, stream: TextIO, *, title: str = "Propaganda techniques") -> None:
    groups = report.groups[report.groups["group"].isin([*report.largest, ALL_DOCUMENTS])]
    overall = groups[groups["group"] == ALL_DOCUMENTS]
    dated = set(report.trend["group"])
    lines = [group for group in report.largest if group in dated][: len(SERIES) - 1]

    def by_group(technique: str) -> str:
        return interval_chart(_of(groups[groups["group"] != ALL_DOCUMENTS], technique), "group")

    def over_time(technique: str, *series: str) -> str:
        days = PERIODS[str(report.period)].days
        return trend_chart(_of(report.trend, technique), [ALL_DOCUMENTS, *series], days)

    page = template("report/page.html").generate(
        title=title,
        report=report,
        total=next(overall.itertuples()),
        techniques=list(overall.itertuples())[1:],
        cells={(row.group, row.technique): row for row in groups.itertuples()},
        lines=lines,
        everything=ALL_TECHNIQUES,
        min_documents=MIN_DOCUMENTS,
        by_technique=lambda: interval_chart(overall[1:], "technique"),
        by_group=by_group,
        over_time=over_time,
        rows_of=lambda table, technique: list(_of(table, technique).itertuples()),
        passage=_passage,
    )
    stream.writelines(page)


def _of(table: pd.DataFrame, technique: str) -> pd.DataFrame:
    return table[table["technique"] == technique]


def _passage(record: Record) -> str:
    """The markup of a text, or of a long one's stretch with the most spans."""
    text, first, last = record["text"], 0, len(record["text"])
    if last > _PASSAGE_CHARACTERS:
        starts = sorted(span["start"] for span in record["spans"])
        reach = _PASSAGE_CHARACTERS - 2 * _LEAD_CHARACTERS
        densest = max(
            starts, key=lambda at: bisect_left(starts, at + reach) - bisect_left(starts, at)
        )
        if densest > _LEAD_CHARACTERS:
            first = text.find(" ", densest - _LEAD_CHARACTERS, densest) + 1 or densest
        if (limit := first + _PASSAGE_CHARACTERS) < last:
            last = text.rfind(" ", limit - _LEAD_CHARACTERS, limit) + 1 or limit
    spans: list[ScoredSpan] = [
        {**span, "start": max(span["start"] - first, 0), "end": min(span["end"], last) - first}
        for span in record["spans"]
        if span["start"] < last and span["end"] > first
    ]
    return "… " * (first > 0) + render_spans(text[first:last], spans) + "…" * (last < len(text))
