"""Records as spaCy Docs."""

from collections.abc import Iterable
from pathlib import Path
from typing import cast

import spacy
from spacy.tokens import DocBin, Span, SpanGroup

from ...text.tokenizer import create_tokenizer
from ..records import Record


def write_docbin(records: Iterable[Record], path: Path) -> None:
    tokenizer = create_tokenizer(spacy.blank("en"))
    docs = DocBin(attrs=["ORTH"], store_user_data=True)
    for record in records:
        doc = tokenizer(record["text"])
        spans = [
            doc.char_span(span["start"], span["end"], span["label"], alignment_mode="expand")
            for span in record["spans"]
        ]
        scores = [span["score"] for span in record["spans"]]
        doc.spans["sc"] = SpanGroup(
            doc, name="sc", spans=cast(list[Span], spans), attrs={"scores": scores}
        )
        if (credibility := record["credibility"]) is not None:
            doc.cats = {"CREDIBLE": credibility, "NON_CREDIBLE": 1 - credibility}
        doc.user_data.update(id=record["id"], english=record["english"], meta=record["meta"])
        docs.add(doc)
    docs.to_disk(path)
