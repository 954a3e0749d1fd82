"""Write a tiny random checkpoint whose vocabulary is the words of a folder's .txt files."""

from pathlib import Path

from spacy_propaganda.training.script import run
from spacy_propaganda.training.tiny import write_tiny_checkpoint


def main(texts: Path, output: Path) -> None:
    write_tiny_checkpoint(output, (path.read_text("utf8") for path in texts.rglob("*.txt")))


if __name__ == "__main__":
    run(main)
