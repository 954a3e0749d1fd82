import os
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import spacy
import torch
from hypothesis import given
from hypothesis import strategies as st
from spacy.training import Example

from spacy_propaganda.text.layout import read_layout
from spacy_propaganda.training.fitting import fit_int8
from spacy_propaganda.training.packaging import save
from spacy_propaganda.trunk import export, runtime
from spacy_propaganda.trunk.cache import cached
from spacy_propaganda.trunk.pretrained import CheckpointError


@pytest.fixture(scope="module")
def fitted(tiny_path, sample_texts, tmp_path_factory):
    nlp = spacy.load(tiny_path)
    fit_int8(nlp, sample_texts)
    folder = tmp_path_factory.mktemp("fitted")
    save(nlp, folder)
    return folder


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SPACY_PROPAGANDA_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def states(nlp, texts):
    trunk = nlp.get_pipe("transformer").trunk
    return trunk.predict(
        [w for text in texts for w in trunk.windower(read_layout(nlp.make_doc(text)))]
    )


def test_int8_is_the_default_and_close_to_float32(fitted, sample_texts):
    exact = spacy.load(fitted, config={"components.transformer.model.runtime": "float32"})
    error = states(spacy.load(fitted), sample_texts) - states(exact, sample_texts)
    assert 1e-4 < error.std() < 0.03


def test_states_do_not_depend_on_the_batch_or_the_threads(fitted, sample_texts):
    nlp = spacy.load(fitted, config={"components.transformer.model.threads": 3})
    alone = np.concatenate([states(nlp, [text]) for text in sample_texts])
    assert np.array_equal(states(nlp, sample_texts), alone)


def test_the_graph_for_cpus_without_vnni_gives_the_same_states(fitted, sample_texts, monkeypatch):
    native = states(spacy.load(fitted), sample_texts)
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"sse2": True, "avx2": True})
    assert runtime.signed_products_saturate()
    assert np.array_equal(states(spacy.load(fitted), sample_texts), native)


@pytest.mark.parametrize("cpu", [{"neon": True}, {"sse2": True, "avx_vnni": True}])
def test_arm_and_vnni_keep_signed_weights(cpu, monkeypatch):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: cpu)
    assert not runtime.signed_products_saturate()


def test_the_export_is_made_once(fitted, cache, monkeypatch):
    first = states(spacy.load(fitted), ["Vote now."])
    monkeypatch.delattr(export, "export")
    assert np.array_equal(states(spacy.load(fitted), ["Vote now."]), first)
    assert np.array_equal(
        states(pickle.loads(pickle.dumps(spacy.load(fitted))), ["Vote now."]), first
    )


def test_further_training_uses_no_stale_export(fitted, cache, tmp_path):
    nlp = spacy.load(fitted)
    before = states(nlp, ["Vote now."])
    example = Example.from_dict(nlp.make_doc("Vote now."), {"spans": {"sc": [(0, 4, "Doubt")]}})
    optimizer = nlp.resume_training()
    optimizer.learn_rate = 0.01
    nlp.update([example], sgd=optimizer)
    trained = states(nlp, ["Vote now."])
    assert np.abs(trained - before).mean() > 0.1
    fit_int8(nlp, ["Vote now."])
    nlp.to_disk(tmp_path / "again")
    assert np.abs(states(spacy.load(tmp_path / "again"), ["Vote now."]) - trained).mean() < 0.03
    assert len(list(cache.iterdir())) == 2


@pytest.mark.parametrize("damage", [b"", b"\0\0\0\0", b"1234 graph"])
def test_a_corrupt_export_is_made_again(cache, damage):
    cached("key", lambda: b"graph")
    (cache / "key.graph").write_bytes(damage)
    assert cached("key", lambda: b"graph") == b"graph"
    assert cached("key", lambda: b"not used") == b"graph"


def test_a_killed_run_and_a_race_leave_one_good_file(cache):
    cache.mkdir()
    (cache / "killed.partial").write_bytes(b"gra")
    os.utime(cache / "killed.partial", (0, 0))
    graph = b"graph" * 500_000
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: cached("key", lambda: graph), range(8))) == {graph}
    assert [path.name for path in cache.iterdir()] == ["key.graph"]


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache.write_text("a file where the folder should be")
    assert cached("key", lambda: b"graph") == b"graph"


def test_threads_follow_a_container_quota(tmp_path):
    (tmp_path / "cpu.max").write_text("50000 100000\n")
    assert runtime.usable_cores(tmp_path / "cpu.max") == 1


def test_telemetry_is_off_before_onnxruntime_loads():
    code = "import os, sys, spacy_propaganda; print(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in sys.modules)"  # noqa: E501
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment).split() == [
        b"1",
        b"False",
    ]


def test_int8_storage_loses_little_more(fitted, sample_texts, tmp_path):
    save(spacy.load(fitted), tmp_path, "int8")
    sizes = [(p / "transformer/weights.safetensors").stat().st_size for p in (tmp_path, fitted)]
    assert sizes[0] < sizes[1] / 2
    assert (
        states(spacy.load(tmp_path), sample_texts) - states(spacy.load(fitted), sample_texts)
    ).std() < 0.03


def test_an_adapter_needs_its_own_checkpoint(fitted, tiny_checkpoint, tmp_path, monkeypatch):
    save(spacy.load(fitted), tmp_path / "model", "adapter")
    shutil.copytree(tiny_checkpoint, tmp_path / "copy")
    monkeypatch.setenv("SPACY_PROPAGANDA_CHECKPOINT", str(tmp_path / "copy"))
    error = states(spacy.load(tmp_path / "model"), ["Vote."]) - states(
        spacy.load(fitted), ["Vote."]
    )
    assert error.std() < 0.03
    (tmp_path / "copy/model.safetensors").write_bytes(b"other weights")
    with pytest.raises(CheckpointError, match="missing or another file"):
        spacy.load(tmp_path / "model")


@given(st.lists(st.integers(3, 96)), st.integers(1, 8))
def test_each_window_is_in_one_call_with_others_of_its_padding(lengths, threads):
    calls = runtime.plan_calls(lengths, threads)
    assert sorted(number for call in calls for number in call) == list(range(len(lengths)))
    assert all(len({(lengths[number] - 1) // 16 for number in call}) == 1 for call in calls)
