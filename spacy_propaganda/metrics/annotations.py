"""Labelled character ranges."""

from collections.abc import Iterable
from typing import NamedTuple

from ..techniques import TECHNIQUES, TO_PTC

_NOT_IN_PTC = frozenset(TECHNIQUES).difference(TO_PTC)


class Annotation(NamedTuple):
    """Offsets count code points, and `end` is exclusive."""

    start: int
    end: int
    label: str


def to_ptc(annotations: Iterable[Annotation]) -> list[Annotation]:
    """Rename the 20 techniques to PTC's 14, dropping the three it lacks. Other labels stay."""
    return [
        Annotation(start, end, TO_PTC.get(label, label))
        for start, end, label in annotations
        if label not in _NOT_IN_PTC
    ]


def merge_overlapping(annotations: Iterable[Annotation]) -> list[Annotation]:
    """Join ranges of one label that share a character. Ranges that only touch stay apart."""
    merged: list[Annotation] = []
    latest: dict[str, int] = {}
    for start, end, label in sorted(annotations):
        index = latest.get(label)
        if index is not None and start < merged[index].end:
            merged[index] = Annotation(merged[index].start, max(end, merged[index].end), label)
        else:
            latest[label] = len(merged)
            merged.append(Annotation(start, end, label))
    return merged
