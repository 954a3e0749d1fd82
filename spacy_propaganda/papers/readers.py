"""The papers' training sets: memes, single sentences or single fragments, and their epochs."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.training import Example

from ..corpora.gold import gold_annotations, read_docs
from ..training.excerpts import Source
from ..training.readers import Reader


def _read(folder: Path, names: Sequence[str], nlp: Language) -> list[Doc]:
    return [doc for name in names for doc in read_docs(folder / f"{name}.spacy", nlp.vocab)]


def _sentences(docs: Sequence[Doc]) -> list[tuple[Source, tuple[int, int]]]:
    """Sentences that one gold fragment joins stay together."""
    return [(s, cut) for s in map(Source, docs) for cut in s.cuts(0, 1.0, random.Random(0))]


def memes(folder: Path) -> Reader:
    """The task's own training set, part of which the shipped model keeps for validation."""

    def read(nlp: Language) -> Iterator[Example]:
        dev = {doc.text for doc in _read(folder, ["memes-dev"], nlp)}
        for doc in _read(folder, ["memes-train", "memes-validation"], nlp):
            if doc.text not in dev:
                yield Example(nlp.make_doc(doc.text), doc)

    return read


def ptc_sentences(folder: Path) -> Reader:
    """Only annotated ones, and without "sc": the multi-label layer does not learn from them."""

    def read(nlp: Language) -> Iterator[Example]:
        for source, cut in _sentences(_read(folder, ["ptc-train", "ptc-validation"], nlp)):
            if source.has_span(*cut):
                example = source.excerpt(*cut)
                del example.reference.spans["sc"]
                yield example

    return read


def credibility_sentences(folder: Path, size: int, balanced: bool) -> Reader:
    """A random sample of at most `size`; if balanced, with as many of one class as of the other."""

    def read(nlp: Language) -> Iterator[Example]:
        found = _sentences(_read(folder, ["webis-train", "webis-validation"], nlp))
        random.shuffle(found)  # spaCy seeds the global generator
        if balanced:
            sides = [[s for s in found if s[0].doc.cats["CREDIBLE"] == side] for side in (0, 1)]
            found = [sentence for pair in zip(*sides, strict=False) for sentence in pair]
        return (source.excerpt(*cut) for source, cut in found[:size])

    return read


def epochs(main: Reader, auxiliary: Reader | None, parts: int, per_batch: int) -> Reader:
    """Without end: `per_batch` examples of the main task, then as many of the auxiliary one.

    An epoch covers the main set and the next of the auxiliary set's `parts`. Whichever is the
    shorter starts over, so that every batch is full.
    """

    def read(nlp: Language) -> Iterator[Example]:
        own = list(main(nlp))
        others = list(auxiliary(nlp)) if auxiliary else []
        if not own or (auxiliary and not others):
            raise ValueError("A corpus has no text to train on.")
        random.shuffle(others)
        for part in cycle(range(min(parts, len(others)) or 1)):
            tasks = [random.sample(t, len(t)) for t in (own, others[part::parts]) if t]
            streams = list(map(cycle, tasks))
            for _ in range(0, max(map(len, tasks)), per_batch):
                for stream in streams:
                    yield from islice(stream, per_batch)

    return read


def fragments(folder: Path, folds: int, fold: int, held_out: bool, per_class: int | None) -> Reader:
    """PTC's training fragments, each a text of its own.

    Articles are dealt into `folds`, and `fold` is held out; with one fold, nothing is. With
    `per_class`, each class is drawn to that size, with replacement.
    """
    if not 0 <= fold < folds:
        raise ValueError(f"With {folds} folds, fold must be from 0 to {folds - 1}, not {fold}.")

    def read(nlp: Language) -> Iterator[Example]:
        by_class = defaultdict(list)
        for number, doc in enumerate(_read(folder, ["ptc-train", "ptc-validation"], nlp)):
            if (folds > 1 and number % folds == fold) == held_out:
                text = doc.text
                for start, end, label in gold_annotations(doc, "techniques"):
                    by_class[label].append(text[start:end])
        for label, texts in by_class.items():
            for text in random.choices(texts, k=per_class) if per_class else texts:
                reference = nlp.make_doc(text)
                reference.spans["techniques"] = [Span(reference, 0, len(reference), label)]
                yield Example(nlp.make_doc(text), reference)

    return read
