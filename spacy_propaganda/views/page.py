"""A self-contained web page of records."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from ..analysis.records import Record
from .templates import template


def write_page(
    records: Iterable[Record], stream: TextIO, *, title: str = "Propaganda techniques"
) -> None:
    """Write record by record. The definitions come last, when the techniques are known."""
    found: set[str] = set()

    def noting_techniques() -> Iterator[Record]:
        for record in records:
            found.update(span["label"] for span in record["spans"])
            yield record

    page = template("views/page.html")
    stream.writelines(page.generate(title=title, records=noting_techniques(), found=found))
