"""CSV and TSV."""

import csv
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from ...errors import InputError
from ..records import MAX_LENGTH
from .encodings import check_decoded, open_text
from .grids import Line, find_header, name_cells, take_head, width
from .rows import Reading, Rows


def read_delimited(path: Path, reading: Reading) -> Rows:
    csv.field_size_limit(max(csv.field_size_limit(), 10 * MAX_LENGTH))
    with open_text(path, reading.encoding) as stream:
        start = stream.tell()

        def parse(delimiter: str, spaced: bool = False) -> Iterator[Line | InputError]:
            stream.seek(start)
            return _parse(stream, path, delimiter, spaced)

        # csv.Sniffer is misled by title rows, and by the commas of prose.
        delimiters = ",;\t|" if path.suffix.lower() == ".csv" else "\t,;|"
        heads = {mark: take_head(parse(mark)) for mark in delimiters}
        delimiter = max(heads, key=lambda mark: _fit(heads[mark], reading))
        header = find_header(heads[delimiter], reading)
        # In a file typed as "id, text", the space belongs to the delimiter.
        starts = {cell[:1] for cell in header.cells[1:]} if header else set()
        lines = parse(delimiter, spaced=starts == {" "})
        yield from name_cells(take_head(lines), lines, reading)


def _fit(head: list[Line | InputError], reading: Reading) -> tuple[bool, bool, float, int]:
    header = find_header(head, reading)
    if header is None:
        return False, False, 0, 0
    body = head[head.index(header) :]
    regular = sum(isinstance(line, Line) and len(line.cells) == len(header.cells) for line in body)
    columns = width(header.cells)
    return any(map(reading.names_text, header.cells)), columns > 1, regular / len(head), columns


def _parse(stream: TextIO, path: Path, delimiter: str, spaced: bool) -> Iterator[Line | InputError]:
    size = path.stat().st_size
    taken: list[str] = []
    again: deque[str] = deque()

    def feed() -> Iterator[str]:
        while line := (again.popleft() if again else stream.readline()):
            taken.append(line)
            yield line

    number = 1
    while True:
        where = f"{path}, line {number}"
        try:
            reader = csv.reader(feed(), delimiter=delimiter, skipinitialspace=spaced, strict=True)
            cells = next(reader, None)
        except csv.Error:
            # An unclosed quote must not swallow the rows after it.
            again.extendleft(reversed(taken[1:]))
            del taken[1:]
            # Many TSV files quote nothing, so there a quotation mark is text.
            cells = taken[0].rstrip("\n").split("\t") if delimiter == "\t" else None
        if not taken:
            return
        try:
            check_decoded("".join(taken), where)
            if cells is None:
                raise InputError(f'{where}: a stray quotation mark. In a quoted cell, write "".')
            yield Line(where, cells, stream.buffer.tell() / size)
        except InputError as error:
            yield error
        number += len(taken)
        taken.clear()
