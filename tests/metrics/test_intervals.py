import pytest

from spacy_propaganda.metrics import Annotation, bootstrap, bootstrap_auc, span_overlap


def test_interval_is_seeded_and_as_wide_as_theory_says():
    right, wrong = [Annotation(0, 5, "Doubt")], [Annotation(0, 5, "Smears")]
    inputs = span_overlap, [right] * 400, [right, wrong] * 200
    margin = 1.96 * (0.5 * 0.5 / 400) ** 0.5
    assert bootstrap(*inputs) == pytest.approx((0.5 - margin, 0.5 + margin), abs=0.01)
    assert bootstrap(*inputs) == bootstrap(*inputs)


def test_auc_interval_skips_resamples_with_one_class():
    assert bootstrap_auc([0, 1, 1], [0.1, 0.8, 0.9], resamples=50) == (1, 1)
