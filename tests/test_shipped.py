"""The trained pipelines in the package."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
import srsly

import spacy_propaganda
from en_propaganda_trf import PIPELINES
from spacy_propaganda.evaluation.probes import false_alarms, read_probes, swap_effects
from spacy_propaganda.techniques import TECHNIQUES

ROOT = Path(__file__).parent.parent


def offline(tmp_path, *arguments):
    environment = os.environ | {"HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path)}
    command = [sys.executable, "-m", "spacy_propaganda.cli", "analyze", "--text", "Vile traitors!"]
    return subprocess.run([*command, *arguments], env=environment, capture_output=True, text=True)


def test_trf_says_what_to_do_without_a_network(tmp_path):
    result = offline(tmp_path)
    assert result.returncode != 0 and "Traceback" not in result.stderr
    assert "SPACY_PROPAGANDA_CHECKPOINT" in result.stderr and "--model sm" in result.stderr


def test_sm_needs_no_network_and_is_small(tmp_path):
    assert json.loads(offline(tmp_path, "--model", "sm").stdout)["spans"]
    assert sum(path.stat().st_size for path in PIPELINES["sm"].rglob("*")) < 30e6


def test_a_saved_trf_needs_no_checkpoint(tmp_path):
    nlp = spacy.load("en_propaganda_trf")
    nlp.to_disk(tmp_path / "saved")
    record = json.loads(offline(tmp_path, "--model", tmp_path / "saved").stdout)
    doc = nlp("Vile traitors!")
    assert [s["score"] for s in record["spans"]] == [s._.score for s in doc.spans["sc"]] != []


@pytest.mark.parametrize("name", ["trf", "sm"])
def test_quiet_on_neutral_text_and_even_handed(name):
    nlp, probes = spacy_propaganda.load(name), ROOT / "assets/probes"
    assert nlp.get_pipe("propaganda_spancat").labels == TECHNIQUES
    assert false_alarms(nlp, read_probes(probes, "neutral", "steer"))["flagged"] <= 0.04
    assert swap_effects(nlp, read_probes(probes, "swaps", "steer"))["changed"] <= 0.08


@pytest.mark.skipif(not (ROOT.parent / "shared/data").is_dir(), reason="needs the SemEval corpus")
@pytest.mark.parametrize("name", ["trf", "sm"])
def test_meta_json_holds_the_figure_of_these_weights(name, tmp_path, capsys):
    from spacy_propaganda.cli import main

    gold, predicted = ROOT.parent / "shared/data/semeval2021/test_set_task2.txt", tmp_path / "out"
    main(
        ["analyze", str(gold), "--model", name, "--format", "semeval-2", "--output", str(predicted)]
    )
    capsys.readouterr()
    main(["score", str(gold), str(predicted), "--json"])
    stated = srsly.read_json(PIPELINES[name] / "meta.json")["performance"]["spans_semeval_f"]
    # Another CPU rounds differently.
    assert json.loads(capsys.readouterr().out)["f"] == pytest.approx(stated, abs=0.01)


@pytest.mark.parametrize("page", ["README.md", "docs/usage.md"])
def test_the_python_examples_in_the_docs_run(page, tmp_path, monkeypatch):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf8"), re.DOTALL)
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(blocks), names)
    assert "sc" in names["doc"].spans
