"""Running a pipeline over any number of texts in flat memory."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from typing import TYPE_CHECKING

from .. import load
from .records import Record, Text, check_length, make_record

if TYPE_CHECKING:
    from spacy.language import Language

BATCH_TEXTS = 256
BATCH_CHARACTERS = 200_000
# Inside a memory zone the tokenizer caches nothing, so the first words are met outside one.
WARM_VOCABULARY = 10_000


def analyze(texts: str | Iterable[str | Text], nlp: "Language | None" = None) -> Iterator[Record]:
    """Yield one record per text, in order. A plain string's id is its position, from "1"."""
    nlp = load() if nlp is None else nlp
    sources = (
        Text(str(position), text) if isinstance(text, str) else text
        for position, text in enumerate([texts] if isinstance(texts, str) else texts, start=1)
    )
    for batch in _batches(sources):
        for source in batch:
            check_length(source.text, f"text {source.id}", nlp.max_length)
        # Nothing is yielded inside the zone, or it would free the caller's own Docs too.
        with nlp.memory_zone() if len(nlp.vocab) >= WARM_VOCABULARY else nullcontext():
            docs = nlp.pipe(source.text for source in batch)
            records = [make_record(source, doc) for source, doc in zip(batch, docs, strict=True)]
        yield from records


def _batches(sources: Iterable[Text]) -> Iterator[list[Text]]:
    batch: list[Text] = []
    characters = 0
    for source in sources:
        batch.append(source)
        characters += len(source.text)
        if len(batch) >= BATCH_TEXTS or characters >= BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch
