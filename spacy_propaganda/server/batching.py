"""One thread runs the model, on all the requests that have queued up meanwhile."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from itertools import islice
from queue import Empty, Queue
from threading import Event, Thread
from typing import TYPE_CHECKING, NamedTuple

from ..analysis import Record, Text, analyze
from ..analysis.streaming import BATCH_CHARACTERS

if TYPE_CHECKING:
    from spacy.language import Language

_STOP_CHECK_SECONDS = 0.1
_LINGER_SECONDS = 0.002  # clients that were answered together come back together


class _Job(NamedTuple):
    texts: list[Text]
    result: Future[list[Record]]


class Batcher:
    def __init__(self, nlp: "Language", queue_size: int) -> None:
        self._nlp = nlp
        self._queue: Queue[_Job] = Queue(queue_size)

    @property
    def waiting(self) -> int:
        return self._queue.qsize()

    def submit(self, texts: list[Text]) -> Future[list[Record]]:
        """Raise `queue.Full` when overloaded. A job that is cancelled in time is skipped."""
        job = _Job(texts, Future())
        self._queue.put_nowait(job)
        return job.result

    @contextmanager
    def running(self) -> Iterator[None]:
        stop = Event()
        thread = Thread(target=self._work, args=(stop,), name="model", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    def _work(self, stop: Event) -> None:
        while not stop.is_set():
            if jobs := self._next_batch():
                self._answer(jobs)

    def _next_batch(self) -> list[_Job]:
        jobs: list[_Job] = []
        characters = 0
        with suppress(Empty):
            while characters < BATCH_CHARACTERS:
                job = self._queue.get(timeout=_LINGER_SECONDS if jobs else _STOP_CHECK_SECONDS)
                if job.result.set_running_or_notify_cancel():
                    jobs.append(job)
                    characters += sum(len(text.text) for text in job.texts)
        return jobs

    def _answer(self, jobs: list[_Job]) -> None:
        try:
            records = iter(list(analyze([text for job in jobs for text in job.texts], self._nlp)))
        except Exception as error:
            if len(jobs) == 1:
                jobs[0].result.set_exception(error)
            else:  # one client's text must not fail the others
                for job in jobs:
                    self._answer([job])
        else:
            for job in jobs:
                job.result.set_result(list(islice(records, len(job.texts))))
