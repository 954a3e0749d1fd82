import os
import signal
from itertools import islice

import pytest
from distributed import Client, LocalCluster

from spacy_propaganda.analysis import Text, analyze, streaming
from spacy_propaganda.analysis.inputs import Inputs
from spacy_propaganda.analysis.runs import Job, Model


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},  # its health check still listens
            local_directory=tmp_path_factory.mktemp("dask"),
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def test_records_match_a_single_process_though_a_worker_dies(
    client, tiny_path, tiny, sample_texts, monkeypatch
):
    def count_loads(dask_worker):
        import spacy_propaganda

        load, dask_worker.loads = spacy_propaganda.load, []
        spacy_propaganda.load = lambda *a, **k: dask_worker.loads.append(1) or load(*a, **k)

    monkeypatch.setattr(streaming, "BATCH_TEXTS", 2)
    texts = [Text(str(n), sample_texts[n % len(sample_texts)], {"n": n}) for n in range(80)]
    client.run(count_loads)
    job = Job(Inputs(*texts), Model(tiny_path, threads=1), client.scheduler.address)
    coming = job.records()
    records = list(islice(coming, 10))
    # The busier worker, so that results or running batches are really lost.
    tasks = client.run(lambda dask_worker: (len(dask_worker.state.tasks), os.getpid()))
    survivor, victim = sorted(tasks, key=tasks.get)
    assert tasks[victim][0] > 0
    os.kill(tasks[victim][1], signal.SIGKILL)
    records += coming
    assert records == list(analyze(texts, tiny))
    assert client.run(lambda dask_worker: dask_worker.loads, workers=[survivor]) == {survivor: [1]}
    with pytest.raises(OSError, match="no_such_model"):  # a worker's error reaches the user
        Job(job.inputs, Model("no_such_model"), job.scheduler).save("out")
