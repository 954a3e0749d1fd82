"""Get a pipeline and the output of `spacy-propaganda convert` ready for fine-tuning."""

from pathlib import Path

import srsly

import spacy_propaganda
from spacy_propaganda.labels.finetuning import prepare
from spacy_propaganda.training.packaging import save
from spacy_propaganda.training.script import run


def main(model: str, corpus: Path, output: Path, device: str = "cpu") -> None:
    nlp = spacy_propaganda.load(model, device=device)
    files = sorted(
        [*Path("assets/examples").glob("*.jsonl"), *Path("assets/unlabelled").glob("*.jsonl")]
    )
    prepare(nlp, corpus, [row["text"] for path in files for row in srsly.read_jsonl(path)])
    save(nlp, output, device=device)


if __name__ == "__main__":
    run(main)
