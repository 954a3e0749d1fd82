"""`propaganda_spancat`: overlapping, scored spans in `doc.spans["sc"]`."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import torch
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model
from torch import Tensor

from ..decoding import decode
from ..models.states import States
from ..models.tagger import tagging_loss
from ..techniques import TECHNIQUES
from ..text.recurrence import word_features
from .head import Head
from .scoring import score_spans
from .tag_targets import TEACHER_TAGS, tag_targets

# An excerpt carries the features that its words had in the whole article.
WORD_FEATURES_KEY = "word_features"


class SpanCategorizer(Head):
    default_labels = TECHNIQUES

    def __init__(
        self,
        vocab: Vocab,
        model: Model[Any, Any],
        name: str,
        *,
        threshold: float | None,
        thresholds: dict[str, float],
        span_weight: float,
        loss_weight: float,
    ) -> None:
        super().__init__(vocab, model, name, loss_weight)
        self.threshold, self.thresholds, self.span_weight = threshold, thresholds, span_weight

    def logits(self, docs: list[Doc], states: States) -> Tensor:
        features = [
            doc.user_data[WORD_FEATURES_KEY]
            if WORD_FEATURES_KEY in doc.user_data
            else word_features(layout)
            for doc, layout in zip(docs, states.layouts, strict=True)
        ]
        logits: Tensor = self.network(states, torch.from_numpy(np.concatenate(features)))
        return logits

    def annotate(self, doc: Doc, states: States) -> None:
        [layout] = states.layouts
        found = []
        if layout.words:
            logits = self.logits([doc], states).numpy()
            found = decode(logits, layout.words, layout.sentence_edges, self.labels)
        spans = [
            Span(doc, layout.tokens[start], layout.tokens[end - 1] + 1, label)
            for start, end, label, _ in found
        ]
        scores = np.array([score for *_, score in found])
        doc.spans["sc"] = SpanGroup(doc, name="sc", spans=spans, attrs={"scores": scores})

    def is_annotated(self, example: Example) -> bool:
        return "sc" in example.reference.spans or TEACHER_TAGS in example.reference.user_data

    def loss(self, examples: list[Example], states: States) -> Tensor:
        references = [example.reference for example in examples]
        targets = tag_targets(references, states.layouts, self.labels, self.span_weight)
        return tagging_loss(self.logits([eg.predicted for eg in examples], states), targets)

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        return score_spans(examples)
