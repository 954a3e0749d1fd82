"""Convert the corpora and the model-labelled examples to .spacy files."""

from pathlib import Path

from spacy_propaganda.corpora.convert import convert
from spacy_propaganda.corpora.gold import write_docs
from spacy_propaganda.labels.converting import to_doc
from spacy_propaganda.labels.reading import LabelReader
from spacy_propaganda.text.tokenizer import blank_pipeline
from spacy_propaganda.training.script import run


def main(downloads: Path, corpus: Path, examples: Path = Path("assets/examples")) -> None:
    nlp = blank_pipeline()
    convert(downloads, corpus, nlp)
    reader = LabelReader()
    texts = reader.read(sorted(examples.glob("*.jsonl")))
    write_docs(corpus / "examples.spacy", (to_doc(text, nlp, reader.report) for text in texts))


if __name__ == "__main__":
    run(main)
