"""Whether a span's score is the chance that it overlaps a gold span of its technique."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..metrics import Annotation, to_ptc


class Bin(NamedTuple):
    score: float
    hit_rate: float
    spans: int


def is_hit(span: Annotation, gold: Sequence[Annotation], *, ptc: bool) -> bool | None:
    """None for a technique that the corpus does not annotate."""
    for start, end, label in to_ptc([span]) if ptc else [span]:
        return any(g.label == label and g.start < end and start < g.end for g in gold)
    return None


def reliability(scores: ArrayLike, hits: ArrayLike) -> list[Bin]:
    """The ten equal score ranges that hold a span."""
    values, right = np.asarray(scores, float), np.asarray(hits, float)
    bins = np.minimum(values * 10, 9).astype(int)
    return [
        Bin(float(values[inside].mean()), float(right[inside].mean()), int(inside.sum()))
        for inside in (bins == number for number in np.unique(bins))
    ]


def calibration_error(bins: Sequence[Bin]) -> float:
    """The mean gap between score and hit rate, over spans."""
    gaps = sum(abs(score - hit_rate) * spans for score, hit_rate, spans in bins)
    return gaps / max(1, sum(spans for *_, spans in bins))
