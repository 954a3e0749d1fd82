"""Span annotations in the record format, one JSON object a line."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import srsly
from spacy.language import Language
from spacy.tokens import Doc

from ..metrics import Annotation
from .gold import make_doc
from .semeval import Meme


def read_examples(paths: Iterable[Path], nlp: Language) -> Iterator[Doc]:
    for path in paths:
        for number, record in enumerate(srsly.read_jsonl(path), start=1):
            spans = [Annotation(s["start"], s["end"], s["label"]) for s in record["spans"]]
            yield make_doc(Meme(f"{path.stem}-{number}", record["text"], spans), nlp, Counter())
