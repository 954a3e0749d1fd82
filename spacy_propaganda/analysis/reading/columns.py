"""A table's rows as texts."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from ...errors import InputError
from ..records import Text, check_length
from ..tables import find_column, offer_columns, scan_rows
from .rows import ID_COLUMNS, TEXT_COLUMNS, Reading, Row

# JSON objects need not all have the same keys.
_HEAD_ROWS = 100


def read_table(
    path: Path, reading: Reading, suffix: str, id_prefix: str
) -> Iterator[tuple[Text, float] | InputError]:
    """Yield each text with the share of the file read so far, or the error of a bad row."""
    rows = _ending_with_error(scan_rows(path, reading, suffix))
    head = list(islice(rows, _HEAD_ROWS))
    columns = dict.fromkeys(name for row in head if isinstance(row, Row) for name in row.fields)
    if not columns:
        raise next((row for row in head if isinstance(row, InputError)), _empty(path))
    try:
        text_column = find_column(columns, reading.text_column, TEXT_COLUMNS, "--text-column")
        id_column = find_column(columns, reading.id_column, ID_COLUMNS, "--id-column")
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    if text_column is None:
        raise InputError(
            f"{path}: no obvious text column. {offer_columns(columns, '--text-column')}"
        )
    for number, row in enumerate(chain(head, rows), start=1):
        try:
            if isinstance(row, InputError):
                raise row
            text = _take(row, text_column)
            check_length(text, row.where)
            key = f"{id_prefix}{number}"
            if id_column and id_column in row.fields:
                key = _take(row, id_column)
        except InputError as error:
            yield error
        else:
            meta = {
                k: value for k, value in row.fields.items() if k not in (text_column, id_column)
            }
            yield Text(key, text, meta), row.share


def _take(row: Row, column: str) -> str:
    if column not in row.fields:
        raise InputError(f"{row.where}: has no {column!r}.")
    value = row.fields[column]
    if isinstance(value, list | dict):
        raise InputError(f"{row.where}: {column!r} is a {type(value).__name__}, not a string.")
    return "" if value is None else str(value)


def _ending_with_error(rows: Iterator[Row | InputError]) -> Iterator[Row | InputError]:
    """So that the rows before the damage in a file are kept."""
    try:
        yield from rows
    except InputError as error:
        yield error


def _empty(path: Path) -> InputError:
    return InputError(f"{path}: has no rows of data.")
