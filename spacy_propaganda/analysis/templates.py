"""Filling in a template of PTC's technique classification task."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..corpora.files import read_file
from ..corpora.ptc import read_articles, read_labels
from ..errors import InputError
from ..metrics import Annotation
from .records import Text, check_length

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span


class Template(NamedTuple):
    articles: list[Text]
    fragments: dict[str, list[Annotation]]
    row_ids: list[str]  # an article's rows need not be adjacent


def read_template(articles: Path, template: Path) -> Template:
    texts: dict[str, str] = {}
    for article in read_articles(articles):
        if texts.setdefault(article.id, article.text) != article.text:
            raise InputError(f"{articles}: two different files are named article{article.id}.txt.")
    lines = read_file(template).text().splitlines()
    fragments = read_labels(template, texts)
    if not fragments:
        raise InputError(f"{template}: has no rows.")
    for key in fragments:
        where = articles / f"article{key}.txt"
        check_length(texts[key], where)
        if texts[key].isspace():
            raise InputError(f"{where}: blank, yet the template gives fragments in it.")
    row_ids = [line.split()[0].strip('"').removeprefix("article") for line in lines if line.strip()]
    return Template([Text(key, texts[key]) for key in fragments], fragments, row_ids)


def fill_template(template: Template, nlp: "Language") -> Iterator[tuple[str, Annotation]]:
    """Yield each row's article id and labelled fragment, with the template's order and offsets."""
    labelled = {}
    for article in template.articles:
        rows = template.fragments[article.id]
        doc = nlp.make_doc(article.text)
        doc.spans["fragments"] = [_tokens(doc, row) for row in rows]
        labels = [span.label_ for span in nlp(doc).spans["techniques"]]
        labelled[article.id] = iter(
            [row._replace(label=label) for row, label in zip(rows, labels, strict=True)]
        )
    return ((key, next(labelled[key])) for key in template.row_ids)


def _tokens(doc: "Doc", row: Annotation) -> "Span":
    # The space after a token touches no token; it is read as that token.
    span = doc.char_span(row.start, row.end, alignment_mode="expand") or doc.char_span(
        row.start - 1, row.end, alignment_mode="expand"
    )
    assert span is not None
    return span
