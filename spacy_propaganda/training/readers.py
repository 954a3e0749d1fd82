"""Corpus readers for `spacy train`."""

import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from spacy.language import Language
from spacy.training import Example

from ..corpora.gold import read_docs
from .excerpts import Source

Reader = Callable[[Language], Iterator[Example]]


@dataclass
class Excerpts:
    """One corpus of a mix."""

    folder: Path
    name: str
    share: float  # of the words trained on
    max_words: int = 76  # about one window
    alone: float = 0.3  # the share of excerpts that are a single sentence
    keep_clean: float = 1.0  # the share of excerpts without a span that a pass keeps

    def passes(self, nlp: Language) -> Iterator[Iterator[Example]]:
        """Shuffled passes over the corpus, without end, each cut afresh."""
        path = self.folder / f"{self.name}.spacy"
        sources = [Source(doc) for doc in read_docs(path, nlp.vocab) if doc.text.strip()]
        rng = random.Random(random.random())  # spaCy seeds the global generator
        while True:
            cuts = [
                (source, cut)
                for source in sources
                for cut in source.cuts(self.max_words, self.alone, rng)
                if source.has_span(*cut) or rng.random() < self.keep_clean
            ]
            if not cuts:
                raise ValueError(f"{path} has no text to train on.")
            rng.shuffle(cuts)
            yield (source.excerpt(*cut) for source, cut in cuts)


def mix(corpora: Sequence[Excerpts]) -> Reader:
    """An endless stream in which each corpus has its share of the words, evenly spread."""
    corpora = [corpus for corpus in corpora if corpus.share > 0]

    def read(nlp: Language) -> Iterator[Example]:
        streams = [chain.from_iterable(corpus.passes(nlp)) for corpus in corpora]
        progress = [0.0] * len(corpora)
        while True:
            behind = progress.index(min(progress))
            example = next(streams[behind])
            progress[behind] += len(example.predicted) / corpora[behind].share
            yield example

    return read


def whole_documents(paths: Sequence[Path], limit: int | None) -> Reader:
    """Evaluation texts: at most `limit` of each file, evenly spaced."""

    def read(nlp: Language) -> Iterator[Example]:
        for path in paths:
            docs = read_docs(path, nlp.vocab)
            for doc in docs[:: -(-len(docs) // limit) if limit and docs else 1]:
                yield Example(nlp.make_doc(doc.text), doc)

    return read
