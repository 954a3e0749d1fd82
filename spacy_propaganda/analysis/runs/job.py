"""One analysis of some inputs, from the first row to the finished file."""

import logging
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from ...errors import InputError
from ..inputs import Inputs
from ..records import Record, Text
from ..streaming import batches
from ..writing import choose_format
from .cluster import ClusterEngine, connect
from .journal import Journal
from .models import LocalEngine, Model
from .progress import run_with_progress

logger = logging.getLogger(__name__)


@dataclass
class Summary:
    texts: int = 0
    unreadable: int = 0  # each is logged as an error, with its file and line


@dataclass
class Job:
    inputs: Inputs
    model: Model = field(default_factory=Model)
    scheduler: str | None = None
    progress: bool = False
    summary: Summary = field(default_factory=Summary, init=False)

    def records(self) -> Generator[Record, None, None]:
        todo = self._batches()
        with self._engine() as engine:
            for records in run_with_progress(engine.run, todo, self.inputs, self.progress):
                yield from records

    def save(self, output: str | Path, format: str | None = None, force: bool = False) -> Summary:
        """Write a file that appears once it is complete, resuming any unfinished run.

        `force` replaces an existing file, and an unfinished run of other inputs or another model.
        """
        output = Path(output)
        format = choose_format(output, format)
        if output.exists() and not output.is_file():
            raise InputError(f"{output}: cannot be written (not a regular file).")
        journal = Journal(output, force)
        with journal.held():
            todo = self._batches()
            with self._engine() as engine:
                todo = journal.resume(todo, self.inputs.fingerprint(), engine.fingerprint())
                if journal.resumed:
                    logger.info("Resuming after %s texts.", f"{journal.resumed:,}")
                start = self.inputs.done if journal.resumed else 0
                for records in run_with_progress(
                    engine.run, todo, self.inputs, self.progress, start
                ):
                    journal.append(records)
            journal.finish(format)
        return self.summary

    def _batches(self) -> Iterator[list[Text]]:
        """Read the first batch now, so that a wrong column shows before the model loads."""
        self.summary = Summary()
        rest = batches(self._readable_texts())
        first = next(rest, None)
        if first is None:
            raise InputError("No text could be read.")
        return chain([first], rest)

    def _readable_texts(self) -> Iterator[Text]:
        for text in self.inputs.scan():
            if isinstance(text, InputError):
                self.summary.unreadable += 1
                logger.error("%s", text)
            else:
                self.summary.texts += 1
                yield text

    def _engine(self) -> AbstractContextManager[LocalEngine | ClusterEngine]:
        if self.scheduler:
            return connect(self.scheduler, self.model)
        return nullcontext(LocalEngine(self.model))
