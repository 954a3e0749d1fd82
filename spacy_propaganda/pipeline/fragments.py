"""`fragment_textcat`: the technique of each span in `doc.spans["fragments"]`."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example
from thinc.api import Model
from torch import Tensor

from ..corpora.gold import gold_annotations
from ..metrics import Annotation
from ..models.states import States
from ..techniques import PTC_TECHNIQUES
from ..text.layout import Layout
from ..text.recurrence import fragment_features
from .head import Head
from .listening import clear_states
from .scoring import score_fragments

# An excerpt carries the features that its fragments had in the whole article.
FRAGMENT_FEATURES_KEY = "fragment_features"
TEACHER_FRAGMENTS = "teacher_fragments"
Offsets = Sequence[tuple[int, int]]


def word_ranges(layout: Layout, offsets: Offsets) -> list[tuple[int, int]]:
    """A fragment of whitespace alone is read as the nearest word."""
    ranges = [layout.word_range(start, end) for start, end in offsets]
    firsts = [min(first, len(layout) - 1) for first, _ in ranges]
    return [(first, max(last, first + 1)) for first, (_, last) in zip(firsts, ranges, strict=True)]


class FragmentCategorizer(Head):
    default_labels = PTC_TECHNIQUES

    def __init__(
        self, nlp: Language, model: Model[Any, Any], name: str, *, loss_weight: float
    ) -> None:
        super().__init__(nlp.vocab, model, name, loss_weight)
        self._nlp = nlp

    def logits(self, docs: list[Doc], offsets: list[Offsets], states: States) -> Tensor:
        fragments, features = [], []
        shift = 0
        for doc, own, layout in zip(docs, offsets, states.layouts, strict=True):
            ranges = word_ranges(layout, own)
            stored = doc.user_data.get(FRAGMENT_FEATURES_KEY)
            features.append(fragment_features(layout, ranges) if stored is None else stored)
            fragments += [(start + shift, end + shift) for start, end in ranges]
            shift += len(layout)
        logits: Tensor = self.network(states, fragments, torch.from_numpy(np.concatenate(features)))
        return logits

    def _classify(self, doc: Doc, offsets: Offsets, states: States) -> list[tuple[str, float]]:
        """A fragment given n times gets its n best labels."""
        if not offsets:
            return []
        if not states.layouts[0].words:
            raise ValueError("Fragments were given for a text that has no words.")
        scores, ranking = self.logits([doc], [offsets], states).softmax(1).sort(1, descending=True)
        seen: Counter[tuple[int, int]] = Counter()
        results = []
        for row, fragment in enumerate(offsets):
            rank = seen[fragment] % len(self.labels)
            seen[fragment] += 1
            results.append((self.labels[ranking[row, rank]], round(float(scores[row, rank]), 4)))
        return results

    def __call__(self, doc: Doc) -> Doc:
        return super().__call__(doc) if "fragments" in doc.spans else doc

    def annotate(self, doc: Doc, states: States) -> None:
        given = doc.spans["fragments"]
        offsets = [(span.start_char, span.end_char) for span in given]
        results = self._classify(doc, offsets, states)
        doc.spans["techniques"] = SpanGroup(
            doc,
            name="techniques",
            spans=[
                Span(doc, span.start, span.end, label)
                for span, (label, _) in zip(given, results, strict=True)
            ],
            attrs={"scores": np.array([score for _, score in results])},
        )

    def is_annotated(self, example: Example) -> bool:
        return bool(gold_annotations(example.reference, "techniques"))

    def gold(self, examples: list[Example]) -> tuple[list[Offsets], Tensor]:
        """Each example's fragments, and for all of them the probability of each label."""
        gold = [gold_annotations(example.reference, "techniques") for example in examples]
        targets = []
        for example, rows in zip(examples, gold, strict=True):
            if (taught := example.reference.user_data.get(TEACHER_FRAGMENTS)) is not None:
                targets.append(torch.tensor(taught, dtype=torch.float32))
                continue
            if unknown := {row.label for row in rows}.difference(self.labels):
                raise ValueError(f"Gold labels {sorted(unknown)} are not among {self.labels}.")
            targets.append(torch.eye(len(self.labels))[[self.labels.index(r.label) for r in rows]])
        return [[row[:2] for row in rows] for rows in gold], torch.cat(targets)

    def loss(self, examples: list[Example], states: States) -> Tensor:
        offsets, targets = self.gold(examples)
        logits = self.logits([example.predicted for example in examples], offsets, states)
        return F.cross_entropy(logits, targets, reduction="sum")

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        """`spacy evaluate` hides gold from the pipeline, so its offsets are classified here."""
        trunks = [pipe for _, pipe in self._nlp.pipeline if hasattr(pipe, "find_listeners")]
        gold, predicted = [], []
        for example in filter(self.is_annotated, examples):
            doc = example.predicted
            for trunk in trunks:
                trunk(doc)
            gold.append(gold_annotations(example.reference, "techniques"))
            offsets = [row[:2] for row in gold[-1]]
            with torch.inference_mode():
                results = self._classify(doc, offsets, self.states_of(doc))
            predicted.append(
                [Annotation(*at, label) for at, (label, _) in zip(offsets, results, strict=True)]
            )
            clear_states(doc)
        return score_fragments(gold, predicted)
