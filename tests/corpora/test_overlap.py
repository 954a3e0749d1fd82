from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_propaganda.corpora.overlap import HeldOut, cut
from spacy_propaganda.corpora.texts import AnnotatedText
from spacy_propaganda.metrics import Annotation

LINE = "The quick brown fox jumps over the lazy dog.\n"
FILLER = " ".join(f"word{i}" for i in range(100))
ALPHABET = "abcdefghijkl"
ranges = st.lists(st.integers(0, len(ALPHABET)), min_size=2, max_size=2, unique=True).map(sorted)


def kept(held_out, *texts):
    index = HeldOut([AnnotatedText("held", held_out)])
    return [t.text for t in index.drop_texts([AnnotatedText("", t) for t in texts], Counter())]


def test_short_texts_match_only_their_equals():
    assert kept("Vote now!", "VOTE\nNOW", "Vote now or never", "") == ["Vote now or never", ""]


def test_a_text_goes_if_it_holds_or_is_part_of_a_held_out_one():
    assert kept(LINE, LINE + FILLER, FILLER) == [FILLER]
    assert kept(LINE + FILLER, LINE) == []


def test_a_shared_quotation_is_not_enough():
    other = LINE + FILLER.replace("word", "term")
    assert kept(LINE + FILLER, other) == [other]


def test_shared_long_lines_are_cut_and_offsets_follow():
    text = f"Title\n{LINE}Bad words\n{LINE}"
    spans = [Annotation(text.index(w), text.index(w) + 3, "Doubt") for w in ("fox", "Bad")]
    held_out, report = HeldOut([AnnotatedText("2", LINE), AnnotatedText("3", "Title")]), Counter()
    assert held_out.cut_lines([AnnotatedText("1", text, spans)], report) == [
        AnnotatedText("1", "Title\nBad words\n", [Annotation(6, 9, "Doubt")])
    ]
    assert report == {"lines cut as held out": 2, "spans lost with those lines": 1}


@settings(derandomize=True, deadline=None)
@given(ranges, ranges)
def test_an_annotation_keeps_exactly_its_surviving_characters(span, removed):
    result = cut(AnnotatedText("1", ALPHABET, [Annotation(*span, "Doubt")]), *removed)
    survivors = "".join(ALPHABET[i] for i in range(*span) if i not in range(*removed))
    found = [result.text[start:end] for start, end, _ in result.annotations]
    assert found == ([survivors] if survivors else [])
