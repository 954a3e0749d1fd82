"""Download the corpora, or copy them from --source, and verify them."""

from pathlib import Path

from spacy_propaganda.corpora.fetch import fetch
from spacy_propaganda.training.script import run


def main(downloads: Path, source: str = "") -> None:
    fetch(downloads, Path(source) if source else None)


if __name__ == "__main__":
    run(main)
