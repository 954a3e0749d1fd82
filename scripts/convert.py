"""Convert the corpora and the model-labelled texts to .spacy files."""

from pathlib import Path

from spacy_propaganda.corpora.convert import convert
from spacy_propaganda.corpora.gold import make_doc, write_docs
from spacy_propaganda.corpora.texts import AnnotatedText
from spacy_propaganda.labels.converting import to_doc
from spacy_propaganda.labels.reading import LabelReader
from spacy_propaganda.metrics import to_ptc
from spacy_propaganda.text.tokenizer import blank_pipeline
from spacy_propaganda.training.script import run


def main(downloads: Path, corpus: Path, assets: Path = Path("assets")) -> None:
    nlp = blank_pipeline()
    held_out = convert(downloads, corpus, nlp)
    for name in ("examples", "posts", "articles"):
        reader = LabelReader()
        texts = list(reader.read(sorted((assets / name).glob("*.jsonl"))))
        kept = held_out.drop_texts(texts, reader.report)
        if name == "articles":  # labelled as PTC is, so they train the fragment head too
            as_ptc = (AnnotatedText(t.id, t.text, to_ptc(t.annotations or ())) for t in kept)
            docs = [make_doc(text, nlp, reader.report) for text in as_ptc]
        else:
            docs = [to_doc(text, nlp, reader.report) for text in kept]
        write_docs(corpus / f"{name}.spacy", docs)
        print(f"{name}: {len(kept)} model-labelled, {len(texts) - len(kept)} dropped as held out")


if __name__ == "__main__":
    run(main)
