"""Write the saved figures of the papers' systems into the tables and the plot of their page."""

from pathlib import Path

from spacy_propaganda.papers.page import write_page
from spacy_propaganda.training.script import run


def main(metrics: Path, page: Path) -> None:
    write_page(metrics, page)


if __name__ == "__main__":
    run(main)
