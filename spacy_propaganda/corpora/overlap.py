"""Keeping held-out text out of the data that a model learns from.

Texts are compared by their runs of eight words, ignoring letter case and punctuation.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from ..metrics import Annotation
from .texts import AnnotatedText

RUN_WORDS = 8
MAX_SHARE_OF_TEXT = 0.2
MAX_SHARE_OF_LINE = 0.5

Text = TypeVar("Text", bound=AnnotatedText)


class HeldOut:
    """An index of the texts that must not be learnt from."""

    def __init__(self, texts: Iterable[AnnotatedText]) -> None:
        self._sizes: list[int] = []
        self._owners: dict[str, list[int]] = defaultdict(list)
        for index, text in enumerate(texts):
            runs = _runs(text.text)
            self._sizes.append(len(runs))
            for run in runs:
                self._owners[run].append(index)

    def drop_texts(self, texts: Iterable[Text], report: Counter[str]) -> list[Text]:
        """Drop each text of which a fifth is held out, or that holds a fifth of a held-out one."""
        kept = []
        for text in texts:
            if self._overlaps(_runs(text.text)):
                report["texts dropped as held out"] += 1
            else:
                kept.append(text)
        return kept

    def cut_lines(self, texts: Iterable[Text], report: Counter[str]) -> list[Text]:
        """Cut out the longer lines that are mostly held out, keeping annotations on their words."""
        kept = []
        for text in texts:
            # From the end, so that the earlier lines' offsets stay valid.
            for line in reversed(list(re.finditer(r".+\n?", text.text))):
                is_long = len(_words(line[0])) >= RUN_WORDS
                if is_long and self._share(_runs(line[0])) >= MAX_SHARE_OF_LINE:
                    before, text = text, cut(text, *line.span())
                    lost = len(before.annotations or ()) - len(text.annotations or ())
                    report.update({"lines cut as held out": 1, "spans lost with those lines": lost})
            kept.append(text)
        return kept

    def _share(self, runs: set[str]) -> float:
        return sum(run in self._owners for run in runs) / len(runs)

    def _overlaps(self, runs: set[str]) -> bool:
        shared = Counter(owner for run in runs for owner in self._owners.get(run, ()))
        shares = [count / self._sizes[owner] for owner, count in shared.items()]
        return max([self._share(runs), *shares]) >= MAX_SHARE_OF_TEXT


def cut(text: Text, start: int, end: int) -> Text:
    """Remove a range of characters. Annotations shift, shrink or, if wholly inside it, vanish."""

    def shift(offset: int) -> int:
        return offset if offset <= start else max(start, offset - (end - start))

    annotations = text.annotations and [
        Annotation(shift(a.start), shift(a.end), a.label)
        for a in text.annotations
        if shift(a.start) < shift(a.end)
    ]
    return replace(text, text=text.text[:start] + text.text[end:], annotations=annotations)


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def _runs(text: str) -> set[str]:
    """A text too short for a run is one run itself, so it matches only its equals."""
    words = _words(text) or [text]
    return {" ".join(words[i : i + RUN_WORDS]) for i in range(max(1, len(words) - RUN_WORDS + 1))}
