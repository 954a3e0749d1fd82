"""Which texts train, which choose settings, and which are only reported on."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..errors import InputError
from .giveaways import clean_news
from .overlap import HeldOut
from .ptc import read_split
from .semeval import read_memes
from .texts import AnnotatedText
from .webis import read_news

VALIDATION_PERCENT = 15
# By outlet, one of each orientation: on random articles a model only learns to spot outlets.
WEBIS_OUTLETS = {
    "train": ("politico", "addicting-info", "right-wing-news"),
    "validation": ("abc", "the-other-98", "eagle-rising"),
    "test": ("cnn", "occupy-democrats", "freedom-daily"),
}

Texts = Sequence[AnnotatedText]


@dataclass
class Corpus:
    """`report` counts what preparing the splits moved or dropped."""

    splits: dict[str, Texts]
    remove_held_out: Callable[[HeldOut, Texts, Counter[str]], Texts] = HeldOut.drop_texts
    report: Counter[str] = field(default_factory=Counter)


def load_corpora(downloads: Path) -> dict[str, Corpus]:
    """Read and split every corpus, so that no split holds the text of a later one in any of them.

    The PTC test articles are held out even without their gold, so everyone trains on the same data.
    """
    corpora = {
        "memes": _load_memes(downloads / "semeval2021"),
        "ptc": _load_ptc(downloads / "ptc"),
        "webis": _load_webis(downloads / "webis"),
    }
    for split, later in (("train", ("validation", "test")), ("validation", ("test",))):
        held_out = HeldOut(
            text for corpus in corpora.values() for name in later for text in corpus.splits[name]
        )
        for corpus in corpora.values():
            texts = corpus.splits[split]
            corpus.splits[split] = corpus.remove_held_out(held_out, texts, corpus.report)
    return corpora


def is_validation(text_id: str) -> bool:
    return int(hashlib.sha256(text_id.encode()).hexdigest(), 16) % 100 < VALIDATION_PERCENT


def _set_aside(texts: Texts) -> tuple[Texts, Texts]:
    train = [text for text in texts if not is_validation(text.id)]
    return train, [text for text in texts if is_validation(text.id)]


def _load_memes(folder: Path) -> Corpus:
    training, dev, test = (
        read_memes(folder / f"{name}_set_task2.txt") for name in ("training", "dev", "test")
    )
    train, validation = _set_aside(training)
    return Corpus({"train": train, "validation": [*dev, *validation], "dev": dev, "test": test})


def _load_ptc(folder: Path) -> Corpus:
    source = min(folder.glob("*.tgz"), default=folder)
    training = read_split(source, "train")
    if training[0].annotations is None:
        raise InputError(f"{source}: holds no train-task2-TC.labels or train-task-flc-tc.labels.")
    train, validation = _set_aside(training)
    gold = folder / "dev-task-flc-tc.labels"
    test = read_split(source, "dev", gold if gold.exists() else None)
    return Corpus({"train": train, "validation": validation, "test": test}, HeldOut.cut_lines)


def _load_webis(folder: Path) -> Corpus:
    corpus, archive = Corpus({}), folder / "articles.zip"
    articles = clean_news(read_news(archive if archive.exists() else folder), corpus.report)
    for split, outlets in WEBIS_OUTLETS.items():
        corpus.splits[split] = [article for article in articles if article.outlet in outlets]
    return corpus
