import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_propaganda.text.identities import blind
from spacy_propaganda.text.layout import read_layout
from spacy_propaganda.text.recurrence import fragment_features, word_features
from spacy_propaganda.text.tokenizer import create_tokenizer

STOCK = spacy.blank("en")
tokenize = create_tokenizer(STOCK)
TEXTS = st.lists(
    st.one_of(
        st.text(max_size=8), st.sampled_from([" ", "\n\n", "\r\n", ". ", "!" * 250, "é" * 210])
    )
).map("".join)


def sentences(text):
    layout = read_layout(tokenize(text))
    return [text[layout.starts[a] : layout.ends[b - 1]] for a, b in layout.sentences]


@given(TEXTS)
def test_words_and_sentences_cover_the_text(text):
    doc = tokenize(text)
    layout = read_layout(doc)
    assert doc.text == text
    assert layout.words == [token.text for token in doc if not token.is_space]
    assert layout.words == [text[a:b] for a, b in zip(layout.starts, layout.ends, strict=True)]
    assert [i for a, b in layout.sentences for i in range(a, b)] == list(range(len(layout)))


@pytest.mark.parametrize(
    "expected, joint",
    [
        (["Mr. Ode left the U.S. today.", '"Why?"', "Nobody knows!"], " "),
        (["A title", "A wrapped\nline."], "\n\n"),
        (["A title", "A wrapped\r\nline."], "\r\n\r\n"),
    ],
)
def test_sentences(expected, joint):
    assert sentences(joint.join(expected)) == expected


def test_ordinary_text_is_tokenized_as_stock_spacy_does():
    text = "Don't e-mail Dr. Ode (see https://example.org/a?b=1)... OK?"
    assert [t.text for t in tokenize(text)] == [t.text for t in STOCK(text)]


def test_a_long_run_is_split_without_the_quadratic_tokenizer():
    doc = tokenize("!" * 100_000 + "traitors,all of them")
    assert len(doc) == 100_000 // 32 + 5
    assert [token.text for token in doc[-5:]] == ["traitors", ",", "all", "of", "them"]


def hidden(text, in_capitals=False):
    return " ".join(filter(None, blind([t.text for t in tokenize(text)], in_capitals=in_capitals)))


@pytest.mark.parametrize(
    "one, other",
    [
        ("Democrats lie", "Republicans lie"),
        ("Donald Trump lies", "Bernie Sanders lies"),
        ("the left-wing press", "the conservative press"),
        ("Muslims pray", "Jews pray"),
        ("South Korea is strong", "Chile is strong"),
    ],
)
def test_sides_look_alike(one, other):
    assert hidden(one) == hidden(other)


def test_ordinary_words_are_not_hidden():
    assert hidden("trump the turkey with polish") == "trump the turkey with polish"
    assert hidden("JOIN US", in_capitals=True) == "JOIN US"


def test_recurrence_is_counted():
    layout = read_layout(tokenize("Fake news wins. Cats sleep. Fake news loses. FAKE NEWS!"))
    features = word_features(layout)
    assert features[7, :2].tolist() == pytest.approx([0.693, 0.693], abs=1e-3)
    assert not features[4, :7].any()
    repeated, single, _ = fragment_features(layout, [(0, 2), (4, 6), (7, 9)])
    assert (repeated[12], single[12]) == (1, 0)
