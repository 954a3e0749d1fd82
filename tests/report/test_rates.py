import numpy as np
import pandas as pd
import pytest

from spacy_propaganda.report.rates import rates


def one_rate(counts):
    documents = pd.DataFrame({"group": "a", "words": [100] * len(counts)})
    return rates(documents, pd.DataFrame({"Doubt": counts}), ["group"]).iloc[0]


def test_even_counts_get_the_poisson_interval():
    row = one_rate([1] * 1000)
    assert (row.rate, row.low, row.high) == pytest.approx((10, 9.390, 10.639), abs=0.002)


def test_no_spans_is_not_certainty():
    row = one_rate([0] * 1000)
    assert (row.rate, row.low, row.high) == pytest.approx((0, 0, 0.0369), abs=0.0005)


def test_spans_in_a_single_document_count_as_one_event():
    row = one_rate([1000] + [0] * 999)
    assert (row.rate, row.low, row.high) == pytest.approx((10, 0.2, 55.7), abs=0.15)


@pytest.mark.parametrize("size", [1, 9])
def test_few_documents_get_no_interval(size):
    row = one_rate([2] * size)
    assert row.rate == 20 and np.isnan([row.low, row.high]).all()


@pytest.mark.parametrize(("size", "rate"), [(10, 20), (10, 0.5), (100, 20), (100, 0.5)])
def test_coverage_when_documents_differ_in_length_and_style(size, rate):
    random = np.random.default_rng(0)
    groups = np.repeat(np.arange(1000), size)
    words = random.lognormal(6, 1, len(groups)).astype(int) + 1
    counts = random.poisson(words * rate / 1000 * random.exponential(1, len(groups)))
    documents = pd.DataFrame({"group": groups, "words": words})
    table = rates(documents, pd.DataFrame({"Doubt": counts}), ["group"])
    assert ((table.low <= rate) & (rate <= table.high)).mean() > 0.91
