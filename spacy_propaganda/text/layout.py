"""A Doc as words and sentences.

Everything downstream works on words (the tokens that are not whitespace), so the same prose gives
the same spans however it is wrapped.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IDX, LENGTH
from spacy.tokens import Doc

Indices = NDArray[np.int64]

_FINAL = frozenset(".!?…。")
_CLOSERS = frozenset("\"'”’)]»")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r[^\S\r\n]*\r|\u2029")


@dataclass(frozen=True)
class Layout:
    words: list[str]
    tokens: Indices  # each word's index in the Doc
    starts: Indices  # character offsets
    ends: Indices
    sentence_edges: list[int]  # sentence i is words[edges[i]:edges[i + 1]]
    unpunctuated_breaks: frozenset[int]  # words after a blank line that no full stop announced

    def __len__(self) -> int:
        return len(self.words)

    @property
    def sentences(self) -> Iterator[tuple[int, int]]:
        return pairwise(self.sentence_edges)

    def word_range(self, start_char: int, end_char: int) -> tuple[int, int]:
        """The words that a character range touches; empty if it holds only whitespace."""
        return (
            int(self.ends.searchsorted(start_char, "right")),
            int(self.starts.searchsorted(end_char, "left")),
        )


def read_layout(doc: Doc) -> Layout:
    text = doc.text
    words: list[str] = []
    tokens: list[int] = []
    edges = [0]
    breaks = []
    offsets = doc.to_array([IDX, LENGTH]).astype(np.int64)
    previous_end = 0
    ended = False
    for index, (start, length) in enumerate(offsets.tolist()):
        word = text[start : start + length]
        if word.isspace():
            continue
        if start > previous_end and words:
            blank_line = start - previous_end > 1 and _BLANK_LINE.search(text, previous_end, start)
            if blank_line or ended:
                edges.append(len(words))
                if not ended:
                    breaks.append(len(words))
            ended = False
        # A longer token that ends in a full stop is an abbreviation.
        ended = word[0] in _FINAL and word[-1] in _FINAL or (ended and word in _CLOSERS)
        words.append(word)
        tokens.append(index)
        previous_end = start + length
    if words:
        edges.append(len(words))
    starts, lengths = offsets[tokens].T
    return Layout(
        words, np.array(tokens, np.int64), starts, starts + lengths, edges, frozenset(breaks)
    )
