"""Convert the corpora and the model-labelled examples to .spacy files."""

from pathlib import Path

import spacy

from spacy_propaganda.corpora.convert import convert
from spacy_propaganda.corpora.gold import write_docs
from spacy_propaganda.corpora.records import read_examples
from spacy_propaganda.text.tokenizer import create_tokenizer
from spacy_propaganda.training.script import run


def main(downloads: Path, corpus: Path, examples: Path = Path("assets/examples")) -> None:
    nlp = spacy.blank("en")
    nlp.tokenizer = create_tokenizer(nlp)
    convert(downloads, corpus, nlp)
    write_docs(corpus / "examples.spacy", read_examples(sorted(examples.glob("*.jsonl")), nlp))


if __name__ == "__main__":
    run(main)
