"""One pass over the records, keeping their counts and only the few texts that a report quotes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from ..analysis import Record, ScoredSpan
from ..errors import InputError

T = TypeVar("T")

NO_GROUP = "(not given)"

_PHRASE_CHARACTERS = 100
_EXAMPLES = 5
_CONTEXT_CHARACTERS = 80
_READINGS = 12
_READINGS_PER_GROUP = 3
# Later groups get no shelf, or a column such as "url" would keep every text in memory.
_SHELVES = 1000
# Added to a document's words, so that three words with one span do not top every list.
_PRIOR_WORDS = 100


class Row(NamedTuple):
    id: str
    group: str
    date: str
    words: int


class Example(NamedTuple):
    technique: str
    score: float
    id: str
    group: str
    before: str
    text: str
    after: str


class Reading(NamedTuple):
    row: Row
    record: Record


class Best(Generic[T]):
    """The items with the highest scores, one for each key."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._items: dict[str, tuple[float, T]] = {}
        self.floor = -1.0

    def offer(self, key: str, score: float, item: T) -> None:
        if score > (self._items[key][0] if key in self._items else self.floor):
            self._items[key] = score, item
            ranked = sorted(self._items.items(), key=lambda entry: -entry[1][0])[: self._size]
            self._items = dict(ranked)
            if len(ranked) == self._size:
                self.floor = ranked[-1][1][0]

    def items(self) -> list[T]:
        return [item for _, item in self._items.values()]


class Tally:
    def __init__(self, records: Iterable[Record], by: str | None, date: str | None) -> None:
        self.rows: list[Row] = []
        self.counts: list[Counter[str]] = []
        self.left_out: Counter[str] = Counter()
        self.phrases: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.examples: defaultdict[str, Best[Example]] = defaultdict(lambda: Best(_EXAMPLES))
        self.shelves: defaultdict[str, Best[Reading]] = defaultdict(
            lambda: Best(_READINGS_PER_GROUP if by else _READINGS)
        )
        columns: dict[str, Any] = {}
        for record in records:
            meta = record["meta"]
            columns |= meta
            if not (words := len(record["text"].split())):
                self.left_out["blank"] += 1
            elif not record["english"]:
                self.left_out["plainly not English"] += 1
            else:
                group = _cell(meta, by) or (NO_GROUP if by else "")
                self._add(Row(record["id"], group, _cell(meta, date), words), record)
        for option, name in (("--by", by), ("--date", date)):
            if name and self.rows and _find(name, columns) is None:
                known = ", ".join(map(repr, columns)) or "none"
                raise InputError(f"{option}: there is no column {name!r}. The columns: {known}.")

    def _add(self, row: Row, record: Record) -> None:
        spans = record["spans"]
        self.rows.append(row)
        self.counts.append(Counter(span["label"] for span in spans))
        phrases = set()
        for span in spans:
            label, phrase = span["label"], " ".join(span["text"].lower().split())
            if len(phrase) <= _PHRASE_CHARACTERS:
                phrases.add((label, phrase))
            if span["score"] > self.examples[label].floor:
                self.examples[label].offer(phrase, span["score"], _example(row, record, span))
        for label, phrase in phrases:
            self.phrases[label][phrase] += 1
        if spans and (row.group in self.shelves or len(self.shelves) < _SHELVES):
            density = len(spans) / (row.words + _PRIOR_WORDS)
            self.shelves[row.group].offer(record["text"], density, Reading(row, record))


def _example(row: Row, record: Record, span: ScoredSpan) -> Example:
    text, start, end = record["text"], span["start"], span["end"]
    before = text[max(0, start - _CONTEXT_CHARACTERS) : start]
    after = text[end : end + _CONTEXT_CHARACTERS]
    if start > _CONTEXT_CHARACTERS:
        before = "… " + before.split(" ", 1)[-1]
    if end + _CONTEXT_CHARACTERS < len(text):
        after = after.rsplit(" ", 1)[0] + " …"
    return Example(span["label"], span["score"], row.id, row.group, before, span["text"], after)


def _find(name: str, columns: Mapping[str, Any]) -> str | None:
    if name in columns:
        return name
    return next((key for key in columns if key.strip().casefold() == name.strip().casefold()), None)


def _cell(meta: Mapping[str, Any], name: str | None) -> str:
    value = meta[key] if name and (key := _find(name, meta)) else None
    if value is None or value != value:
        return ""
    # A column of whole numbers with gaps comes as floats.
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip()
