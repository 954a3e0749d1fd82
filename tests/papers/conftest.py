from pathlib import Path

import pytest
import spacy
import torch

from spacy_propaganda.papers.systems import Run


@pytest.fixture(scope="session")
def configs():
    return Path(__file__).parents[2] / "configs/papers"


@pytest.fixture(scope="session")
def new_run(sample_corpus, tiny_checkpoint, tmp_path_factory):
    torch.set_num_threads(1)

    def make(**changes):
        budget = {
            "trunk": str(tiny_checkpoint),
            "learn_rate": 0.005,
            "meme_steps": 2,
            "ptc_epochs": 1,
            "credibility_sentences": 40,
            "fragment_epochs": 1,
        }
        return Run(sample_corpus, tmp_path_factory.mktemp("run"), budget | changes, "cpu")

    return make


@pytest.fixture(scope="session")
def training_data(configs, sample_corpus):
    """A config's own reader and batcher."""

    def read(name, **overrides):
        overrides |= {"paths.corpus": str(sample_corpus)}
        config = spacy.util.load_config(configs / f"{name}.cfg", overrides, interpolate=True)
        [reader] = spacy.util.resolve_dot_names(config, ["corpora.train"])
        batcher = spacy.registry.resolve({"it": config["training"]["batcher"]})["it"]
        return batcher(reader(spacy.blank("en")))

    return read
