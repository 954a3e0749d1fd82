"""How well scores separate two classes."""

import numpy as np
from numpy.typing import ArrayLike


def auc(truth: ArrayLike, scores: ArrayLike) -> float:
    """The chance that a positive outscores a negative, ties counting half; NaN without both."""
    is_positive, values = np.asarray(truth, dtype=bool), np.asarray(scores, dtype=float)
    positives, negatives = values[is_positive], np.sort(values[~is_positive])
    if not positives.size or not negatives.size:
        return float("nan")
    below = negatives.searchsorted(positives, "left")
    not_above = negatives.searchsorted(positives, "right")
    return float((below + not_above).mean() / (2 * negatives.size))
