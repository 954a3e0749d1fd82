"""Name the technique of a given fragment."""

from collections.abc import Sequence

import torch
import torch.nn.functional as F
from torch import Tensor, nn

from ..text.recurrence import FRAGMENT_FEATURES
from .states import States

Fragments = Sequence[tuple[int, int]]


class PooledFragments(nn.Module):
    """Pools the trunk's states over the fragment, its first and last word and its sentence, so a
    fragment costs no pass of its own. `features` tell its length and how often it recurs."""

    def __init__(self, width: int, labels: int, hidden_width: int, dropout: float) -> None:
        super().__init__()
        self.pooled = nn.Linear(4 * width, hidden_width)
        self.features = nn.Linear(FRAGMENT_FEATURES, hidden_width)
        self.output = nn.Linear(hidden_width, labels)
        self.direct = nn.Linear(width + FRAGMENT_FEATURES, labels)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: States, fragments: Fragments, features: Tensor) -> Tensor:
        starts, ends = torch.tensor(fragments).T.contiguous()
        edges = F.pad(states.sentence_sizes.cumsum(0), (1, 0))
        sentence_starts = edges[torch.searchsorted(edges, starts, right=True) - 1]
        sentence_ends = edges[torch.searchsorted(edges, ends)]

        def mean(starts: Tensor, ends: Tensor) -> Tensor:
            sizes = ends - starts
            offsets = sizes.cumsum(0) - sizes
            words = torch.arange(int(sizes.sum())) + (starts - offsets).repeat_interleave(sizes)
            return F.embedding_bag(states.word_rows[words], states.rows, offsets, mode="mean")

        inside = mean(starts, ends)
        edge_words = [states.rows[states.word_rows[words]] for words in (starts, ends - 1)]
        pooled = torch.cat([inside, *edge_words, mean(sentence_starts, sentence_ends)], 1)
        hidden = F.gelu(self.pooled(self.dropout(pooled)) + self.features(features))
        # The few features are scaled up so that they learn as fast as the wide states.
        return self.output(hidden) + self.direct(torch.cat([inside, 4 * features], 1))


class VotingFragments(nn.Module):
    """For each member of an ensemble, one linear layer on the state of the opening piece."""

    def __init__(self, width: int, labels: int, members: int, dropout: float) -> None:
        super().__init__()
        self.outputs = nn.ModuleList(nn.Linear(width, labels) for _ in range(members))
        self.dropout = nn.Dropout(dropout)

    def forward(self, openings: Sequence[Tensor]) -> Tensor:
        """(members, fragments, labels) logits"""
        pairs = zip(self.outputs, openings, strict=True)
        return torch.stack([output(self.dropout(states)) for output, states in pairs])

    def vote(self, openings: Sequence[Tensor]) -> Tensor:
        """(fragments, labels) logits. Most votes win; a tie goes to the higher mean probability."""
        logits: Tensor = self(openings)
        if len(logits) == 1:
            return logits[0]
        votes = F.one_hot(logits.argmax(2), logits.shape[2]).sum(0)
        return (votes + logits.softmax(2).mean(0)).log()  # a probability is less than one vote
