import re
from threading import Event

import pytest
import spacy
from spacy.language import Language
from spacy.tokens import SpanGroup

from spacy_propaganda.techniques import TECHNIQUES

PHRASES = {
    "vermin": ("Name calling/Labeling", 0.9),
    "treasonous": ("Loaded Language", 0.6),
    "treasonous vermin": ("Smears", 0.45),
}


@Language.factory("phrase_spancat")
class PhraseSpancat:
    """Marks known phrases, notes its batches, and waits for as long as `may_go` is cleared."""

    labels = TECHNIQUES

    def __init__(self, nlp, name):
        self.batches, self.busy, self.may_go = [], Event(), Event()
        self.may_go.set()

    def threshold_for(self, label):
        return 0.29

    def __call__(self, doc):
        if doc.text == "crash":
            raise RuntimeError("the model failed")
        found = [(m, *PHRASES[p]) for p in PHRASES for m in re.finditer(p, doc.text)]
        spans = [doc.char_span(*match.span(), label) for match, label, _ in found]
        doc.spans["sc"] = SpanGroup(doc, spans=spans, attrs={"scores": [f[2] for f in found]})
        doc.cats["CREDIBLE"] = 0.25
        return doc

    def pipe(self, docs, batch_size):
        docs = list(docs)
        self.batches.append([doc.text for doc in docs])
        self.busy.set()
        assert self.may_go.wait(20)
        return map(self, docs)


@pytest.fixture(scope="session")
def scripted():
    nlp = spacy.blank("en", config={"nlp.tokenizer.@tokenizers": "spacy_propaganda.Tokenizer.v1"})
    nlp.add_pipe("phrase_spancat", "propaganda_spancat")
    return nlp
