"""Wrapped text, with a labelled bar under it for each span."""

import os
import re
import shutil
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator
from typing import TextIO

from ..analysis.records import Record, ScoredSpan
from . import CREDIBILITY_CAVEAT
from .display import (
    Range,
    caption,
    color_of,
    cut_at_edges,
    outermost_first,
    printable_line,
    sweep,
)

_WIDEST = 100
_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_XTERM_LEVELS = (0, 95, 135, 175, 215, 255)


def write_terminal(records: Iterable[Record], stream: TextIO) -> None:
    colored = (
        stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    )
    width = max(20, min(shutil.get_terminal_size().columns - 1, _WIDEST))
    for record in records:
        print(render(record, width=width, colored=colored), end="\n\n", file=stream, flush=True)
    print(textwrap.fill(CREDIBILITY_CAVEAT, width), file=stream)


def render(record: Record, *, width: int, colored: bool) -> str:
    def paint(text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if colored else text

    def highlight(text: str, span: ScoredSpan) -> str:
        return paint(text, f"38;5;16;48;5;{_xterm_color(span)}")

    count, credibility = len(record["spans"]), record["credibility"]
    summary = f"{count} span{'s' * (count != 1)}"
    if credibility is not None:
        summary += f", credibility {credibility:.2f}"
    rows = [f"{paint(printable_line(record['id']), '1')}: {summary}"]
    text = printable_line(record["text"])
    lines = _wrap(text, record["text"].rstrip(), width)
    for start, end, spans in sweep(lines, outermost_first(record["spans"])):
        pieces = cut_at_edges(start, end, spans)
        rows.append(
            "".join(highlight(text[a:b], over[-1]) if over else text[a:b] for a, b, over in pieces)
        )
        for span in spans:
            first, last = max(start, span["start"]), min(end, span["end"])
            if text[first:last].strip():
                indent, length = _columns(text[start:first]), _columns(text[first:last].rstrip())
                layout = _bar_layout(indent, max(length, 1), len(caption(span)), width)
                bars = (paint("━" * size, f"38;5;{_xterm_color(span)}") for size in layout[1:])
                rows.append(layout[0].format(*bars, label=highlight(caption(span), span)))
    return "\n".join(rows)


def _bar_layout(indent: int, length: int, label: int, width: int) -> tuple[str, int, int]:
    """Return a format, and its two bars' lengths. The label goes wherever it fits."""
    margin = " " * indent
    if label + 6 <= length:
        return margin + "{} {label} {}", 2, length - label - 4
    if indent + length + label < width:
        return margin + "{} {label}", length, 0
    if label < indent:
        return margin[label + 1 :] + "{label} {}", length, 0
    return margin + "{}\n" + margin[: max(0, width - label)] + "{label}", length, 0


def _wrap(shown: str, original: str, width: int) -> Iterator[Range]:
    """`textwrap` would lose the offsets, and count wide characters as one column."""
    for line in _LINE.finditer(original):
        start, end = line.span(1)
        used, after_space = 0, start
        for at in range(start, end):
            used += _columns(shown[at])
            if shown[at] == " ":
                after_space = at + 1
            elif used > width:
                cut = after_space if after_space > start else at
                yield start, cut
                start, used = cut, _columns(shown[cut : at + 1])
        if line[0]:
            yield start, end


def _columns(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )


def _xterm_color(span: ScoredSpan) -> int:
    """The nearest of the 256 colours, since not every terminal has more."""
    red, green, blue = (
        min(range(6), key=lambda step: abs(_XTERM_LEVELS[step] - value))
        for value in bytes.fromhex(color_of(span["label"])[1:])
    )
    return 16 + 36 * red + 6 * green + blue
