"""Cut documents into short training examples that keep their gold and their context's features."""

import random
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from spacy.tokens import Doc, SpanGroup
from spacy.training import Example

from ..corpora.gold import gold_annotations
from ..pipeline.fragments import FRAGMENT_FEATURES_KEY, TEACHER_FRAGMENTS, word_ranges
from ..pipeline.spancat import WORD_FEATURES_KEY
from ..pipeline.tag_targets import TEACHER_TAGS
from ..text.layout import read_layout
from ..text.recurrence import fragment_features, word_features


class Source:
    """A gold document, ready to be cut between any two sentences that no fragment joins."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self.layout = layout = read_layout(doc)
        self._tokens = [token.text for token in doc]
        self._spaces = [bool(token.whitespace_) for token in doc]
        self._gold = {
            key: gold_annotations(doc, key) for key in ("sc", "techniques") if key in doc.spans
        }
        self._word_features = word_features(layout)
        self._fragments = word_ranges(layout, [a[:2] for a in self._gold.get("techniques", [])])
        self._fragment_features = fragment_features(layout, self._fragments)
        self._marked = np.zeros(len(layout), bool)
        for start, end, _ in self._gold.get("sc", []):
            self._marked[slice(*layout.word_range(start, end))] = True
        if TEACHER_TAGS in doc.user_data:
            self._marked |= doc.user_data[TEACHER_TAGS].max(1) > 0.5
        self._edges = [
            edge
            for edge in layout.sentence_edges
            if not any(start < edge < end for start, end in self._fragments)
        ]

    def cuts(self, max_words: int, alone: float, rng: random.Random) -> Iterator[tuple[int, int]]:
        """Runs of sentences up to `max_words`; a share `alone` of them stop after one sentence."""
        first, limit = 0, 0
        for start, end in pairwise(self._edges):
            if start == 0 or end - first > limit:
                if start:
                    yield first, start
                first, limit = start, 0 if rng.random() < alone else max_words
        if self.layout.words:
            yield first, len(self.layout)

    def has_span(self, first: int, last: int) -> bool:
        return bool(self._marked[first:last].any())

    def excerpt(self, first: int, last: int) -> Example:
        tokens = slice(self.layout.tokens[first], self.layout.tokens[last - 1] + 1)
        predicted = Doc(self.doc.vocab, self._tokens[tokens], self._spaces[tokens])
        reference = Doc(self.doc.vocab, self._tokens[tokens], self._spaces[tokens])
        reference.cats = self.doc.cats
        left, right = int(self.layout.starts[first]), int(self.layout.ends[last - 1])
        fragments = [i for i, (start, _) in enumerate(self._fragments) if first <= start < last]
        for key, gold in self._gold.items():
            if key == "techniques":
                inside = [gold[i] for i in fragments]
            else:
                inside = [a for a in gold if a.start < right and left < a.end]
            offsets = [
                [max(a.start, left) - left, min(a.end, right) - left, a.label] for a in inside
            ]
            attrs: dict[str, Any] = {**self.doc.spans[key].attrs, "offsets": offsets}
            reference.spans[key] = SpanGroup(reference, name=key, attrs=attrs)
        predicted.user_data[WORD_FEATURES_KEY] = self._word_features[first:last]
        predicted.user_data[FRAGMENT_FEATURES_KEY] = self._fragment_features[fragments]
        for key, rows in ((TEACHER_TAGS, slice(first, last)), (TEACHER_FRAGMENTS, fragments)):
            if key in self.doc.user_data:
                reference.user_data[key] = self.doc.user_data[key][rows]
        return Example(predicted, reference)
