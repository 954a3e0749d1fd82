"""Train and measure one system of the papers, at one of the budgets in configs/papers."""

from pathlib import Path

import spacy
import srsly

from spacy_propaganda.errors import InputError
from spacy_propaganda.evaluation.figures import rounded
from spacy_propaganda.papers.systems import Run
from spacy_propaganda.training.script import run


def main(
    config: Path,
    first: Path | None = None,
    members: int = 1,
    folds: int = 1,
    budget: str = "full",
    device: str = "cpu",
    corpus: Path = Path("corpus"),
    training: Path = Path("training/papers"),
    metrics: Path = Path("metrics/papers"),
) -> None:
    budgets = srsly.read_yaml(budgets_file := config.with_name("budgets.yml"))
    if budget not in budgets:
        raise InputError(f'{budgets_file} has no budget "{budget}", only: {", ".join(budgets)}.')
    name = f"{config.stem}-{first.stem}" if first else config.stem
    system = Run(corpus, training / budget / name, budgets[budget], device)
    if "fragment_textcat" in spacy.util.load_config(config)["components"]:
        figures = system.classifier(config, members, folds)
    else:
        figures = system.tagger(config, first)
    (metrics / budget).mkdir(parents=True, exist_ok=True)
    figures = rounded(figures)
    figures |= {"settings": system.settings, "paper_settings": system.paper_settings}
    srsly.write_json(metrics / budget / f"{name}.json", figures, indent=1)
    if "test" in figures:
        print(f"{name}, {budget} budget: F1 {figures['test']['f']:.4f}")


if __name__ == "__main__":
    run(main)
