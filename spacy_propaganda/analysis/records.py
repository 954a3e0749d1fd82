"""What goes into an analysis, and what comes out."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypedDict

from ..errors import InputError
from .english import is_english

if TYPE_CHECKING:
    from spacy.tokens import Doc

# spaCy's default `nlp.max_length`. It is not saved with a pipeline, so it is known before loading.
MAX_LENGTH = 1_000_000


@dataclass(frozen=True)
class Text:
    id: str
    text: str
    meta: dict[str, Any] = field(default_factory=dict)


class ScoredSpan(TypedDict):
    """Offsets count code points, and `end` is exclusive."""

    start: int
    end: int
    label: str
    score: float
    text: str


class Record(TypedDict):
    id: str
    text: str
    spans: list[ScoredSpan]
    credibility: float | None
    english: bool
    meta: dict[str, Any]


def make_record(source: Text, doc: "Doc") -> Record:
    """Copy the results into plain values, which outlive the Doc's memory zone."""
    from ..text.tokenizer import replace_surrogates

    text = replace_surrogates(source.text)  # equals `doc.text`, which is slow to build
    group = doc.spans.get("sc")
    spans = [
        ScoredSpan(
            start=span.start_char,
            end=span.end_char,
            label=span.label_,
            score=round(float(score), 4),
            text=text[span.start_char : span.end_char],
        )
        for span, score in (zip(group, group.attrs["scores"], strict=True) if group else ())
    ]
    spans.sort(key=lambda span: (span["start"], span["end"], span["label"]))
    return Record(
        id=source.id,
        text=text,
        spans=spans,
        credibility=doc.cats.get("CREDIBLE"),
        english=is_english(text),
        meta=source.meta,
    )


def check_length(text: str, where: object, limit: int = MAX_LENGTH) -> None:
    if len(text) > limit:
        raise InputError(
            f"{where}: {len(text):,} characters, but the limit is {limit:,}. Split the text."
        )
