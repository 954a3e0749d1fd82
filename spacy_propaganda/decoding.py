"""From each word's technique probabilities to scored spans. Nothing here imports spaCy.

Candidates are found and scored without regard to the threshold, which only filters them. So
lowering it adds spans and never changes one.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Probabilities = NDArray[np.float32]  # (words, labels)

MIN_PEAK = 0.04
EVIDENCE = 10
# Posts are annotated far more densely than articles, so the same probability means more in one.
_POST_WORDS, _ARTICLE_WORDS = 60, 300
_NO_START = frozenset(",;:.-–—!?)]”’\"“'‘(")
_NO_END = frozenset([*",;:.-–—([“‘\"”'’", *"a an and at in of or that the to".split()])  # noqa: SIM905


class Candidate(NamedTuple):
    start: int  # in words
    end: int
    column: int
    peak: float
    mean: float
    sentence: int


@dataclass(frozen=True)
class Growth:
    """How a span grows from its likeliest word. The first two are shares of that probability."""

    extend: float  # what a neighbour needs in order to join
    cross: float  # what it needs if it is in another sentence
    snap: float  # a span with this share of a sentence's words takes them all


@dataclass(frozen=True)
class Decoder:
    # These mark a few words. The other techniques mark a clause or more.
    phrase_labels: Sequence[str] = ("Loaded Language", "Name calling/Labeling", "Repetition")
    phrases: Growth = Growth(extend=0.3, cross=0.9, snap=1.0)
    clauses: Growth = Growth(extend=0.2, cross=0.5, snap=0.5)
    # A logistic regression on `evidence`. Until it is fitted, a span scores its peak probability.
    weights: Sequence[float] = (1.0,) + (0.0,) * (EVIDENCE - 1)
    biases: dict[str, float] = field(default_factory=dict)

    def candidates(
        self,
        probabilities: Probabilities,
        words: Sequence[str],
        edges: Sequence[int],
        labels: Sequence[str],
    ) -> list[Candidate]:
        """In text order. `edges` are the sentences' first words, and then the number of words."""
        is_peak = probabilities >= MIN_PEAK
        # A word has only its own sentence's words to beat.
        same_sentence = np.ones((len(words) - 1, 1), bool)
        same_sentence[np.array(edges[1:-1], int) - 1] = False
        rising = probabilities[1:] > probabilities[:-1]
        is_peak[1:] &= rising | ~same_sentence
        is_peak[:-1] &= ~(rising & same_sentence)
        found = []
        for column in np.flatnonzero(is_peak.any(0)).tolist():
            growth = self.phrases if labels[column] in self.phrase_labels else self.clauses
            values = probabilities[:, column].tolist()
            peaks = np.flatnonzero(is_peak[:, column]).tolist()
            taken = bytearray(len(words))
            for peak in sorted(peaks, key=values.__getitem__, reverse=True):
                if not taken[peak] and (grown := _grow(peak, values, taken, edges, growth)):
                    start, end = _trim(*grown, words)
                    if start < end:
                        mean = sum(values[start:end]) / (end - start)
                        sentence = bisect_right(edges, peak) - 1
                        found.append(Candidate(start, end, column, values[peak], mean, sentence))
        return sorted(found)

    def scores(
        self, evidence: NDArray[np.float64], candidate_labels: Sequence[str]
    ) -> NDArray[np.float64]:
        biases = [self.biases.get(label, 0.0) for label in candidate_labels]
        return np.round(1 / (1 + np.exp(-(evidence @ self.weights + biases))), 4)

    def evidence(
        self,
        candidates: Sequence[Candidate],
        probabilities: Probabilities,
        words: Sequence[str],
        edges: Sequence[int],
        labels: Sequence[str],
    ) -> NDArray[np.float64]:
        """(candidates, EVIDENCE): what tells whether a candidate is right."""
        if not candidates:
            return np.zeros((0, EVIDENCE))
        starts, ends, columns, peaks, means, sentences = map(
            np.array, zip(*candidates, strict=True)
        )
        by_sentence = np.maximum.reduceat(probabilities, edges[:-1])[sentences]
        own = by_sentence[np.arange(len(columns)), columns]
        is_phrase = np.array([label in self.phrase_labels for label in labels])[columns]
        peaks, means = np.clip([peaks, means], 1e-4, 1 - 1e-4)
        peak_logits = np.log(peaks / (1 - peaks))
        size = sum(1 for _ in groupby(words))  # a rule of "=" makes no article of a post
        length = np.interp(np.log(size), np.log([_POST_WORDS, _ARTICLE_WORDS]), [0, 1])
        return np.stack(
            [
                peak_logits,
                np.log(peaks),
                np.log(means / peaks),
                np.log(ends - starts),
                np.log1p(by_sentence.sum(1) - own),  # other techniques in the sentence
                is_phrase,
                is_phrase * peak_logits,
                np.full(len(columns), length),
                length * peak_logits,
                length * is_phrase,
            ],
            axis=1,
        )


def adjacent_words(probabilities: Probabilities, edges: Sequence[int]) -> list[Candidate]:
    """Plain decoding, in text order: each run of words that give a label more than even odds."""
    steps = np.diff(probabilities.T > 0.5, prepend=False, append=False)
    found = []
    for (column, start), (_, end) in np.argwhere(steps).reshape(-1, 2, 2).tolist():
        run = probabilities[start:end, column]
        sentence = bisect_right(edges, start + int(run.argmax())) - 1
        found.append(Candidate(start, end, column, float(run.max()), float(run.mean()), sentence))
    return sorted(found)


def _grow(
    peak: int, values: list[float], taken: bytearray, edges: Sequence[int], growth: Growth
) -> tuple[int, int] | None:
    """Claim the words around a peak. None if it is only the shoulder of a likelier span."""
    extend, cross = growth.extend * values[peak], growth.cross * values[peak]
    first = last = bisect_right(edges, peak) - 1  # sentences
    start, end = peak, peak + 1
    is_shoulder = False
    while start > 0:
        crossing = start == edges[first]
        if values[start - 1] < (cross if crossing else extend):
            break
        if taken[start - 1]:
            is_shoulder = not crossing
            break
        first -= crossing
        start -= 1
    while end < len(values):
        crossing = end == edges[last + 1]
        if values[end] < (cross if crossing else extend):
            break
        if taken[end]:
            is_shoulder |= not crossing
            break
        last += crossing
        end += 1
    left, right = edges[first], edges[last + 1]
    if end - start >= growth.snap * (right - left) and not any(taken[left:right]):
        start, end = left, right
    taken[start:end] = b"\1" * (end - start)
    return None if is_shoulder else (start, end)


def _trim(start: int, end: int, words: Sequence[str]) -> tuple[int, int]:
    while start < end and words[start] in _NO_START:
        start += 1
    while start < end and words[end - 1].lower() in _NO_END:
        end -= 1
    return start, end
