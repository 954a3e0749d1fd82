"""From each word's technique logits to scored spans. Nothing here imports spaCy.

Candidates are found and scored without regard to the threshold, which only filters them. So
lowering it adds spans and never changes one.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np


def decode(logits: Any, words: Sequence[str], edges: Sequence[int], labels: Sequence[str]) -> list:
    p = 1 / (1 + np.exp(-logits))
    found = []
    for column in np.flatnonzero(p.max(0) > 0.35):
        q = p[:, column]
        runs = np.flatnonzero(np.diff(np.r_[0, q > 0.25, 0])).reshape(-1, 2)
        found += [(a, b, labels[column], q[a:b].max()) for a, b in runs.tolist() if q[a:b].max() > 0.35]
    return sorted(found)
