"""Fit int8 ranges on training texts, then decoding, scores and thresholds on validation texts."""

from pathlib import Path

import spacy

from spacy_propaganda.corpora.gold import read_docs
from spacy_propaganda.evaluation.probes import read_probes
from spacy_propaganda.training.averaging import average_into
from spacy_propaganda.training.fitting import fit_decoding, fit_int8
from spacy_propaganda.training.packaging import save
from spacy_propaganda.training.script import run
from spacy_propaganda.trunk.storage import Encoding


def main(
    model: Path,
    corpus: Path,
    output: Path,
    encoding: Encoding = "float32",
    decoding: bool = True,
    average_with: Path | None = None,
    probes: Path = Path("assets/probes"),
) -> None:
    nlp = spacy.load(model, config={"components.transformer.model.device": "cpu"})
    if average_with:
        average_into(nlp, spacy.load(average_with))
    names = ("memes", "ptc")
    train = [doc for n in names for doc in read_docs(corpus / f"{n}-train.spacy", nlp.vocab)]
    fit_int8(nlp, (doc.text for doc in train))
    save(nlp, output, encoding)
    if decoding:
        nlp = spacy.load(output)  # the weights as they were rounded for storage
        gold = [d for n in names for d in read_docs(corpus / f"{n}-validation.spacy", nlp.vocab)]
        fit_decoding(nlp, gold, [row["text"] for row in read_probes(probes, "neutral", "steer")])
        nlp.get_pipe("propaganda_spancat").to_disk(output / "propaganda_spancat")  # type: ignore[attr-defined]


if __name__ == "__main__":
    run(main)
