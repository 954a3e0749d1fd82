"""A row per span, as CSV, TSV or xlsx."""

import csv
import json
import logging
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TextIO

from ...extras import require
from ..records import Record

COLUMNS = ("id", "label", "score", "start", "end", "span", "context", "credibility", "english")
CONTEXT = 150  # characters on each side: whole articles, once per span, would swamp the file
SHEET_ROWS = 1_048_576
_CELL_CHARACTERS = 32_767
_FORMULA = re.compile(r"(?![+-]?[\d.]+\Z)\s*[=+\-@]")

logger = logging.getLogger(__name__)


def write_csv(records: Iterable[Record], stream: TextIO, delimiter: str = ",") -> None:
    write_rows(_span_rows(records), stream, delimiter)


def write_rows(rows: Iterable[Iterable[Any]], stream: TextIO, delimiter: str = ",") -> None:
    """As CSV for a spreadsheet, which must not take a cell for a formula."""
    stream.write("\ufeff")  # without it, Excel reads UTF-8 as Windows-1252
    csv.writer(stream, delimiter=delimiter).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )


def write_tsv(records: Iterable[Record], stream: TextIO) -> None:
    write_csv(records, stream, "\t")


def write_xlsx(records: Iterable[Record], path: Path) -> None:
    xlsxwriter = require("xlsxwriter", "files")
    book = xlsxwriter.Workbook(path, {"constant_memory": True, "use_zip64": True})
    rows = _span_rows(records)
    header = next(rows)
    sheet, cut = _add_sheet(book, header), 0
    for number, row in enumerate(rows):
        if number and not number % (SHEET_ROWS - 1):
            sheet = _add_sheet(book, header)
        cut += _write_row(sheet, 1 + number % (SHEET_ROWS - 1), row)
    try:
        book.close()
    except xlsxwriter.exceptions.FileCreateError as error:
        raise error.args[0] from None  # the OSError
    if cut:
        logger.warning("Cells cut to Excel's %d characters: %d.", _CELL_CHARACTERS, cut)


def _add_sheet(book: Any, header: list[str]) -> Any:
    sheet = book.add_worksheet()
    sheet.freeze_panes(1, 0)
    for name, width in (("label", 30), ("span", 40), ("context", 60)):
        sheet.set_column(header.index(name), header.index(name), width)
    _write_row(sheet, 0, header)
    return sheet


def _write_row(sheet: Any, number: int, row: list[Any]) -> int:
    """Return how many cells were too long."""
    for column, cell in enumerate(row):
        if isinstance(cell, int) and abs(cell) >= 10**15:  # Excel keeps 15 digits
            cell = str(cell)
        if not isinstance(cell, str):
            sheet.write(number, column, cell)
        elif cell.startswith("<r>") and cell.endswith("</r>"):  # or it is taken for markup
            sheet.write_rich_string(number, column, cell[0], cell[1], cell[2:_CELL_CHARACTERS])
        elif cell:
            sheet.write_string(number, column, cell[:_CELL_CHARACTERS])  # never as a formula
    return sum(isinstance(cell, str) and len(cell) > _CELL_CHARACTERS for cell in row)


def _span_rows(records: Iterable[Record]) -> Iterator[list[Any]]:
    """The header, then the rows. A text without spans gets one row, so that it still counts."""
    names: dict[str, None] = {}
    # The header needs every record's columns, so the records wait on disk.
    with TemporaryFile("w+", encoding="ascii") as waiting:
        for record in records:
            names.update(dict.fromkeys(record["meta"]))
            print(json.dumps(record), file=waiting)
        yield [*COLUMNS, *(f"meta.{name}" if name.lower() in COLUMNS else name for name in names)]
        waiting.seek(0)
        for record in map(json.loads, waiting):
            text = record["text"]
            meta = [_flat(record["meta"].get(name)) for name in names]
            shared = [record["credibility"], record["english"], *meta]
            for span in record["spans"]:
                context = text[max(0, span["start"] - CONTEXT) : span["end"] + CONTEXT]
                cells = [span[key] for key in ("label", "score", "start", "end", "text")]
                yield [record["id"], *cells, context, *shared]
            if not record["spans"]:
                yield [record["id"], *[None] * 5, text[: 2 * CONTEXT], *shared]


def _flat(value: object) -> object:
    return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value
