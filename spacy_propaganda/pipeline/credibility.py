"""`credibility_textcat`: how much a text reads like a mainstream outlet, in `doc.cats`."""

from collections.abc import Iterable
from typing import Any

import torch
import torch.nn.functional as F
from spacy.tokens import Doc
from spacy.training import Example
from torch import Tensor

from ..models.states import States
from .head import Head
from .scoring import score_credibility


class CredibilityCategorizer(Head):
    """Learns from single sentences. A document's logits are their mean, weighted by length."""

    default_labels = ("CREDIBLE", "NON_CREDIBLE")

    def annotate(self, doc: Doc, states: States) -> None:
        if states.layouts[0].words:
            sizes = states.sentence_sizes.float()
            credible = round(float((sizes @ self.network(states) / sizes.sum()).softmax(0)[0]), 4)
            doc.cats.update(zip(self.labels, (credible, round(1 - credible, 4)), strict=True))

    def is_annotated(self, example: Example) -> bool:
        return any(label in example.reference.cats for label in self.labels)

    def loss(self, examples: list[Example], states: States) -> Tensor:
        credible, other = self.labels
        truth = torch.tensor(
            [
                float(cats[credible] if credible in cats else 1 - cats[other])
                for example, layout in zip(examples, states.layouts, strict=True)
                for cats in [example.reference.cats] * (len(layout.sentence_edges) - 1)
            ]
        )
        targets = torch.stack([truth, 1 - truth], 1)
        return F.cross_entropy(self.network(states), targets, reduction="sum")

    def score(self, examples: Iterable[Example], **options: Any) -> dict[str, Any]:
        return score_credibility(examples)
