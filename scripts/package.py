"""Build an installable wheel of a trained pipeline."""

from pathlib import Path

from spacy_propaganda.training.packaging import build_package
from spacy_propaganda.training.script import run


def main(model: Path, name: str, output: Path) -> None:
    print(f"Install it with: pip install {build_package(model, name, output)}")


if __name__ == "__main__":
    run(main)
