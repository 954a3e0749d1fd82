from collections import Counter

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_propaganda.corpora.gold import gold_annotations, make_doc, read_docs, snap, write_docs
from spacy_propaganda.corpora.semeval import Meme
from spacy_propaganda.corpora.texts import AnnotatedText
from spacy_propaganda.errors import InputError
from spacy_propaganda.metrics import Annotation

NLP = spacy.blank("en")


@settings(derandomize=True, deadline=None)
@given(st.text("ab .\n\xa0🐌", min_size=1, max_size=15), st.data())
def test_snapping_gives_the_words_that_a_range_touches(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    doc = NLP.make_doc(text)
    touched = [t for t in doc if not t.is_space and t.idx < end and start < t.idx + len(t)]
    span = snap(doc, Annotation(start, end, "Doubt"))
    assert ((span[0], span[-1]) if span else ()) == (*touched[:1], *touched[-1:])


def test_original_offsets_and_row_order_survive_saving(tmp_path):
    rows = [Annotation(6, 9, "Doubt"), Annotation(4, 5, "Doubt"), Annotation(0, 5, "Slogans")]
    report, path = Counter(), tmp_path / "gold.spacy"
    write_docs(path, [make_doc(AnnotatedText("7", "Vile\nliars", rows), NLP, report)])
    [doc] = read_docs(path, NLP.vocab)
    assert (doc.user_data["id"], doc.spans["sc"].attrs["scheme"]) == ("7", "ptc")
    assert [span.text for span in doc.spans["techniques"]] == ["liars", "Vile"]
    assert gold_annotations(doc, "techniques") == [rows[0], rows[2]]
    assert gold_annotations(doc, "sc") == rows
    assert report == {"spans moved to token edges": 2, "blank spans dropped": 1}


def test_an_annotated_negative_differs_from_an_unannotated_text():
    assert list(make_doc(Meme("1", "Hello", []), NLP, Counter()).spans) == ["sc"]
    assert list(make_doc(Meme("1", "Hello"), NLP, Counter()).spans) == []


def test_other_docs_are_scored_on_their_spans():
    doc = NLP.make_doc("Vile liars")
    assert gold_annotations(doc, "sc") == []
    doc.spans["sc"] = [doc.char_span(5, 10, "Smears")]
    assert gold_annotations(doc, "sc") == [Annotation(5, 10, "Smears")]


def test_a_file_of_another_kind_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("Hello")
    with pytest.raises(InputError, match="notes.txt: not a .spacy file"):
        read_docs(tmp_path / "notes.txt", NLP.vocab)
