import json
import shutil
from pathlib import Path

import pytest
import spacy

from spacy_propaganda.corpora.convert import convert
from spacy_propaganda.corpora.gold import read_docs

SAMPLE = Path(__file__).parents[2] / "assets/sample"
NLP = spacy.blank("en")


@pytest.fixture
def downloads(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "downloads")


def converted(downloads):
    convert(downloads, downloads.parent / "corpus", NLP)
    return {path.stem: read_docs(path, NLP.vocab) for path in downloads.parent.glob("corpus/*")}


def test_the_sample_fills_every_split(downloads):
    docs = converted(downloads)
    assert len(docs) == 10
    assert all(docs.values())
    assert docs["memes-train"][0].spans["sc"].attrs["scheme"] == "semeval2021"
    article = docs["webis-test"][0]
    assert article.cats == {"CREDIBLE": 1, "NON_CREDIBLE": 0}
    assert article.user_data == {"id": "0006", "outlet": "cnn", "orientation": "mainstream"}
    assert not article.spans


def test_without_the_optional_gold_there_is_no_ptc_test_file(downloads, capsys):
    assert "ptc-test" in converted(downloads)
    (downloads / "ptc/dev-task-flc-tc.labels").unlink()
    assert "ptc-test" not in converted(downloads)
    assert "Report on ptc-validation.spacy" in capsys.readouterr().out


def test_reporting_text_is_removed_across_corpora(downloads, capsys):
    leaked = (downloads / "ptc/datasets/dev-articles/article901.txt").read_text()
    for name in ("training", "dev"):
        path = downloads / f"semeval2021/{name}_set_task2.txt"
        memes = [*json.loads(path.read_bytes()), {"id": name, "text": leaked, "labels": []}]
        path.write_text(json.dumps(memes))
    holders = {name for name, docs in converted(downloads).items() if leaked in map(str, docs)}
    assert holders == {"ptc-test", "memes-dev"}
    assert "texts dropped as held out: 2" in capsys.readouterr().out
