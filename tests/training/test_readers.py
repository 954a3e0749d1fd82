import random
from collections import Counter
from itertools import islice

import numpy as np
import spacy

from spacy_propaganda.corpora.gold import gold_annotations, read_docs, write_docs
from spacy_propaganda.pipeline.spancat import WORD_FEATURES_KEY
from spacy_propaganda.pipeline.tag_targets import TEACHER_TAGS
from spacy_propaganda.text.recurrence import word_features
from spacy_propaganda.training.excerpts import Source
from spacy_propaganda.training.readers import Excerpts, mix
from spacy_propaganda.training.teaching import choose_texts, teach


def marked(doc, key):
    return [(doc.text[a.start : a.end].strip(), a.label) for a in gold_annotations(doc, key)]


def test_excerpts_lose_no_word_fragment_or_context(sample_corpus):
    for doc in read_docs(sample_corpus / "ptc-train.spacy", spacy.blank("en").vocab):
        source = Source(doc)
        parts = [source.excerpt(*cut) for cut in source.cuts(25, 0.3, random.Random(0))]
        assert len(parts) > 1
        assert [
            t.text for eg in parts for t in eg.predicted if not t.is_space
        ] == source.layout.words
        for key in ("sc", "techniques"):
            assert sorted(m for eg in parts for m in marked(eg.reference, key)) == sorted(
                marked(doc, key)
            )
        features = np.concatenate([eg.predicted.user_data[WORD_FEATURES_KEY] for eg in parts])
        assert np.array_equal(features, word_features(source.layout))


def test_a_mix_gives_each_corpus_its_share_of_words(sample_corpus):
    corpora = [Excerpts(sample_corpus, "memes-train", 3), Excerpts(sample_corpus, "webis-train", 1)]
    words = Counter()
    for example in islice(mix(corpora)(spacy.blank("en")), 400):
        words["sc" in example.reference.spans] += len(example.predicted)
    assert 2.8 < words[True] / words[False] < 3.2


def test_soft_labels_reach_all_three_heads_of_a_student(tiny, tiny_path, sample_corpus, tmp_path):
    articles = read_docs(sample_corpus / "webis-train.spacy", tiny.vocab)
    write_docs(tmp_path / "taught.spacy", teach([tiny, tiny], choose_texts(articles, tiny, 10_000)))
    student = spacy.load(tiny_path)
    examples = list(next(Excerpts(tmp_path, "taught", 1).passes(student)))
    assert all(eg.reference.user_data[TEACHER_TAGS].shape[1] == 20 for eg in examples)
    losses = student.update(examples)
    assert min(losses.values()) > 0 and len(losses) == 4
