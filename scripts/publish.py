"""Write the shipped models' figures into their meta.json files and the docs."""

import shutil
from importlib.metadata import metadata
from pathlib import Path

import srsly

from en_propaganda_trf import PIPELINES
from spacy_propaganda.errors import InputError
from spacy_propaganda.evaluation.figures import headline
from spacy_propaganda.evaluation.results_page import write_results
from spacy_propaganda.training.packaging import DISTRIBUTION, update_meta
from spacy_propaganda.training.script import run

SOURCES = [
    {"name": "SemEval-2021 Task 6", "author": "Dimitrov et al. 2021"},
    {"name": "Propaganda Techniques Corpus", "author": "Da San Martino et al. 2020"},
    {"name": "BuzzFeed-Webis Fake News Corpus 2016", "author": "Potthast et al. 2018"},
]


def main(metrics: Path, docs: Path) -> None:
    models = {str(name): srsly.read_json(metrics / f"{name}.json") for name in PIPELINES}
    if any("ptc-test.spacy" not in figures["files"] for figures in models.values()):
        raise InputError("The published figures need the PTC dev gold: see docs/training.md.")
    project = metadata(DISTRIBUTION)
    for name, figures in models.items():
        update_meta(
            PIPELINES[name],
            name=f"propaganda_{name}",
            version=project["Version"],
            description=project["Summary"],
            license="MIT; the training data has its own terms, see the model card",
            sources=SOURCES,
            requirements=[f"{DISTRIBUTION}>={project['Version']}"],
            performance=headline(figures),
        )
    # `spacy info` reads the one at the top of the package.
    shutil.copy(PIPELINES["trf"] / "meta.json", PIPELINES["trf"].parent)
    write_results(models, docs)


if __name__ == "__main__":
    run(main)
