"""A self-contained web page of records."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from jinja2 import Environment, PackageLoader

from ..analysis.records import Record
from ..techniques import DEFINITIONS
from . import CREDIBILITY_CAVEAT
from .display import color_of, printable_line
from .spans import render_spans


def write_page(
    records: Iterable[Record], stream: TextIO, *, title: str = "Propaganda techniques"
) -> None:
    """Write record by record. The definitions come last, when the techniques are known."""
    found: set[str] = set()

    def noting_techniques() -> Iterator[Record]:
        for record in records:
            found.update(span["label"] for span in record["spans"])
            yield record

    environment = Environment(
        loader=PackageLoader(__package__, "."), autoescape=True, trim_blocks=True
    )
    environment.filters.update(color=color_of, printable=printable_line, spans=render_spans)
    stream.writelines(
        environment.get_template("page.html").generate(
            title=title,
            records=noting_techniques(),
            found=found,
            definitions=DEFINITIONS,
            caveat=CREDIBILITY_CAVEAT,
        )
    )
