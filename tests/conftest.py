import io
import os
from pathlib import Path

import pytest
import spacy
import srsly
from hypothesis import settings
from spacy.training.initialize import init_nlp
from spacy.training.loop import train

import spacy_propaganda
from spacy_propaganda.corpora.convert import convert
from spacy_propaganda.training.tiny import write_tiny_checkpoint

ROOT = Path(__file__).parent.parent

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["SPACY_PROPAGANDA_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture(scope="session")
def sample_corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    convert(ROOT / "assets/sample", folder, spacy.blank("en"))
    return folder


@pytest.fixture(scope="session")
def tiny_checkpoint(tmp_path_factory):
    folder = tmp_path_factory.mktemp("checkpoint")
    files = (ROOT / "assets/sample").rglob("*.txt")
    write_tiny_checkpoint(folder, (path.read_text("utf8") for path in sorted(files)))
    return folder


@pytest.fixture(scope="session")
def tiny_config(sample_corpus, tiny_checkpoint):
    def load(**overrides):
        defaults = {
            "paths.corpus": str(sample_corpus),
            "components.transformer.model.name": str(tiny_checkpoint),
            "components.transformer.model.adapter_rank": 0,
            "corpora.train.corpora.examples.share": 0,
            "corpora.train.corpora.posts.share": 0,
            "corpora.train.corpora.articles.share": 0,
            "corpora.train.corpora.memes.share": 12,
            "corpora.train.corpora.outlets.share": 13,
            "corpora.train.corpora.news.share": 20,
            "training.optimizer.learn_rate": 0.005,
            "training.optimizer.head_learn_rate": 0.005,
            "training.batcher.size": 200,
            "training.max_steps": 100,
            "training.eval_frequency": 100,
        }
        return spacy.util.load_config(ROOT / "configs/joint.cfg", overrides=defaults | overrides)

    return load


@pytest.fixture(scope="session")
def tiny_path(tiny_config, tmp_path_factory):
    import torch

    torch.set_num_threads(1)
    nlp, _ = train(init_nlp(tiny_config()), stdout=io.StringIO())
    folder = tmp_path_factory.mktemp("tiny")
    nlp.to_disk(folder)
    return folder


@pytest.fixture(scope="session")
def tiny(tiny_path):
    return spacy_propaganda.load(tiny_path)


@pytest.fixture(scope="session")
def sample_texts():
    memes = srsly.read_json(ROOT / "assets/sample/semeval2021/training_set_task2.txt")
    return [meme["text"] for meme in memes]
