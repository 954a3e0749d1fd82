"""Soft labels from one or more trained pipelines, for a student to learn from."""

import random
from collections.abc import Iterator, Sequence
from typing import cast

import numpy as np
import torch
from spacy.language import Language
from spacy.tokens import Doc, SpanGroup

from ..decoding import Decoder
from ..pipeline.fragments import TEACHER_FRAGMENTS, FragmentCategorizer
from ..pipeline.listening import clear_states
from ..pipeline.spancat import SpanCategorizer
from ..pipeline.tag_targets import TEACHER_TAGS
from ..text.layout import read_layout

_FRAGMENT_PEAK = 0.4
_POST_SHARE = 0.2


def as_posts(doc: Doc, nlp: Language, rng: random.Random) -> Iterator[Doc]:
    """Shorter sentences on their own, some in capitals: unlabelled posts are scarce."""
    layout, text = read_layout(doc), doc.text
    for start, end in layout.sentences:
        if 3 < end - start < 30:
            post = text[layout.starts[start] : layout.ends[end - 1]]
            yield nlp.make_doc(post.upper().rstrip(".") if rng.random() < 0.4 else post)


def choose_texts(docs: Sequence[Doc], nlp: Language, words: int) -> list[Doc]:
    """About `words` words, a fifth of them as posts. Only credibility gold is kept."""
    rng = random.Random(0)
    chosen: list[Doc] = []
    total = 0
    for gold in rng.sample(list(docs), len(docs)):
        doc = nlp.make_doc(gold.text)
        doc.cats = gold.cats
        own = [doc] if total < (1 - _POST_SHARE) * words else list(as_posts(doc, nlp, rng))
        chosen += [doc for doc in own if doc.text.strip()]
        total += sum(map(len, own))
        if total >= words:
            break
    return chosen


def teach(teachers: Sequence[Language], docs: Sequence[Doc]) -> Iterator[Doc]:
    """Add the teachers' mean probabilities: per word, and per fragment that they find."""
    taggers = [cast(SpanCategorizer, nlp.get_pipe("propaganda_spancat")) for nlp in teachers]
    namers = [cast(FragmentCategorizer, nlp.get_pipe("fragment_textcat")) for nlp in teachers]
    streams = [
        nlp.get_pipe("transformer").pipe(doc.copy() for doc in docs)  # type: ignore[attr-defined]
        for nlp in teachers
    ]
    for doc, *seen in zip(docs, *streams, strict=True):
        states = [tagger.states_of(own) for tagger, own in zip(taggers, seen, strict=True)]
        [layout] = states[0].layouts
        with torch.inference_mode():
            tags = np.mean(
                [t.probabilities(doc, s) for t, s in zip(taggers, states, strict=True)], axis=0
            )
            found = Decoder().candidates(
                tags, layout.words, layout.sentence_edges, taggers[0].labels
            )
            offsets = sorted(
                {
                    (int(layout.starts[c.start]), int(layout.ends[c.end - 1]))
                    for c in found
                    if c.peak >= _FRAGMENT_PEAK
                }
            )
            if offsets:
                votes = [
                    namer.logits([doc], [offsets], own).softmax(1).numpy()
                    for namer, own in zip(namers, states, strict=True)
                ]
                doc.user_data[TEACHER_FRAGMENTS] = np.mean(votes, axis=0).astype(np.float16)
                rows = [[start, end, ""] for start, end in offsets]
                doc.spans["techniques"] = SpanGroup(doc, attrs={"offsets": rows})
        doc.user_data[TEACHER_TAGS] = tags.astype(np.float16)
        for own in seen:
            clear_states(own)
        yield doc
