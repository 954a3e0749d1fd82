"""`propaganda_spancat`: overlapping, scored spans in `doc.spans["sc"]`."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import Any, cast

import numpy as np
import torch
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Model
from torch import Tensor

from ..decoding import EVIDENCE, Decoder, Growth, Probabilities, adjacent_words
from ..models.states import States
from ..models.tagger import Tagger, tagging_loss
from ..techniques import TECHNIQUES
from ..text.layout import Layout
from ..text.recurrence import Features, word_features
from .head import Head
from .scoring import score_spans
from .tag_targets import TEACHER_TAGS, tag_targets

# An excerpt carries the features that its words had in the whole article.
WORD_FEATURES_KEY = "word_features"
_UNFITTED_THRESHOLD = 0.35
_BLOCK_SENTENCES = 200  # bounds the tagger's own memory on a long document


def _features(doc: Doc, layout: Layout) -> Features:
    stored: Features | None = doc.user_data.get(WORD_FEATURES_KEY)
    return word_features(layout) if stored is None else stored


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
        join_adjacent: bool,
        span_weight: float,
        loss_weight: float,
    ) -> None:
        super().__init__(vocab, model, name, loss_weight)
        for value in (threshold, *thresholds.values()):
            if value is not None and not 0 <= value <= 1:
                raise ValueError(f"A threshold must be from 0 to 1, not {value}.")
        self.threshold, self.thresholds, self.span_weight = threshold, thresholds, span_weight
        self.join_adjacent = join_adjacent
        self.cfg.update(decoder=asdict(Decoder()), thresholds={})

    def _build(self) -> None:
        if unknown := set(self.thresholds).difference(self.labels):
            raise ValueError(
                f"There is no technique {min(unknown)!r} to set a threshold for. "
                f"The techniques are: {'; '.join(self.labels)}."
            )
        super()._build()

    @property
    def decoder(self) -> Decoder:
        stored = self.cfg["decoder"]
        growth = {kind: Growth(**stored[kind]) for kind in ("phrases", "clauses")}
        # Evidence that was added after a pipeline was fitted counts for nothing in it.
        weights = [*stored["weights"], *[0.0] * (EVIDENCE - len(stored["weights"]))]
        return Decoder(**stored | growth | {"weights": weights})

    @decoder.setter
    def decoder(self, decoder: Decoder) -> None:
        self.cfg["decoder"] = asdict(decoder)

    def add_label(self, label: str) -> int:
        """Add a technique, also to a trained head. Returns 0 if it was known."""
        if label in self.labels:
            return 0
        self.cfg["labels"].append(label)
        self.vocab.strings.add(label)
        if self.cfg["width"] is not None:
            cast(Tagger, self.network).add_label()
        return 1

    def threshold_for(self, label: str) -> float:
        """The user's for this technique, else the user's overall one, else the fitted one."""
        fitted = self.cfg["thresholds"].get(label, _UNFITTED_THRESHOLD)
        return float(
            self.thresholds.get(label, fitted if self.threshold is None else self.threshold)
        )

    def probabilities(self, doc: Doc, states: States) -> Probabilities:
        features = torch.from_numpy(_features(doc, states.layouts[0]))
        blocks = states.blocks(_BLOCK_SENTENCES)
        logits = [self.network(block, features[words]) for words, block in blocks]
        return torch.cat(logits).sigmoid_().numpy()

    def annotate(self, doc: Doc, states: States) -> None:
        [layout] = states.layouts
        spans, kept = [], []
        if layout.words:
            decoder, labels, edges = self.decoder, self.labels, layout.sentence_edges
            probabilities = self.probabilities(doc, states)
            if self.join_adjacent:
                found = adjacent_words(probabilities, edges)
            else:
                found = decoder.candidates(probabilities, layout.words, edges, labels)
            names = [labels[candidate.column] for candidate in found]
            evidence = decoder.evidence(found, probabilities, layout.words, edges, labels)
            scores = decoder.scores(evidence, names)
            for (start, end, *_), name, score in zip(found, names, scores.tolist(), strict=True):
                if score >= self.threshold_for(name):
                    spans.append(Span(doc, layout.tokens[start], layout.tokens[end - 1] + 1, name))
                    kept.append(score)
        doc.spans["sc"] = SpanGroup(doc, name="sc", spans=spans, attrs={"scores": np.array(kept)})

    def is_annotated(self, example: Example) -> bool:
        return "sc" in example.reference.spans or TEACHER_TAGS in example.reference.user_data

    def loss(self, examples: list[Example], states: States) -> Tensor:
        references = [example.reference for example in examples]
        targets = tag_targets(references, states.layouts, self.labels, self.span_weight)
        features = list(map(_features, (eg.predicted for eg in examples), states.layouts))
        logits = self.network(states, torch.from_numpy(np.concatenate(features)))
        return tagging_loss(logits, targets)

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        return score_spans(examples)
