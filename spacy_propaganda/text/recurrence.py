"""How often words and fragments recur in their document: the evidence for Repetition."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from spacy.lang.en.stop_words import STOP_WORDS

from .layout import Indices, Layout

Features = NDArray[np.float32]

WORD_FEATURES = 8
FRAGMENT_FEATURES = 18
_QUOTES = frozenset("\"'“”‘’")
# Recurrence is looked for within this many words, about one long article, so that a sentence
# does not score differently in a book.
_REACH = 1500


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> tuple[str, bool]:
    """A word's first letters, and whether it carries content."""
    word = word.lower()
    return word.removesuffix("s")[:6], word[0].isalpha() and word not in STOP_WORDS


def _number_stems(words: list[str]) -> tuple[Indices, NDArray[np.bool_]]:
    numbers: dict[str, int] = {}
    stems = list(map(_stem, words))
    return (
        np.array([numbers.setdefault(stem, len(numbers)) for stem, _ in stems], np.int64),
        np.array([content for _, content in stems], bool),
    )


def _neighbours(keys: Indices, reach: int) -> tuple[Indices, Indices]:
    """For each position, how many others within reach have its key: before it, and after it."""
    places = keys * (len(keys) + reach + 1) + np.arange(len(keys))
    ordered = np.sort(places)
    own = ordered.searchsorted(places)
    return (
        own - ordered.searchsorted(places - reach),
        ordered.searchsorted(places + reach, "right") - own - 1,
    )


def word_features(layout: Layout) -> Features:
    """(words, WORD_FEATURES): log counts of each word, and of the pairs and triples it is in."""
    stems, content = _number_stems(layout.words)
    counts = np.zeros((len(stems), WORD_FEATURES), np.float32)
    counts[:, 0], counts[:, 1] = np.multiply(_neighbours(stems, _REACH), content)
    counts[:, 2] = sum(_neighbours(stems, 25)) * content
    grams, has_content = stems, content
    for size, column in ((2, 3), (3, 5)):
        grams = np.unique(grams[:-1] * len(stems) + stems[size - 1 :], return_inverse=True)[1]
        has_content = has_content[:-1] | content[size - 1 :]
        for offset, found in enumerate(_neighbours(grams, _REACH)):
            for shift in range(size):
                covered = counts[shift : shift + len(grams), column + offset]
                np.maximum(covered, found * has_content, out=covered)
    counts[:, 7] = content
    return np.log1p(np.minimum(counts, 12))


def fragment_features(layout: Layout, fragments: Sequence[tuple[int, int]]) -> Features:
    """(fragments, FRAGMENT_FEATURES), for non-empty word ranges of one document."""
    stems, content = _number_stems(layout.words)
    by_word = word_features(layout)
    contents = {
        (start, end): tuple(stems[start:end][content[start:end]]) or tuple(stems[start:end])
        for start, end in sorted(fragments)
    }
    same_text = Counter(contents.values())
    same_stem = Counter(stem for key in contents.values() for stem in set(key))
    seen: Counter[tuple[int, ...]] = Counter()
    edges = np.array(layout.sentence_edges)
    rows = {}
    for (start, end), key in contents.items():
        inside = by_word[start:end]
        inside = inside[content[start:end]] if content[start:end].any() else inside
        shared = [same_stem[stem] - 1 for stem in key]
        first = edges[edges.searchsorted(start, "right") - 1]
        last = edges[edges.searchsorted(end)]
        rows[start, end] = [
            *inside[:, :7].min(0),
            np.log1p(np.expm1(inside[:, :2]).sum(1).min()),
            *np.log1p([same_text[key] - 1, seen[key], min(shared), sum(shared) / len(shared)]),
            same_text[key] > 1,
            same_text[key] > 2,
            np.log(end - start) / 2,
            (end - start) / (last - first),
            not _QUOTES.isdisjoint(layout.words[max(start - 1, 0) : start + 1]),
            first == 0,
        ]
        seen[key] += 1
    return np.array([rows[fragment] for fragment in fragments], np.float32)
