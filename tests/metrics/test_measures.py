import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_propaganda import metrics
from spacy_propaganda.metrics import Annotation

# Made-up spans, with the scores that the organisers' own scorers gave them.
OFFICIAL = json.loads(Path(__file__).with_name("official_scores.json").read_text())
MEASURES = {
    "semeval2021_subtask2": metrics.span_overlap,
    "semeval2020_si": metrics.span_identification,
    "semeval2020_tc": metrics.technique_classification,
}

seeded = settings(derandomize=True, deadline=None, max_examples=50)
annotations = st.lists(
    st.builds(
        lambda start, length, label: Annotation(start, start + length, label),
        st.integers(0, 30),
        st.integers(1, 12),
        st.sampled_from(["Doubt", "Slogans", "Smears"]),
    ),
    max_size=6,
)


def characters(spans):
    return [(i, label) for start, end, label in spans for i in range(start, end)]


@pytest.mark.parametrize(
    ("task", "case"),
    [pytest.param(t, case, id=f"{t}: {case['name']}") for t in OFFICIAL for case in OFFICIAL[t]],
)
def test_agrees_with_the_official_scorers(task, case):
    gold, predicted = (
        [[Annotation(*[*row, ""][:3]) for row in case[side][key]] for key in case["gold"]]
        for side in ("gold", "predicted")
    )
    expected = [case.get(key, case.get("micro_f")) for key in "prf"]
    assert list(MEASURES[task](gold, predicted)) == pytest.approx(expected, abs=1e-6)


@seeded
@given(annotations)
def test_merging_covers_the_same_characters_once(spans):
    assert sorted(characters(metrics.merge_overlapping(spans))) == sorted(set(characters(spans)))


@seeded
@given(annotations, annotations)
def test_repeating_predictions_gains_nothing(gold, predicted):
    repeated = predicted[::-1] + predicted
    assert metrics.span_overlap([gold], [repeated]) == metrics.span_overlap([gold], [predicted])


@seeded
@given(annotations, annotations)
def test_ptc_span_measures_are_bounded_and_symmetric(gold, predicted):
    for measure in (metrics.span_identification, metrics.labelled_spans):
        p, r, f = measure([gold], [predicted])
        assert 0 <= f <= 1 + 1e-9
        assert measure([predicted], [gold]) == pytest.approx((r, p, f))
        assert measure([gold], [gold]).f == 1


def test_ptc_measures_translate_the_twenty_techniques():
    gold = [[Annotation(0, 9, "Loaded_Language")]]
    predicted = [[Annotation(0, 9, "Loaded Language"), Annotation(20, 30, "Smears")]]
    assert metrics.to_ptc(predicted[0]) == metrics.to_ptc(gold[0]) == gold[0]
    assert metrics.span_identification(gold, predicted).f == 1
    assert metrics.per_label(metrics.labelled_spans, gold, predicted) == {
        "Loaded_Language": (1, 1, 1)
    }


def test_text_labels_compares_sets_of_techniques():
    doubt, slogan = Annotation(0, 1, "Doubt"), Annotation(0, 1, "Slogans")
    gold, predicted = [[doubt, doubt, slogan], []], [[Annotation(5, 9, "Doubt")], [doubt]]
    assert metrics.text_labels(gold, predicted) == (0.5, 0.5, 0.5)
    assert metrics.per_label(metrics.text_labels, gold, predicted) == {
        "Doubt": (0.5, 1, 2 / 3),
        "Slogans": (0, 0, 0),
    }
    assert metrics.text_labels_macro(gold, predicted).f == pytest.approx((18 + 2 / 3) / 20)


def test_inputs_must_be_parallel():
    with pytest.raises(ValueError, match="shorter"):
        metrics.span_overlap([[], []], [[]])
