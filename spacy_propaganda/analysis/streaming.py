"""Running a pipeline over any number of texts in flat memory."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from functools import cache
from numbers import Number
from typing import TYPE_CHECKING

from .. import load
from ..errors import InputError
from .records import Record, Text, check_length, make_record

if TYPE_CHECKING:
    from spacy.language import Language

BATCH_TEXTS = 256
BATCH_CHARACTERS = 200_000
# Inside a memory zone the tokenizer caches nothing, so the first words are met outside one.
WARM_VOCABULARY = 10_000


def analyze(
    texts: str | Iterable[str | Text | None], nlp: "Language | None" = None
) -> Iterator[Record]:
    """Yield one record per text, in order. A plain string's id is its position, from "1".

    A missing value counts as a blank text, so that records line up with a table's rows.
    """
    # Iterating over these would give keys, column names or numbers.
    if isinstance(texts, Mapping | bytes) or hasattr(type(texts), "columns"):
        raise InputError(
            f'Give texts, such as a list or table["text"], not a {type(texts).__name__}.'
        )
    nlp = _default_pipeline() if nlp is None else nlp
    values = enumerate([texts] if isinstance(texts, str) else texts, start=1)
    sources = (_as_text(str(position), value) for position, value in values)
    return (record for batch in batches(sources) for record in analyze_batch(batch, nlp))


def analyze_batch(batch: Sequence[Text], nlp: "Language") -> list[Record]:
    for source in batch:
        check_length(source.text, f"text {source.id}", nlp.max_length)
    # Nothing is yielded inside the zone, or it would free the caller's own Docs too.
    with nlp.memory_zone() if len(nlp.vocab) >= WARM_VOCABULARY else nullcontext():
        docs = nlp.pipe(source.text for source in batch)
        return [make_record(source, doc) for source, doc in zip(batch, docs, strict=True)]


def batches(sources: Iterable[Text]) -> Iterator[list[Text]]:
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


@cache
def _default_pipeline() -> "Language":
    return load()


def _as_text(position: str, value: object) -> Text:
    if isinstance(value, Text):
        return value
    if value is None or type(value).__name__ in ("NAType", "NaTType"):  # pandas is optional
        return Text(position, "")
    if isinstance(value, str | Number):
        return Text(position, str(value) if value == value else "")  # NaN differs from itself
    raise InputError(f"text {position}: expected a string, not a {type(value).__name__}.")
