"""Which pipeline to run, and running it in this process."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import spacy_propaganda

from ...errors import InputError
from ..inputs import hash_file
from ..records import Record, Text
from ..streaming import analyze_batch

if TYPE_CHECKING:
    from spacy.language import Language


@dataclass(frozen=True)
class Model:
    """The arguments of `spacy_propaganda.load`. Unlike a pipeline, they are cheap to send."""

    name: str | Path = "trf"
    threshold: float | None = None
    thresholds: Mapping[str, float] | None = None
    threads: int | None = None
    device: str | None = None

    def load(self, component: str = "propaganda_spancat") -> "Language":
        settings = {key: value for key, value in vars(self).items() if key != "name"}
        try:
            nlp = spacy_propaganda.load(self.name, **settings)
        except ValueError as error:
            raise InputError(" ".join(str(error).split())) from None
        if component not in nlp.pipe_names:
            raise InputError(f'{self.name}: this pipeline has no "{component}" component.')
        return nlp


class LocalEngine:
    def __init__(self, model: Model) -> None:
        self._model, self._nlp = model, model.load()

    def fingerprint(self) -> str:
        """Of the pipeline's files and thresholds, not of its name or where it runs."""
        thresholds = self._model.threshold, sorted((self._model.thresholds or {}).items())
        digest = hashlib.sha256(ascii(thresholds).encode())
        for path in sorted(self._nlp.path.rglob("*")) if self._nlp.path else ():
            if path.is_file() and not path.name.startswith("."):
                digest.update(hash_file(path))
        return digest.hexdigest()

    def run(self, batches: Iterable[list[Text]]) -> Iterator[list[Record]]:
        return (analyze_batch(batch, self._nlp) for batch in batches)
