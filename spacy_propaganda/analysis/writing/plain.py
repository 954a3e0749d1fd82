"""Records as files for programs: JSON lines, and the shared tasks' submissions."""

import json
from collections.abc import Iterable, Iterator
from typing import TextIO

from ...corpora import ptc, semeval
from ...corpora.texts import AnnotatedText
from ...metrics import Annotation
from ..records import Record


def write_jsonl(records: Iterable[Record], stream: TextIO) -> None:
    for record in records:
        print(json.dumps(record), file=stream, flush=True)


def write_semeval_labels(records: Iterable[Record], stream: TextIO) -> None:
    semeval.write_techniques(stream, _annotated(records))


def write_semeval_spans(records: Iterable[Record], stream: TextIO) -> None:
    semeval.write_spans(stream, _annotated(records))


def write_ptc_spans(records: Iterable[Record], stream: TextIO) -> None:
    for record in records:
        ptc.write_spans(stream, {record["id"]: _annotations(record)})


def write_ptc_labelled_spans(records: Iterable[Record], stream: TextIO) -> None:
    for record in records:
        ptc.write_labelled_spans(stream, {record["id"]: _annotations(record)})


def _annotated(records: Iterable[Record]) -> Iterator[AnnotatedText]:
    return (AnnotatedText(r["id"], r["text"], _annotations(r)) for r in records)


def _annotations(record: Record) -> list[Annotation]:
    return [Annotation(span["start"], span["end"], span["label"]) for span in record["spans"]]
