"""The tables behind a report, and notes on what they leave out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import TextIO

import pandas as pd

from ..analysis import Record
from ..analysis.writing.spreadsheets import write_rows
from ..errors import InputError
from .dates import Day, read_dates
from .periods import PERIODS, choose_period
from .rates import MIN_DOCUMENTS, rates
from .tally import NO_GROUP, Example, Reading, Tally

TABLES = ("groups", "trend", "phrases", "examples", "documents")
ALL_TECHNIQUES = "All techniques"
ALL_DOCUMENTS = "(all documents)"
LARGEST_GROUPS = 20

_PHRASES = 10


@dataclass(frozen=True)
class Report:
    groups: pd.DataFrame
    trend: pd.DataFrame
    phrases: pd.DataFrame
    examples: pd.DataFrame
    documents: pd.DataFrame
    by: str | None
    period: str | None
    largest: list[str]  # the groups that the page and the trend compare
    readings: list[Reading]
    notes: list[str]


def build_report(
    records: Iterable[Record],
    *,
    by: str | None = None,
    date: str | None = None,
    date_order: str | None = None,
    period: str | None = None,
) -> Report:
    """`by` and `date` name columns of the records' `meta`, in any letter case."""
    if (date_order or period) and not date:
        raise InputError("--date-order and --period need --date.")
    tally = Tally(records, by, date)
    notes = [f"Left out as {why}: {_documents(count)}." for why, count in tally.left_out.items()]
    if not tally.rows:
        raise InputError(" ".join(["There are no documents to report on.", *notes]))
    documents = pd.DataFrame(tally.rows, dtype=object).astype({"words": int})
    counts = _counts(tally)
    largest = []
    if by:
        sizes = Counter(documents["group"])
        largest = sorted(sizes, key=lambda group: (-sizes[group], group))[:LARGEST_GROUPS]
        notes += _group_notes(sizes, by)
    documents["period"] = None
    if date:
        days = read_dates(set(documents["date"]), date_order)
        notes += _date_notes(documents["date"], days, date)
        period = choose_period(Counter(filter(None, map(days.get, documents["date"]))), period)
        start = PERIODS[period].start
        documents["period"] = documents["date"].map(lambda v: (day := days[v]) and start(day.date))

    def compare(among: pd.Series, grouped: pd.Series, keys: list[str]) -> pd.DataFrame:
        parts = documents[among].assign(group=ALL_DOCUMENTS), documents[among & grouped]
        return pd.concat([rates(p, counts.loc[p.index], keys) for p in parts], ignore_index=True)

    turns = zip_longest(*(tally.shelves[group].items() for group in largest or [""]))
    techniques = counts.columns[1:]
    return Report(
        groups=compare(documents["words"] > 0, documents["group"] != "", ["group"]),
        trend=compare(
            documents["period"].notna(), documents["group"].isin(largest), ["group", "period"]
        ),
        phrases=pd.DataFrame(
            [(t, *row) for t in techniques for row in tally.phrases[t].most_common(_PHRASES)],
            columns=["technique", "phrase", "documents"],
            dtype=object,
        ),
        examples=pd.DataFrame(
            [example for t in techniques for example in tally.examples[t].items()],
            columns=Example._fields,
            dtype=object,
        ),
        documents=pd.concat([documents, counts], axis="columns"),
        by=by,
        period=period,
        largest=largest,
        readings=list(filter(None, chain.from_iterable(turns)))[:LARGEST_GROUPS],
        notes=notes,
    )


def write_table(table: pd.DataFrame, stream: TextIO) -> None:
    cells = table.round(4).astype(object).where(table.notna(), None)
    write_rows(chain([table.columns], cells.itertuples(index=False, name=None)), stream)


def _counts(tally: Tally) -> pd.DataFrame:
    """A row for each document, and a column for each technique, the commonest first."""
    counts = pd.DataFrame(
        {label: [row[label] for row in tally.counts] for label in sorted(tally.examples)},
        index=range(len(tally.counts)),
        dtype="int32",
    )
    counts = counts[counts.sum().sort_values(ascending=False, kind="stable").index]
    counts.insert(0, ALL_TECHNIQUES, counts.sum(axis="columns").astype(int))
    return counts


def _group_notes(sizes: Counter[str], by: str) -> Iterable[str]:
    if missing := sizes[NO_GROUP]:
        yield f"No {by} is given for {_documents(missing)}, shown as {NO_GROUP}."
    if small := sum(size < MIN_DOCUMENTS for size in sizes.values()):
        yield (
            f"Groups of under {MIN_DOCUMENTS} documents get no interval, and their rates say "
            f"little: {small:,} of {len(sizes):,}."
        )
    if len(sizes) > LARGEST_GROUPS:
        yield (
            f"The page compares the {LARGEST_GROUPS} largest of {len(sizes):,} groups. "
            "The table groups.csv (--tables) has them all."
        )


def _date_notes(values: pd.Series, days: dict[str, Day | None], column: str) -> Iterable[str]:
    unreadable = [value for value in values if value and not days[value]]
    example = f", such as {unreadable[0][:40]!r}" if unreadable else ""
    if not any(days.values()):
        found = f"other values{example}" if unreadable else "only empty cells"
        raise InputError(f"--date: {column!r} holds {found}. Write dates as 2024-03-25 or 2024.")
    if missing := int((values == "").sum()):
        yield f"Left out of the trend for lack of a date: {_documents(missing)}."
    if unreadable:
        count = _documents(len(unreadable))
        yield f"Left out of the trend for an unreadable date{example}: {count}."


def _documents(count: int) -> str:
    return f"{count:,} document{'s' * (count != 1)}"
