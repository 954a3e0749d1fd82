"""What a head reads: the trunk's output as torch tensors, indexed by word and sentence."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
import torch.nn.functional as F
from spacy.tokens import Doc
from spacy_transformers.data_classes import TransformerData
from thinc.api import xp2torch
from torch import Tensor

from ..text.layout import Layout, read_layout
from ..trunk.layer import WordData


@dataclass(frozen=True)
class States:
    """One or more documents. Heads project `rows` first and pick words after, to copy less."""

    layouts: list[Layout]
    rows: Tensor  # (rows, width)
    word_rows: Tensor  # (words,)
    window_rows: Tensor  # (words,): the row of the opening piece of each word's window
    sentence_sizes: Tensor  # (sentences,)

    def mean_by_sentence(self, by_word: Tensor) -> Tensor:
        return torch.segment_reduce(by_word, "mean", lengths=self.sentence_sizes)

    def blocks(self, sentences: int) -> Iterator[tuple[slice, "States"]]:
        """Runs of sentences, each with its place among the words. They have no layouts."""
        first = 0
        for sizes in self.sentence_sizes.split(sentences):
            words = slice(first, first := first + int(sizes.sum()))
            picked = torch.stack([self.word_rows[words], self.window_rows[words]])
            low, high = picked.aminmax()
            word_rows, window_rows = picked - low
            yield words, States([], self.rows[low : high + 1], word_rows, window_rows, sizes)

    def spread_to_words(self, by_sentence: Tensor) -> Tensor:
        return by_sentence.repeat_interleave(self.sentence_sizes, 0)


def concatenate(parts: Sequence[States]) -> States:
    shifts = np.cumsum([0, *(len(part.rows) for part in parts[:-1])]).tolist()
    return States(
        [layout for part in parts for layout in part.layouts],
        torch.cat([part.rows for part in parts]),
        torch.cat([part.word_rows + shift for part, shift in zip(parts, shifts, strict=True)]),
        torch.cat([part.window_rows + shift for part, shift in zip(parts, shifts, strict=True)]),
        torch.cat([part.sentence_sizes for part in parts]),
    )


def without_rows(layout: Layout) -> States:
    nothing = torch.zeros(0, dtype=torch.int64)
    return States([layout], torch.zeros(0, 0), nothing, nothing, nothing)


def read_states(
    doc: Doc, data: TransformerData, track: Callable[[Tensor], Tensor] = lambda hidden: hidden
) -> States:
    """Read our trunk's output or a stock one's. `track` sees the tensor that gradients are for."""
    layout = data.layout if isinstance(data, WordData) else read_layout(doc)
    if not layout.words:
        return without_rows(layout)
    sizes = torch.from_numpy(np.diff(layout.sentence_edges))
    hidden = track(xp2torch(data.model_output["last_hidden_state"])).cpu()
    pieces = xp2torch(data.align.dataXd).cpu().long().view(-1)
    if isinstance(data, WordData):
        return States([layout], hidden[0], pieces, torch.from_numpy(data.window_rows), sizes)
    # A stock trunk has a row per wordpiece, in padded windows.
    lengths = xp2torch(data.align.lengths).cpu().long()
    offsets = lengths.cumsum(0) - lengths
    tokens = F.embedding_bag(pieces, hidden.flatten(0, 1), offsets, mode="mean")
    windows = F.pad(pieces, (0, 1))[offsets[layout.tokens]] // hidden.shape[1]
    rows = torch.cat([tokens, hidden[:, 0]])
    return States([layout], rows, torch.from_numpy(layout.tokens), windows + len(doc), sizes)
