"""Downloads in, `<corpus>-<split>.spacy` files out."""

from pathlib import Path

from spacy.language import Language

from .gold import make_doc, write_docs
from .overlap import HeldOut
from .splits import load_corpora


def convert(downloads: Path, output: Path, nlp: Language) -> HeldOut:
    """Write every split, tokenized by `nlp`, and print what was moved or dropped.

    Returns the validation and reporting texts, which further training data must not repeat.
    """
    corpora = load_corpora(downloads)
    held_out = HeldOut(
        text
        for corpus in corpora.values()
        for split in ("validation", "test")
        for text in corpus.splits[split]
    )
    output.mkdir(parents=True, exist_ok=True)
    if corpora["ptc"].splits["test"][0].annotations is None:
        del corpora["ptc"].splits["test"]
        (output / "ptc-test.spacy").unlink(missing_ok=True)
        print(
            f"No ptc-test.spacy: the optional {downloads / 'ptc' / 'dev-task-flc-tc.labels'} "
            "is missing. Report on ptc-validation.spacy instead."
        )
    for name, corpus in corpora.items():
        # The memes' dev texts are in validation too: make and count each Doc once.
        texts = {id(text): text for split in corpus.splits.values() for text in split}
        docs = {key: make_doc(text, nlp, corpus.report) for key, text in texts.items()}
        for split, members in corpus.splits.items():
            write_docs(output / f"{name}-{split}.spacy", (docs[id(text)] for text in members))
        sizes = ", ".join(f"{len(members)} {split}" for split, members in corpus.splits.items())
        print(f"{name}: {sizes}")
        for change, count in (+corpus.report).items():
            print(f"  {change}: {count}")
    return held_out
