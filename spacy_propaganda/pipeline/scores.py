"""`span._.score`. A stored extension would be shared by all spans on the same offsets."""

from bisect import bisect_left
from itertools import chain

from spacy.tokens import Span


def span_score(span: Span) -> float | None:
    for key, group in sorted(span.doc.spans.items(), key=lambda item: item[0] != "sc"):
        scores = group.attrs.get("scores")
        if scores is None or len(scores) != len(group):
            continue
        # "sc" is in text order, so this is nearly always the place.
        likely = bisect_left(group, span.start, key=lambda s: s.start) if key == "sc" else 0
        for index in chain(range(likely, len(group)), range(likely)):
            other = group[index]
            if (other.start, other.end, other.label) == (span.start, span.end, span.label):
                return float(scores[index])
    return None


def install_score_extension() -> None:
    if not Span.has_extension("score"):
        Span.set_extension("score", getter=span_score)
