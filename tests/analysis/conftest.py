import pytest
import spacy
from spacy.tokens import Span, SpanGroup


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@spacy.Language.component("mark_liars")
def mark_liars(doc):
    spans = [Span(doc, token.i, token.i + 1, "Smears") for token in doc if token.text == "liars"]
    doc.spans["sc"] = SpanGroup(doc, spans=spans, attrs={"scores": [0.75] * len(spans)})
    doc.cats = {"CREDIBLE": 0.25}
    return doc


@pytest.fixture(scope="session")
def marker():
    """A pipeline whose results are known: it marks the word "liars"."""
    nlp = spacy.blank("xx")
    nlp.add_pipe("mark_liars", name="propaganda_spancat")
    return nlp
