"""Spans per 1,000 words, with 95% intervals over documents."""

import numpy as np
import pandas as pd

MIN_DOCUMENTS = 10


def rates(documents: pd.DataFrame, counts: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """One row for each technique (a column of `counts`) in each cell that the `keys` form."""
    cells = documents.groupby(keys)
    cell, words = cells.ngroup().to_numpy(), documents["words"].to_numpy()
    totals = cells["words"].agg(documents="size", words="sum").reset_index()
    size, total = totals["documents"].to_numpy(), totals["words"].to_numpy()
    others_share = 1 - words / total[cell]
    # Kish's effective size: a few long documents among short ones count as only a few.
    freedom = np.maximum(total**2.0 / np.bincount(cell, words**2.0) - 1, 2)
    parts = []
    for technique, column in counts.items():
        spans = np.bincount(cell, column)
        with np.errstate(divide="ignore", invalid="ignore"):  # cells of one document
            # The jackknife: how far the count moves when each document is left out.
            shifts = (column.to_numpy() - (spans / total)[cell] * words) / others_share
            variance = np.bincount(cell, shifts**2) * (size - 1) / size
            bounds = _count_interval(spans, variance, freedom)
        low, high = np.where(size >= MIN_DOCUMENTS, 1000 * bounds / total, np.nan)
        figures = {"spans": spans.astype(int), "rate": 1000 * spans / total}
        parts.append(totals.assign(technique=technique, **figures, low=low, high=high))
    return pd.concat(parts, ignore_index=True)


def _count_interval(spans: np.ndarray, variance: np.ndarray, freedom: np.ndarray) -> np.ndarray:
    """Byar's interval for a Poisson count, taking spans that cluster in documents as fewer events.

    Unlike a bootstrap it is quick at any size, and does not shrink to nothing at a count of 0.
    """
    cluster = np.maximum(variance / np.maximum(spans, 1), 1)
    events = spans / cluster
    student = 1.96 + 2.37 / freedom + 2.82 / freedom**2  # the t quantile, as a series

    def bound(count: np.ndarray, sign: int) -> np.ndarray:
        return count * (1 - 1 / (9 * count) + sign * student / (3 * np.sqrt(count))) ** 3

    return cluster * np.stack([np.fmax(bound(events, -1), 0), bound(events + 1, 1)])
