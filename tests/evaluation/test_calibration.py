import numpy as np
import pytest
import spacy

from spacy_propaganda.decoding import Decoder
from spacy_propaganda.evaluation.calibration import calibration_error, is_hit, reliability
from spacy_propaganda.metrics import Annotation
from spacy_propaganda.text.layout import read_layout
from spacy_propaganda.training.fitting import Tagged, Trial


def test_calibration_error_weighs_bins_by_their_spans():
    bins = reliability([0.35, 0.35, 0.35, 1.0], [1, 0, 0, 0])
    assert calibration_error(bins) == pytest.approx((3 * (0.35 - 1 / 3) + 1) / 4)


def test_a_hit_overlaps_gold_of_its_technique():
    gold = [Annotation(5, 9, "Loaded_Language")]
    assert is_hit(Annotation(8, 20, "Loaded Language"), gold, ptc=True) is True
    assert is_hit(Annotation(9, 20, "Loaded Language"), gold, ptc=True) is False
    assert is_hit(Annotation(5, 9, "Doubt"), gold, ptc=True) is False
    assert is_hit(Annotation(5, 9, "Smears"), gold, ptc=True) is None


def test_fitting_corrects_an_overconfident_tagger():
    rng = np.random.default_rng(0)
    layout = read_layout(spacy.blank("en")("word"))
    peaks = rng.uniform(0.05, 0.95, 2000)
    hits = rng.random(2000) < peaks / 2
    texts = [
        Tagged(
            "memes", layout, np.float32([[peak]]), [Annotation(0, 4, "Doubt")] * int(hit), {"Doubt"}
        )
        for peak, hit in zip(peaks, hits, strict=True)
    ]
    scores = np.ravel(Trial(Decoder(), texts, ["Doubt"]).scores)
    assert calibration_error(reliability(peaks, hits)) > 0.2
    assert calibration_error(reliability(scores, hits)) < 0.03
