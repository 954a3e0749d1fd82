import multiprocessing
import os
import signal
from pathlib import Path

import pytest

from spacy_propaganda.analysis import streaming
from spacy_propaganda.analysis.inputs import Inputs
from spacy_propaganda.analysis.results import read_records
from spacy_propaganda.analysis.runs import Job, Model, Summary, models
from spacy_propaganda.errors import InputError

resource = pytest.importorskip("resource")


@pytest.fixture(autouse=True)
def hooks(marker, monkeypatch):
    """Set up ten batches. A function put here under a batch's first id runs before that batch."""
    hooks = {}

    def analyze_batch(batch, nlp):
        hooks.pop(batch[0].id, list)()
        return streaming.analyze_batch(batch, nlp)

    Path("model").mkdir()
    Path("model/weights").write_text("1")
    monkeypatch.setattr(marker, "_path", Path("model"))
    monkeypatch.setattr("spacy_propaganda.load", lambda *_, **__: marker)
    monkeypatch.setattr(models, "analyze_batch", analyze_batch)
    monkeypatch.setattr(streaming, "BATCH_TEXTS", 3)
    Path("in.csv").write_text(
        "id,text\nbad,row,here\n" + "".join(f"{n},liars\n" for n in range(30))
    )
    return hooks


def job(**settings):
    return Job(Inputs("in.csv"), Model(**settings))


def interrupt(hooks, output, **options):
    hooks["9"] = lambda: signal.default_int_handler(signal.SIGINT, None)
    with pytest.raises(KeyboardInterrupt):
        job().save(output, **options)


def be_killed(hooks, output):
    hooks["9"] = lambda: os.kill(os.getpid(), signal.SIGKILL)
    job().save(output)


def fill_the_disk(hooks, output):
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))  # a write stops in mid-record
    with pytest.raises(InputError, match="Run the same command again"):
        job().save(output)


@pytest.mark.parametrize("output", ["out.jsonl", "out.parquet"])
@pytest.mark.parametrize(("mishap", "status"), [(be_killed, -9), (fill_the_disk, 0)])
def test_resumes_with_no_record_lost_or_doubled(mishap, status, output, hooks):
    expected = list(job().records())
    process = multiprocessing.get_context("fork").Process(target=mishap, args=(hooks, output))
    process.start()
    process.join()
    assert (process.exitcode, Path(output).exists()) == (status, False)
    hooks["0"] = hooks["6"] = lambda: pytest.fail("done twice")
    assert job().save(output) == Summary(texts=30, unreadable=1)
    assert list(read_records(output)) == expected
    assert sorted(path.name for path in Path().iterdir()) == ["in.csv", "model", output]


@pytest.mark.parametrize(
    ("changed", "threshold", "message"),
    [("in.csv", None, "the input"), ("model/weights", None, "the model"), ("x", 0.5, "threshold")],
)
def test_a_change_is_noticed(changed, threshold, message, hooks):
    interrupt(hooks, "out")
    with Path(changed).open("a") as stream:
        stream.write("\n")
    with pytest.raises(InputError, match=f"{message}.* changed"):
        job(threshold=threshold).save("out")
    assert Path("out.partial/records.jsonl").read_text().count("\n") == 9
    hooks["0"] = list
    job(threshold=threshold).save("out", force=True)
    assert (hooks, len(list(read_records("out")))) == ({}, 30)


def test_an_interrupted_run_leaves_the_old_file_alone(hooks):
    Path("out").write_text("mine")
    interrupt(hooks, "out", force=True)
    with pytest.raises(InputError, match="already exists"):
        job().save("out")
    assert Path("out").read_text() == "mine"


def test_two_runs_cannot_share_an_output(hooks):
    hooks["9"] = lambda: pytest.raises(InputError, job().save, "out").match("another run")
    job().save("out")
    assert len(list(read_records("out"))) == 30
