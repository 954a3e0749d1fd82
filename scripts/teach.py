"""Label unlabelled training text with the mean of some pipelines' probabilities."""

from pathlib import Path

import spacy
import srsly
from tqdm import tqdm

from spacy_propaganda.corpora.gold import read_docs, write_docs
from spacy_propaganda.training.script import run
from spacy_propaganda.training.teaching import choose_texts, teach


def main(
    corpus: Path,
    models: list[Path],
    words: int = 450_000,
    unlabelled: Path = Path("assets/unlabelled"),
) -> None:
    teachers = [spacy.load(model) for model in models]
    nlp = teachers[0]
    rows = (row for path in sorted(unlabelled.glob("*.jsonl")) for row in srsly.read_jsonl(path))
    for name, docs in {
        "posts": [nlp.make_doc(row["text"]) for row in rows],
        "news": choose_texts(read_docs(corpus / "webis-train.spacy", nlp.vocab), nlp, words),
    }.items():
        taught = tqdm(teach(teachers, docs), name, len(docs), unit="text", disable=None)
        write_docs(corpus / f"taught-{name}.spacy", taught)


if __name__ == "__main__":
    run(main)
