import math
from statistics import mean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_propaganda.metrics import auc

scores = st.lists(st.integers(0, 5), min_size=1, max_size=8)


@settings(derandomize=True, deadline=None, max_examples=50)
@given(scores, scores)
def test_auc_is_the_share_of_pairs_in_the_right_order(positives, negatives):
    expected = mean((p > n) + (p == n) / 2 for p in positives for n in negatives)
    truth = [1] * len(positives) + [0] * len(negatives)
    assert auc(truth, positives + negatives) == pytest.approx(expected)


def test_auc_of_one_class_is_undefined():
    assert math.isnan(auc([1, 1], [0.2, 0.9]))
