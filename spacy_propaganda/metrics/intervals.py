"""95% percentile intervals, from resampling texts with replacement."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .measures import Annotations, Measure, summarize
from .ranking import auc


class Interval(NamedTuple):
    low: float
    high: float


def bootstrap(
    measure: Measure,
    gold: Sequence[Annotations],
    predicted: Sequence[Annotations],
    *,
    resamples: int = 1000,
    seed: int = 0,
) -> Interval:
    """Return the interval of the measure's F1."""
    counts = measure.counts(gold, predicted)
    return _interval(lambda texts: summarize(counts[texts]).f, len(counts), resamples, seed)


def bootstrap_auc(
    truth: ArrayLike, scores: ArrayLike, *, resamples: int = 1000, seed: int = 0
) -> Interval:
    """Return the interval of the AUC, leaving out resamples that hold one class only."""
    classes, values = np.asarray(truth), np.asarray(scores)
    return _interval(lambda texts: auc(classes[texts], values[texts]), len(values), resamples, seed)


def _interval(
    statistic: Callable[[NDArray[np.int64]], float], size: int, resamples: int, seed: int
) -> Interval:
    random = np.random.default_rng(seed)
    values = [statistic(random.integers(size, size=size)) for _ in range(resamples)]
    return Interval(*np.nanpercentile(values, [2.5, 97.5]).tolist())
