"""What the terminal and the page share: safe characters, colours, and spans along a text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from ..analysis.records import ScoredSpan
from ..techniques import COLORS

Range = tuple[int, int]

_BIDI_CONTROLS = (*range(0x202A, 0x202F), *range(0x2066, 0x206A))
_VISIBLE = {
    **{code: 0x2400 + code for code in range(0x20) if chr(code) not in "\t\n\r"},
    **dict.fromkeys((*range(0x7F, 0xA0), *range(0xD800, 0xE000), *_BIDI_CONTROLS), 0xFFFD),
}
_VISIBLE_ON_ONE_LINE = _VISIBLE | dict.fromkeys(map(ord, "\t\n\r\u2028\u2029"), ord(" "))


def printable(text: str) -> str:
    """Replace control characters with symbols, one for one, so that offsets still hold."""
    return text.translate(_VISIBLE)


def printable_line(text: str) -> str:
    """The same, with a space for each tab and line break."""
    return text.translate(_VISIBLE_ON_ONE_LINE)


def color_of(label: str) -> str:
    return COLORS.get(label, "#dddddd")


def caption(span: ScoredSpan) -> str:
    return f"{printable_line(span['label'])} {span['score']:.2f}"


def outermost_first(spans: Iterable[ScoredSpan]) -> list[ScoredSpan]:
    return sorted(spans, key=lambda span: (span["start"], -span["end"], span["label"]))


def sweep(
    ranges: Iterable[Range], spans: Sequence[ScoredSpan]
) -> Iterator[tuple[int, int, list[ScoredSpan]]]:
    """Yield each range with the spans that touch it, in one pass. Both are sorted by start."""
    touching: list[ScoredSpan] = []
    waiting = list(reversed(spans))
    for start, end in ranges:
        while waiting and waiting[-1]["start"] < end:
            touching.append(waiting.pop())
        touching = [span for span in touching if span["end"] > start]
        yield start, end, touching.copy()


def cut_at_edges(
    start: int, end: int, spans: Sequence[ScoredSpan]
) -> Iterator[tuple[int, int, list[ScoredSpan]]]:
    """Cut a range into pieces that each span covers wholly or not at all."""
    inner = {at for span in spans for at in (span["start"], span["end"]) if start < at < end}
    return sweep(pairwise([start, *sorted(inner), end]), spans)
