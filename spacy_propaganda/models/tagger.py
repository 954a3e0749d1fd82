"""Tag every word with a logit per technique."""

from dataclasses import dataclass

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from ..text.recurrence import WORD_FEATURES
from .states import States

_PRIOR_LOGIT = -5.0  # few words use any one technique


def _add_output(layer: nn.Linear) -> None:
    """Add a last output, which starts at the prior."""
    layer.weight = nn.Parameter(F.pad(layer.weight.detach(), (0, 0, 0, 1)))
    layer.bias = nn.Parameter(F.pad(layer.bias.detach(), (0, 1), value=_PRIOR_LOGIT))


class Tagger(nn.Module):
    """A word's logits add what it, its sentence and its window say, and a small hidden layer that
    weighs those against how often the word recurs."""

    def __init__(self, width: int, labels: int, hidden_width: int) -> None:
        super().__init__()
        self.project = nn.Linear(width, 3 * labels + 2 * hidden_width, bias=False)
        self.recurrence = nn.Linear(WORD_FEATURES, hidden_width)
        self.output = nn.Linear(hidden_width, labels)
        nn.init.normal_(self.project.weight, std=0.01)
        nn.init.constant_(self.output.bias, _PRIOR_LOGIT)

    def add_label(self) -> None:
        labels, hidden_width = self.output.weight.shape
        block = labels + hidden_width
        parts = self.project.weight.detach().tensor_split([labels, block + labels])
        blank = self.project.weight.new_zeros(1, self.project.in_features)
        self.project.weight = nn.Parameter(torch.cat([x for part in parts for x in (part, blank)]))
        _add_output(self.output)

    def forward(self, states: States, recurrence: Tensor) -> Tensor:
        labels, hidden_width = self.output.weight.shape
        own, sentence, window = self.project(states.rows).split(labels + hidden_width, 1)
        total = own.index_select(0, states.word_rows) + states.spread_to_words(
            states.mean_by_sentence(sentence.index_select(0, states.word_rows))
        )
        hidden = F.gelu(total[:, labels:] + self.recurrence(recurrence))
        return total[:, :labels] + window.index_select(0, states.window_rows) + self.output(hidden)


class LinearTagger(nn.Module):
    """One linear layer on each word's state."""

    def __init__(self, width: int, labels: int) -> None:
        super().__init__()
        self.output = nn.Linear(width, labels)

    def add_label(self) -> None:
        _add_output(self.output)

    def forward(self, states: States, recurrence: Tensor | None = None) -> Tensor:
        return self.output(states.rows).index_select(0, states.word_rows)


@dataclass(frozen=True)
class TagTargets:
    """All (words, labels). A weight of 0 says that nothing is known of that cell."""

    truth: Tensor
    weights: Tensor
    # A merged PTC class only says that one of its members is there: (its labels, word weights).
    unions: list[tuple[list[int], Tensor]]


def tagging_loss(logits: Tensor, targets: TagTargets) -> Tensor:
    """Summed binary cross-entropy."""
    loss = F.binary_cross_entropy_with_logits(
        logits, targets.truth, targets.weights, reduction="sum"
    )
    for members, weights in targets.unions:
        loss = loss + F.softplus(-logits[:, members].logsumexp(1)) @ weights
    return loss
