"""The rows of a table, whatever its format, and finding its columns."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from ..errors import InputError
from .reading.delimited import read_delimited
from .reading.objects import read_json, read_json_lines
from .reading.parquet import read_parquet
from .reading.rows import ID_COLUMNS, TEXT_COLUMNS, Reading, Rows, blaming, column_key
from .reading.workbooks import read_workbook

__all__ = ["ID_COLUMNS", "TEXT_COLUMNS", "Reading", "find_column", "read_rows", "scan_rows"]

TABLE_READERS: dict[str, Callable[[Path, Reading], Rows]] = {
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".xlsx": read_workbook,
    ".json": read_json,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
    ".parquet": read_parquet,
}


def read_rows(
    path: str | Path, reading: Reading | None = None
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each row after its place, such as "posts.csv, line 12". A bad row raises InputError.

    Values are those of JSON. CSV and TSV give only strings, and an empty cell is "".
    """
    for row in scan_rows(Path(path), reading or Reading()):
        if isinstance(row, InputError):
            raise row
        yield row.where, row.fields


def scan_rows(path: Path, reading: Reading, suffix: str | None = None) -> Rows:
    """Yield the error in place of a bad row, and go on. `suffix` replaces the file's own."""
    reader = TABLE_READERS.get(suffix or path.suffix.lower())
    if reader is None:
        raise InputError(f"{path}: not a table. Its name must end in {', '.join(TABLE_READERS)}.")
    with blaming(path):
        yield from reader(path, reading)


def find_column(
    columns: Iterable[str], wanted: str | None, usual_names: Iterable[str], option: str
) -> str | None:
    """Find `wanted`, or else a column with a usual name, ignoring case, spaces and underscores.

    The first usual name wins over the others. None means that no column has any. A wanted column
    that is absent, or a choice between several, raises an InputError that names `option`.
    """
    columns = list(columns)
    if wanted in columns:
        return wanted
    keys = [column_key(name) for name in ([wanted] if wanted else usual_names)]
    found = [name for name in columns if column_key(name) in keys[:1]]
    found = found or [name for name in columns if column_key(name) in keys]
    if len(found) > 1:
        raise InputError(f"{option} could be {' or '.join(map(repr, found))}. Choose one.")
    if wanted and not found:
        raise InputError(f"there is no column {wanted!r}. {offer_columns(columns, option)}")
    return found[0] if found else None


def offer_columns(columns: Iterable[str], option: str) -> str:
    return f"Name one with {option}: {', '.join(map(repr, columns))}."
