"""Precision, recall and F1 as SemEval-2021 Task 6 and SemEval-2020 Task 11 define them.

Each measure gives every text four counts: precision credit, predictions, recall credit and gold
items. The score depends only on their sums, so resampling texts needs no recounting.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..techniques import TECHNIQUES
from .annotations import Annotation, merge_overlapping, to_ptc

Annotations = Sequence[Annotation]
Counts = tuple[float, int, float, int]


class PRF(NamedTuple):
    p: float
    r: float
    f: float


def summarize(counts: NDArray[np.float64]) -> PRF:
    """Score counts of shape (texts, classes, 4): summed over texts, averaged over classes."""
    scores = [_score(*totals) for totals in counts.sum(axis=0).tolist()]
    return PRF(*(sum(column) / len(scores) for column in zip(*scores, strict=True)))


def _score(precision_credit: float, predicted: float, recall_credit: float, gold: float) -> PRF:
    if not predicted and not gold:
        return PRF(0.0, 0.0, 1.0)  # as the organisers' scorers have it
    p = precision_credit / predicted if predicted else 0.0
    r = recall_credit / gold if gold else 0.0
    return PRF(p, r, 2 * p * r / (p + r) if p + r else 0.0)


@dataclass(frozen=True)
class Measure:
    """Call it with gold and predicted annotations, one entry per text, to get a `PRF`."""

    count: Callable[[Annotations, Annotations], Counts]
    relabel: Callable[[Annotations], Annotations] = list
    macro_labels: tuple[str, ...] = ()

    def __call__(self, gold: Sequence[Annotations], predicted: Sequence[Annotations]) -> PRF:
        return summarize(self.counts(gold, predicted))

    def counts(
        self, gold: Sequence[Annotations], predicted: Sequence[Annotations]
    ) -> NDArray[np.float64]:
        """Return shape (texts, classes, 4). A micro average has one class."""
        labels = self.macro_labels or (None,)
        rows = [
            self.count(self._select(truth, label), self._select(guess, label))
            for truth, guess in zip(gold, predicted, strict=True)
            for label in labels
        ]
        return np.array(rows, dtype=np.float64).reshape(len(gold), len(labels), 4)

    def _select(self, annotations: Annotations, label: str | None) -> Annotations:
        relabelled = self.relabel(annotations)
        return relabelled if label is None else [a for a in relabelled if a.label == label]


def per_label(
    measure: Measure, gold: Sequence[Annotations], predicted: Sequence[Annotations]
) -> dict[str, PRF]:
    """Score each label that occurs in either input on its own."""
    labels = sorted({a.label for text in (*gold, *predicted) for a in measure.relabel(text)})
    return {
        label: Measure(measure.count, measure.relabel, (label,))(gold, predicted)
        for label in labels
    }


def _count_overlap(gold: Annotations, predicted: Annotations) -> Counts:
    """Each pair with one label earns |p∩g|/|p| towards precision and |p∩g|/|g| towards recall."""
    # Unmerged, a prediction given twice would earn its recall twice.
    predicted = merge_overlapping(predicted)
    precision_credit = recall_credit = 0.0
    for start, end, label in predicted:
        for gold_start, gold_end, gold_label in gold:
            if label == gold_label and (shared := min(end, gold_end) - max(start, gold_start)) > 0:
                precision_credit += shared / (end - start)
                recall_credit += shared / (gold_end - gold_start)
    return precision_credit, len(predicted), recall_credit, len(gold)


def _count_merged_overlap(gold: Annotations, predicted: Annotations) -> Counts:
    return _count_overlap(merge_overlapping(gold), predicted)


def _count_unlabelled_overlap(gold: Annotations, predicted: Annotations) -> Counts:
    gold, predicted = ([Annotation(a.start, a.end, "") for a in side] for side in (gold, predicted))
    return _count_merged_overlap(gold, predicted)


def _count_shared_labels(gold: Annotations, predicted: Annotations) -> Counts:
    truth, guess = {a.label for a in gold}, {a.label for a in predicted}
    hits = len(truth & guess)
    return hits, len(guess), hits, len(truth)


def _count_exact_matches(gold: Annotations, predicted: Annotations) -> Counts:
    hits = (Counter(gold) & Counter(predicted)).total()
    return hits, len(predicted), hits, len(gold)


#: SemEval-2021 subtask 2. Gold is never merged, so nested gold of one label can score above 1.
span_overlap = Measure(_count_overlap)
#: SemEval-2021 subtask 1: each text's set of techniques, micro-averaged.
text_labels = Measure(_count_shared_labels)
#: The same, averaged over the 20 techniques. One that neither side uses has an F1 of 1.
text_labels_macro = Measure(_count_shared_labels, macro_labels=TECHNIQUES)
#: PTC SI: where the propaganda is, whatever its technique.
span_identification = Measure(_count_unlabelled_overlap, to_ptc)
#: PTC FLC: spans and their techniques.
labelled_spans = Measure(_count_merged_overlap, to_ptc)
#: PTC TC: the techniques of given fragments. Labels on equal offsets match as a multiset.
technique_classification = Measure(_count_exact_matches, to_ptc)
