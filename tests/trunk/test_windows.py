import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from tokenizers import Tokenizer

from spacy_propaganda.text.layout import read_layout
from spacy_propaganda.text.tokenizer import create_tokenizer
from spacy_propaganda.trunk.windows import MIN_WINDOW, Windower

tokenize = create_tokenizer(spacy.blank("en"))
PARTS = [
    "the",
    "Trump",
    "Joe",
    "far left",
    " ",
    " ",
    ". ",
    "\n\n",
    "[SEP]",
    "xq" * 90,
    "\u200b",
    "İ",
]


@pytest.fixture(scope="module")
def vocabulary(tiny_checkpoint):
    return (tiny_checkpoint / "tokenizer.json").read_text("utf8")


def cut(vocabulary, text, size=96):
    layout = read_layout(tokenize(text))
    return layout, Windower(vocabulary, size, True, True)(layout)


@given(
    st.lists(st.one_of(st.sampled_from(PARTS), st.text(max_size=5)), max_size=120).map("".join),
    st.integers(MIN_WINDOW, 100),
)
def test_every_word_has_a_piece_in_a_window_that_fits(vocabulary, text, size):
    layout, windows = cut(vocabulary, text, size)
    assert sum(len(window.rows) for window in windows) == len(layout)
    for pieces, rows in windows:
        assert len(pieces) <= size
        assert rows.min() > 0 and rows.max() < len(pieces) - 1
        assert {2, 3}.isdisjoint(pieces[1:-1].tolist())  # [CLS] and [SEP]


def test_a_word_is_read_from_its_first_piece(vocabulary):
    _, [window] = cut(vocabulary, "THE XQ, THE END")
    names = map(Tokenizer.from_str(vocabulary).id_to_token, window.pieces[window.rows])
    assert list(names)[:4] == ["the", "x", ",", "the"]


def test_windows_hold_whole_sentences(vocabulary):
    _, windows = cut(vocabulary, "the the the the the the the the the. " * 5, size=33)
    assert [len(window.rows) for window in windows] == [30, 20]
