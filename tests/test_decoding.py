from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_propaganda.decoding import Decoder, Growth

LABELS = ["Loaded Language", "Smears"]
SHARES = st.floats(0.05, 1.01)
GROWTH = st.builds(Growth, SHARES, SHARES, SHARES)


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["word", "word", ",", '"']), st.booleans(), *[st.floats(0, 1)] * 2
        ),
        min_size=1,
        max_size=40,
    ),
    GROWTH,
    GROWTH,
)
def test_spans_of_one_technique_never_overlap(rows, phrases, clauses):
    words = [row[0] for row in rows]
    edges = [0, *(i for i, row in enumerate(rows) if i and row[1]), len(rows)]
    probabilities = np.array([row[2:] for row in rows], np.float32)
    decoder = Decoder(phrases=phrases, clauses=clauses)
    found = decoder.candidates(probabilities, words, edges, LABELS)
    for column in (0, 1):
        own = [c for c in found if c.column == column]
        assert all(a.end <= b.start for a, b in pairwise(own))
    assert all(words[c.start] == words[c.end - 1] == "word" for c in found)
    scores = decoder.scores(
        decoder.evidence(found, probabilities, words, edges, LABELS),
        [LABELS[c.column] for c in found],
    )
    assert np.allclose(scores, [c.peak for c in found], atol=2e-4)


def test_a_phrase_grows_from_its_peak_and_a_clause_takes_its_sentence():
    words = ["They", "are", "vile", "vermin", ".", "Go", "home", "."]
    probabilities = np.array(
        [[0, 0.1, 0.6, 0.9, 0, 0, 0, 0], [0.1, 0.7, 0.8, 0.7, 0.6, 0.02, 0, 0]], np.float32
    ).T
    found = Decoder().candidates(probabilities, words, [0, 5, 8], LABELS)
    assert [c[:3] for c in found] == [(0, 4, 1), (2, 4, 0)]
