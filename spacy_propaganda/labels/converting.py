"""Users' labelled files in, `own-{train,validation,test}.spacy` out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from hashlib import sha256
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..corpora.gold import make_doc, write_docs
from ..corpora.semeval import Meme
from ..corpora.texts import AnnotatedText
from ..errors import InputError
from ..techniques import TECHNIQUES
from ..text.tokenizer import blank_pipeline
from .reading import LabelReader, RatedText

SPLITS = ("train", "validation", "test")
_HELD_OUT = 0.15  # for validation, and again for test


def to_doc(source: AnnotatedText, nlp: Language, report: Counter[str]) -> Doc:
    doc = make_doc(Meme(source.id, source.text, source.annotations), nlp, report)
    if isinstance(source, RatedText):
        doc.cats = {"CREDIBLE": float(source.credible), "NON_CREDIBLE": float(not source.credible)}
    return doc


def split(texts: Iterable[AnnotatedText]) -> dict[str, list[AnnotatedText]]:
    """Copies of a text stay together. So do a source's texts, or the score would be for
    recognising the source."""
    groups: dict[str, dict[str, list[AnnotatedText]]] = defaultdict(lambda: defaultdict(list))
    for text in texts:
        if isinstance(text, RatedText):
            groups["sources"][text.source].append(text)
        else:
            groups["texts with span labels"][" ".join(text.text.casefold().split())].append(text)
    for source, own in groups.pop("sources", {}).items():
        credible = 2 * sum(isinstance(text, RatedText) and text.credible for text in own) > len(own)
        groups.setdefault("credible sources", {})
        groups.setdefault("non-credible sources", {})
        groups["credible sources" if credible else "non-credible sources"][source] = own
    splits: dict[str, list[AnnotatedText]] = {name: [] for name in SPLITS}
    for kind, by_key in groups.items():
        if len(by_key) < len(SPLITS):
            raise InputError(
                f"There are {len(by_key)} different {kind}. At least 3 are needed: to train, to "
                "validate and to test on."
            )
        keys = sorted(by_key, key=lambda key: sha256(key.encode(errors="replace")).digest())
        size = max(1, round(_HELD_OUT * len(keys)))
        parts = keys[2 * size :], keys[size : 2 * size], keys[:size]
        for name, part in zip(SPLITS, parts, strict=True):
            splits[name] += [text for key in part for text in by_key[key]]
    return splits


def convert_labels(
    paths: Sequence[Path], output: Path, *, all_techniques: bool = False, force: bool = False
) -> list[str]:
    """Write the three files, and return an account of what they hold.

    The texts count as annotated only for the techniques that occur in them, unless
    `all_techniques` says that the annotators looked for all 20.
    """
    targets = {name: output / f"own-{name}.spacy" for name in SPLITS}
    if not force and (taken := next(filter(Path.exists, targets.values()), None)):
        raise InputError(f"{taken} exists. Use --force to replace it.")
    reader = LabelReader()
    texts = list(reader.read(paths))
    counts = Counter(span.label for text in texts for span in text.annotations or ())
    annotated = sorted({*counts, *(TECHNIQUES if all_techniques else ())})
    if not annotated and not any(isinstance(text, RatedText) for text in texts):
        raise InputError(f"{', '.join(map(str, paths))}: there are no labels to learn from.")
    splits = split(texts)
    nlp = blank_pipeline()
    output.mkdir(parents=True, exist_ok=True)
    for name, members in splits.items():
        docs = [to_doc(text, nlp, reader.report) for text in members]
        for doc in docs:
            if "sc" in doc.spans:
                doc.spans["sc"].attrs["labels"] = annotated
        write_docs(targets[name], docs)
    account = [f"{targets[name]}: {len(members)} texts" for name, members in splits.items()]
    for label, count in counts.most_common():
        note = "" if label in TECHNIQUES else " (a new technique)"
        if note and (close := get_close_matches(label, TECHNIQUES, n=1, cutoff=0.7)):
            note = f' (a new technique, unless you meant "{close[0]}")'
        account.append(f"{label}: {count} spans{note}")
    return account + [f"{change}: {count}" for change, count in (+reader.report).items()]
