"""Gold Docs: what the corpus files hold, and how to read it back.

- `doc.user_data["id"]` names the text.
- `doc.spans["sc"]` exists only if the text was annotated for spans. Its `attrs` hold the "scheme"
  and the original "offsets", since snapping to tokens would change the scores.
- PTC has the same rows in `doc.spans["techniques"]`, with "offsets" parallel to the spans.
- Webis has `doc.cats`, and "outlet" and "orientation" in `doc.user_data`.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc, DocBin, Span, SpanGroup
from spacy.vocab import Vocab

from ..errors import InputError
from ..metrics import Annotation
from .files import read_file
from .semeval import Meme
from .texts import AnnotatedText
from .webis import NewsArticle


def make_doc(source: AnnotatedText, nlp: Language, report: Counter[str]) -> Doc:
    doc = nlp.make_doc(source.text)
    doc.user_data["id"] = source.id
    if isinstance(source, NewsArticle):
        doc.cats = {"CREDIBLE": float(source.credible), "NON_CREDIBLE": float(not source.credible)}
        doc.user_data.update(outlet=source.outlet, orientation=source.orientation)
    if source.annotations is None:
        return doc
    spans, placed = [], []
    for annotation in source.annotations:
        span = snap(doc, annotation)
        if span is None:
            report["blank spans dropped"] += 1
            continue
        report["spans moved to token edges"] += (span.start_char, span.end_char) != annotation[:2]
        spans.append(span)
        placed.append(annotation)
    if isinstance(source, Meme):
        _add_group(doc, "sc", spans, "semeval2021", source.annotations)
    else:
        _add_group(doc, "sc", spans, "ptc", source.annotations)
        _add_group(doc, "techniques", spans, "ptc", placed)
    return doc


def snap(doc: Doc, annotation: Annotation) -> Span | None:
    """Return the tokens that a range touches, less whitespace at the edges; None if all blank."""
    touched = doc.char_span(annotation.start, annotation.end, alignment_mode="expand")
    words = [token.i for token in touched or () if not token.is_space]
    return Span(doc, words[0], words[-1] + 1, annotation.label) if words else None


def gold_annotations(doc: Doc, key: str) -> list[Annotation]:
    """Return a group's original offsets if it has them, else its spans'; empty without a group."""
    if key not in doc.spans:
        return []
    group = doc.spans[key]
    if "offsets" in group.attrs:
        return [Annotation(*row) for row in group.attrs["offsets"]]
    return [Annotation(span.start_char, span.end_char, span.label_) for span in group]


def is_ptc(doc: Doc) -> bool:
    return "sc" in doc.spans and doc.spans["sc"].attrs.get("scheme") == "ptc"


def annotated_labels(doc: Doc, labels: Collection[str]) -> set[str]:
    """Those that the annotators looked for: all, unless `attrs["labels"]` names some."""
    if "sc" not in doc.spans:
        return set()
    return set(labels).intersection(doc.spans["sc"].attrs.get("labels", labels))


def read_docs(path: Path | str, vocab: Vocab) -> list[Doc]:
    data = read_file(Path(path)).data
    try:
        return list(DocBin(store_user_data=True).from_bytes(data).get_docs(vocab))
    except ValueError:
        raise InputError(f"{path}: not a .spacy file.") from None


def write_docs(path: Path, docs: Iterable[Doc]) -> None:
    DocBin(store_user_data=True, docs=docs).to_disk(path)


def _add_group(
    doc: Doc, key: str, spans: list[Span], scheme: str, annotations: list[Annotation]
) -> None:
    attrs = {"scheme": scheme, "offsets": [list(annotation) for annotation in annotations]}
    doc.spans[key] = SpanGroup(doc, name=key, spans=spans, attrs=attrs)
