"""Measure a pipeline on the corpora and the probes, and write the figures as JSON."""

from pathlib import Path

import srsly

import spacy_propaganda
from spacy_propaganda.evaluation.figures import Split, headline, measure_pipeline
from spacy_propaganda.training.packaging import update_meta
from spacy_propaganda.training.script import run


def main(
    model: str,
    corpus: Path,
    output: Path,
    split: Split = "test",
    write_meta: bool = False,
    probes: Path = Path("assets/probes"),
) -> None:
    nlp = spacy_propaganda.load(model)
    figures = measure_pipeline(nlp, corpus, probes, split)
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_json(output, figures)
    for name, value in headline(figures).items():
        print(f"{name:24} {value:.3f}")
    if write_meta and nlp.path:
        update_meta(nlp.path, performance=headline(figures))


if __name__ == "__main__":
    run(main)
