"""Read spans from our records, Prodigy or doccano, and credibility labels from tables."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..analysis.records import check_length
from ..analysis.tables import read_rows
from ..corpora.texts import AnnotatedText, parse_offsets
from ..errors import InputError
from ..metrics import Annotation
from ..techniques import TECHNIQUES, TO_PTC

_SPAN_KEYS = ("spans", "entities", "label", "labels")
_CREDIBLE = {
    **dict.fromkeys(("credible", "reliable", "mainstream", "true", "yes", "1"), True),
    **dict.fromkeys(("noncredible", "notcredible", "unreliable", "hyperpartisan"), False),
    **dict.fromkeys(("false", "no", "0"), False),
}


@dataclass(frozen=True)
class RatedText(AnnotatedText):
    credible: bool = False
    source: str = ""


def _plain(name: object) -> str:
    return re.sub(r"[\W_]+", "", str(name).casefold().removesuffix(".0"))


class LabelReader:
    """Spells each technique one way: the official way, or for a new one, as it first appears."""

    def __init__(self) -> None:
        self.report: Counter[str] = Counter()
        members = Counter(TO_PTC.values())
        self._spellings = {_plain(ptc): name for name, ptc in TO_PTC.items() if members[ptc] == 1}
        self._spellings |= {_plain(name): name for name in TECHNIQUES}

    def read(self, paths: Iterable[Path]) -> Iterator[AnnotatedText]:
        for path in paths:
            for where, row in read_rows(path):
                cells = {str(key).strip().lower(): value for key, value in row.items()}
                text = cells.get("text", cells.get("data"))
                if "text" not in cells and "data" not in cells:
                    raise InputError(f'{where}: no "text" among the columns {", ".join(cells)}.')
                check_length(text := "" if text is None else str(text), where)
                if cells.get("answer", "accept") != "accept":
                    self.report["texts that were not accepted, left out"] += 1
                elif not text.strip():
                    self.report["blank texts left out"] += 1
                else:
                    yield self._labelled(text, cells, where)

    def _labelled(self, text: str, cells: dict[str, Any], where: str) -> AnnotatedText:
        name = str(cells.get("id", where))
        lists = [cells[key] for key in _SPAN_KEYS if isinstance(cells.get(key), list)]
        if lists or "answer" in cells:  # Prodigy leaves "spans" out where nothing was marked
            spans = {self._span(span, text, where) for span in (lists[0] if lists else ())}
            return AnnotatedText(name, text, sorted(spans))
        if "label" not in cells or "source" not in cells:
            raise InputError(
                f"{where}: expected a list of spans, or the columns text, label and source, but "
                f"found {', '.join(cells)}."
            )
        label = cells["label"]
        if _plain(label) not in _CREDIBLE or str(label).strip().startswith("-"):
            raise InputError(f"{where}: the label must be CREDIBLE or NON_CREDIBLE, not {label!r}.")
        if not (source := str(cells["source"] or "").strip().casefold()):
            raise InputError(f"{where}: the source is empty. Texts are held out by their source.")
        return RatedText(name, text, credible=_CREDIBLE[_plain(label)], source=source)

    def _span(self, span: object, text: str, where: str) -> Annotation:
        match span:
            case (
                {"start": start, "end": end, "label": label}
                | {"start_offset": start, "end_offset": end, "label": label}
                | [start, end, label]
            ) if isinstance(label, str) and _plain(label):
                first, last = parse_offsets(start, end, text, where)
            case _:
                raise InputError(f"{where}: a span needs a start, an end and a label: {span!r}.")
        if isinstance(span, dict) and span.get("text", text[first:last]) != text[first:last]:
            raise InputError(
                f"{where}: offsets {first} to {last} hold {text[first:last]!r}, not "
                f"{span['text']!r}. They must count code points."
            )
        return Annotation(first, last, self._spellings.setdefault(_plain(label), label.strip()))
