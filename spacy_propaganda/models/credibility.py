"""Score each sentence for the style of a credible outlet."""

from typing import Literal

from torch import Tensor, nn

from .states import States

Pooling = Literal["mean", "cls"]


class SentenceCredibility(nn.Module):
    def __init__(self, width: int, labels: int, pooling: Pooling) -> None:
        super().__init__()
        self.output = nn.Linear(width, labels)
        self._pooling = pooling

    def forward(self, states: States) -> Tensor:
        """(sentences, labels) logits"""
        rows = states.word_rows if self._pooling == "mean" else states.window_rows
        return states.mean_by_sentence(self.output(states.rows).index_select(0, rows))
