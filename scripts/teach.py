"""Label unlabelled training text with the mean of some pipelines' probabilities."""

from pathlib import Path

import spacy
from tqdm import tqdm

from spacy_propaganda.corpora.gold import read_docs, write_docs
from spacy_propaganda.training.script import run
from spacy_propaganda.training.teaching import choose_texts, teach


def main(corpus: Path, output: Path, models: list[Path], words: int = 450_000) -> None:
    teachers = [spacy.load(model) for model in models]
    nlp = teachers[0]
    docs = choose_texts(read_docs(corpus / "webis-train.spacy", nlp.vocab), nlp, words)
    write_docs(output, tqdm(teach(teachers, docs), total=len(docs), unit="text", disable=None))


if __name__ == "__main__":
    run(main)
