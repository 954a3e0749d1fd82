"""Running a pipeline on the workers of a Dask cluster."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from ...errors import InputError
from ...extras import require
from ..records import Record, Text
from .models import LocalEngine, Model

# Enough that workers stay busy while the oldest batch is awaited; few enough for flat memory.
BATCHES_PER_WORKER = 4

logger = logging.getLogger(__name__)

# A worker's pipeline and its fingerprint, by job. A pipeline is not safe to share among threads.
_loaded: dict[str, tuple[LocalEngine, str]] = {}
_worker_lock = threading.Lock()


class ClusterEngine:
    def __init__(self, client: Any, model: Model) -> None:
        if model.name not in ("trf", "sm") and Path(model.name).is_dir():
            model = replace(model, name=Path(model.name).resolve())  # workers start elsewhere
        self._client, self._model, self._job = client, model, uuid4().hex
        if not client.nthreads():
            logger.warning("The cluster has no workers yet. Waiting for one.")
        self._fingerprint: str = self._submit(_fingerprint_on_worker).result()

    def fingerprint(self) -> str:
        return self._fingerprint

    def run(self, batches: Iterable[list[Text]]) -> Iterator[list[Record]]:
        """Keep the order. Dask itself hands a dead worker's batches to the others."""
        pending: deque[Any] = deque()
        for batch in batches:
            pending.append(self._submit(_analyze_on_worker, self._fingerprint, batch))
            # Workers come and go, so they are counted every time.
            while len(pending) >= BATCHES_PER_WORKER * max(1, len(self._client.nthreads())):
                yield pending.popleft().result()
            while pending and pending[0].done():
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()

    def _submit(self, task: Callable[..., object], *arguments: object) -> Any:
        # Inside a partial, Dask does not search the texts for tasks and keys.
        return self._client.submit(partial(task, self._job, self._model, *arguments), pure=False)


@contextmanager
def connect(address: str, model: Model) -> Iterator[ClusterEngine]:
    distributed = require("distributed", "cluster")
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"{address}: no Dask scheduler answers there ({error}).") from None
    with client:
        try:
            yield ClusterEngine(client, model)
        except distributed.KilledWorker:
            raise InputError(f"{address}: workers keep dying. Give them more memory.") from None
        except (CancelledError, distributed.comm.CommClosedError):
            raise InputError(f"{address}: the connection to the scheduler was lost.") from None


def _fingerprint_on_worker(job: str, model: Model) -> str:
    with _worker_lock:
        return _load(job, model)[1]


def _analyze_on_worker(job: str, model: Model, expected: str, batch: list[Text]) -> list[Record]:
    with _worker_lock:
        engine, fingerprint = _load(job, model)
        if fingerprint != expected:
            raise InputError(f"{model.name}: the workers have different versions of this model.")
        return next(engine.run([batch]))


def _load(job: str, model: Model) -> tuple[LocalEngine, str]:
    """Load anew for each job, since the folder may have been retrained."""
    if job not in _loaded:
        for old in list(_loaded)[:-1]:  # one stays, or two jobs at once would evict each other
            del _loaded[old]
        engine = LocalEngine(model)
        _loaded[job] = engine, engine.fingerprint()
    return _loaded[job]
