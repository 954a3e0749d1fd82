"""Fit a fine-tuned pipeline, and compare it with its starting point on the held-out texts."""

from pathlib import Path

import spacy_propaganda
from spacy_propaganda.evaluation.pages import table
from spacy_propaganda.labels.finetuning import held_out_scores, refit
from spacy_propaganda.training.packaging import save
from spacy_propaganda.training.script import run


def main(model: str, tuned: Path, corpus: Path, output: Path) -> None:
    nlp = spacy_propaganda.load(tuned, device="cpu")
    refit(nlp, corpus)
    before, after = (held_out_scores(own, corpus) for own in (spacy_propaganda.load(model), nlp))
    nlp.meta["performance"] = after
    save(nlp, output)
    rows = [
        [name, f"{before.get(name, 0):.3f}", f"{after.get(name, 0):.3f}"] for name in before | after
    ]
    print(table(["held-out texts", "before", "after"], rows))
    print(f"The fine-tuned pipeline is in {output}.")


if __name__ == "__main__":
    run(main)
