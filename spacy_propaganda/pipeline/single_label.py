"""`single_label_spancat`: at most one PTC class a word, in `doc.spans["ptc"]`.

It is the auxiliary task of Kaczyński and Przybyła (2021).
"""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

import torch
import torch.nn.functional as F
from spacy.tokens import Doc, Span
from spacy.training import Example
from torch import Tensor

from .. import metrics
from ..corpora.gold import gold_annotations
from ..models.states import States
from ..techniques import PTC_TECHNIQUES
from ..text.layout import Layout
from .head import Head

NO_TECHNIQUE = "none"


def word_labels(reference: Doc, layout: Layout) -> Sequence[str]:
    """Where gold spans overlap, the one that comes first in the label file wins."""
    labels = [NO_TECHNIQUE] * len(layout)
    for start, end, label in reversed(gold_annotations(reference, "techniques")):
        first, last = layout.word_range(start, end)
        labels[first:last] = [label] * (last - first)
    return labels


class SingleLabelCategorizer(Head):
    default_labels = (NO_TECHNIQUE, *PTC_TECHNIQUES)

    def annotate(self, doc: Doc, states: States) -> None:
        [layout] = states.layouts
        best = self.network(states).argmax(1).tolist() if layout.words else []
        spans = []
        for column, run in groupby(range(len(best)), best.__getitem__):
            tokens = layout.tokens[list(run)]
            if self.labels[column] != NO_TECHNIQUE:
                spans.append(Span(doc, tokens[0], tokens[-1] + 1, self.labels[column]))
        doc.spans["ptc"] = spans

    def is_annotated(self, example: Example) -> bool:
        return "techniques" in example.reference.spans

    def loss(self, examples: list[Example], states: States) -> Tensor:
        gold = map(word_labels, (example.reference for example in examples), states.layouts)
        truth = torch.tensor([self.labels.index(label) for own in gold for label in own])
        return F.cross_entropy(self.network(states), truth, reduction="sum")

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        annotated = list(filter(self.is_annotated, examples))
        gold = [gold_annotations(example.reference, "techniques") for example in annotated]
        predicted = [gold_annotations(example.predicted, "ptc") for example in annotated]
        return {"spans_ptc_f": metrics.labelled_spans(gold, predicted).f} if gold else {}
