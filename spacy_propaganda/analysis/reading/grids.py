"""Rows of cells as people lay them out: titles above the header, blank rows, unnamed columns."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from statistics import multimode
from typing import Any, NamedTuple

from ...errors import InputError
from .rows import Reading, Row, Rows

HEAD_ROWS = 30

logger = logging.getLogger(__name__)


class Line(NamedTuple):
    where: str
    cells: list[Any]
    share: float


def width(cells: Sequence[Any]) -> int:
    """The number of cells up to the last that is not blank."""
    return next((n for n in range(len(cells), 0, -1) if str(cells[n - 1]).strip()), 0)


def take_head(lines: Iterator[Line | InputError]) -> list[Line | InputError]:
    filled = (line for line in lines if isinstance(line, InputError) or width(line.cells))
    return list(islice(filled, HEAD_ROWS))


def find_header(head: Iterable[Line | InputError], reading: Reading) -> Line | None:
    """The first line that names the text column, or is as wide as lines usually are."""
    lines = [line for line in head if isinstance(line, Line)]
    usual = max(multimode(width(line.cells) for line in lines), default=0)
    named = (line for line in lines if any(map(reading.names_text, line.cells)))
    wide = (line for line in lines if width(line.cells) >= usual)
    found = list(filter(None, [next(named, None), next(wide, None)]))
    if len(found) == 2 and _count_filled(found[1]) == 1:  # a title in a table of one column
        return found[0]
    return min(found, key=lines.index, default=None)


def name_cells(
    head: list[Line | InputError], rest: Iterable[Line | InputError], reading: Reading
) -> Rows:
    header = find_header(head, reading)
    if header is None:
        yield from (line for line in head if isinstance(line, InputError))
        return
    if titles := head.index(header):
        logger.warning("%s: taken as the header; what is above it is skipped.", header.where)
    names = _column_names(header.cells)
    text_at = next((at for at, name in enumerate(names) if reading.names_text(name)), 0)
    titled = header.cells[: width(header.cells)]
    for line in chain(head[titles + 1 :], rest):
        if isinstance(line, InputError):
            yield line
        elif not width(line.cells) or (len(titled) > 1 and line.cells[: len(titled)] == titled):
            continue  # blank, or the header again where files were joined
        elif width(line.cells) > len(names) or len(line.cells) <= text_at:
            yield InputError(
                f"{line.where}: the header has {len(names)} cells, but this row has "
                f"{len(line.cells)}. Look for a cell that needs quotes."
            )
        else:
            cells = zip_longest(names, header.cells, line.cells[: len(names)], fillvalue="")
            fields = {name: cell for name, title, cell in cells if title != "" or cell != ""}
            yield Row(line.where, fields, line.share)


def _count_filled(line: Line) -> int:
    return sum(bool(str(cell).strip()) for cell in line.cells)


def _column_names(cells: Sequence[Any]) -> list[str]:
    names: list[str] = []
    for number, cell in enumerate(cells, start=1):
        name = str(cell).strip() or f"column {number}"
        names.append(f"{name} (column {number})" if name in names else name)
    return names
