"""A text and its spans, drawn with displaCy's templates.

displaCy's renderer is not used: it changes the spacing, leaves labels unescaped, lets chains of
overlaps climb into the next line, and takes time in proportion to tokens times spans.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from html import escape
from importlib.metadata import distribution
from itertools import count
from runpy import run_path

from ..analysis.records import ScoredSpan
from .display import caption, color_of, cut_at_edges, outermost_first, printable, sweep

# Importing them would import spaCy and torch, which a report has no other use for.
_TEMPLATES = run_path(str(distribution("spacy").locate_file("spacy/displacy/templates.py")))
# The page keeps white space, so the templates may have none of their own.
_BOX, _SLICE, _START = (
    re.sub(r"\s*\n\s*", "", _TEMPLATES[name])
    for name in ("TPL_SPAN", "TPL_SPAN_SLICE", "TPL_SPAN_START")
)
# A marked word cannot wrap, so a long one is drawn in parts.
_WORD_OR_SPACE = re.compile(r"\S{1,30} ?|\s+")
_FIRST_LANE_PX = 25
_LANE_PX = 22
_LABEL_CHARACTER_PX = 6
_NARROW_TEXT_CHARACTER_PX = 6.5


def render_spans(text: str, spans: Sequence[ScoredSpan]) -> str:
    """Return markup for an element of class "spans", as base.css styles it.

    Each mark carries its technique and score, so that a script can hide it.
    """
    text = printable(text)
    spans = outermost_first(spans)
    lanes = _assign_lanes(text, spans)
    labelled: set[int] = set()
    markup = []
    for start, end, touching in sweep((m.span() for m in _WORD_OR_SPACE.finditer(text)), spans):
        if not touching or text[start].isspace():
            markup.append(escape(text[start:end]))
            continue
        starting = [span for span in touching if id(span) not in labelled]
        boxes = "".join(
            _box(text[first:last], covering, lanes, labelled)
            for first, last, covering in cut_at_edges(start, end, touching)
        )
        # The word claims room for its labels, so that it wraps with them; <i> gives it back.
        room = max(map(_label_width, starting), default=0) - (end - start) * _LABEL_CHARACTER_PX
        markup.append(
            f'<span class="word" style="margin-right: {room}px">{boxes}</span>'
            f'<i style="margin-left: -{room}px"></i>'
            if room > 0
            else f'<span class="word">{boxes}</span>'
        )
    return "".join(markup)


def _box(text: str, spans: list[ScoredSpan], lanes: dict[int, int], labelled: set[int]) -> str:
    """Draw each span's underline, and its label if it is not in `labelled` yet."""
    if not spans:
        return escape(text)
    tops = [_FIRST_LANE_PX + _LANE_PX * lanes[id(span)] for span in spans]
    marks = [
        _mark(_SLICE if id(span) in labelled else _START, span, top)
        for span, top in zip(spans, tops, strict=True)
    ]
    labelled.update(map(id, spans))
    return _BOX.format(
        text=escape(text),
        span_slices="".join(marks),
        span_starts="",
        total_height=max(tops) + _LANE_PX,
    )


def _mark(template: str, span: ScoredSpan, top: int) -> str:
    markup = template.format(
        bg=color_of(span["label"]), top_offset=top, label=escape(caption(span)), kb_link=""
    )
    data = f'data-label="{escape(span["label"])}" data-score="{span["score"]:g}"'
    return markup.replace("<span", f"<span {data}", 1)


def _assign_lanes(text: str, spans: list[ScoredSpan]) -> dict[int, int]:
    """Give each span, longest first, the highest lane that other spans and labels leave free."""
    lanes: dict[int, int] = {}
    taken: defaultdict[int, bytearray] = defaultdict(lambda: bytearray(len(text)))
    for span in sorted(spans, key=lambda span: span["start"] - span["end"]):
        start = span["start"]
        reach = int(_label_width(span) / _NARROW_TEXT_CHARACTER_PX)
        under_label = text[start : start + reach].partition("\n")[0]
        end = max(span["end"], start + len(under_label))
        lanes[id(span)] = lane = next(i for i in count() if not any(taken[i][start:end]))
        taken[lane][start:end] = b"\1" * (end - start)
    return lanes


def _label_width(span: ScoredSpan) -> int:
    return (len(caption(span)) + 1) * _LABEL_CHARACTER_PX
