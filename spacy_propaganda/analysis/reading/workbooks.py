"""Excel workbooks."""

import logging
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from ...errors import InputError
from ...extras import require
from .grids import Line, find_header, name_cells, take_head
from .rows import Reading, Rows, plain

# A cell cannot spill into the next, so cells to the right of the header are unnamed columns.
_SPARE_COLUMNS = 16
_ESCAPE = re.compile("_x(00[01][0-9A-F])_")

logger = logging.getLogger(__name__)


def read_workbook(path: Path, reading: Reading) -> Rows:
    openpyxl = require("openpyxl", "files")
    with warnings.catch_warnings(action="ignore"):  # about styles
        book = openpyxl.load_workbook(path, read_only=True, data_only=True)
    with closing(book):
        names = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if reading.sheet and reading.sheet not in book.sheetnames:
            raise InputError(f"{path}: no sheet {reading.sheet!r}. It has: {', '.join(names)}.")
        tables = []
        for name in [reading.sheet] if reading.sheet else names:
            lines = _lines(book[name], path)
            head = take_head(lines)
            if header := find_header(head, reading):
                tables.append((any(map(reading.names_text, header.cells)), name, head, lines))
                header.cells.extend([""] * _SPARE_COLUMNS)
        if tables:
            _, name, head, lines = max(tables, key=lambda table: table[0])
            if len(tables) > 1:
                logger.warning("%s: only sheet %r is read. See --sheet.", path, name)
            yield from name_cells(head, lines, reading)


def _lines(sheet: Any, path: Path) -> Iterator[Line | InputError]:
    height, columns = sheet.max_row or 0, 0
    sheet.reset_dimensions()  # some programs state too few, and rows would be lost
    for number, row in enumerate(sheet.iter_rows(), start=1):
        columns = max(columns, len(row))
        cells = [*map(_value, row), *[""] * (columns - len(row))]
        yield Line(f"{path}, row {number}", cells, number / height if number <= height else 0)


def _value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, str):
        # Excel escapes control characters.
        return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), value).replace("\r\n", "\n")
    if type(value) is int and re.fullmatch("00+", cell.number_format):
        return f"{value:0{len(cell.number_format)}}"  # an id that is shown as 007
    return "" if value is None else plain(value)
