"""JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

from ...errors import InputError
from .encodings import check_decoded, open_text
from .rows import Reading, Row, Rows, plain

_BLOCK = 1 << 16
_BETWEEN_ENTRIES = re.compile(r"[\s,\[\]]*")
_DECODER = json.JSONDecoder(strict=False)


def read_json_lines(path: Path, reading: Reading) -> Rows:
    size = path.stat().st_size
    with open_text(path, reading.encoding) as stream:
        for number, line in enumerate(stream, start=1):
            if line.strip():
                where = f"{path}, line {number}"
                try:
                    value = _DECODER.decode(line.lstrip("\ufeff"))
                except json.JSONDecodeError as error:
                    yield InputError(f"{where}: not valid JSON ({error.msg}).")
                else:
                    yield _row(where, value, line, stream.buffer.tell() / size)


def read_json(path: Path, reading: Reading) -> Rows:
    """Read a list of objects, objects one after another, or an object around such a list."""
    size, done, count = path.stat().st_size, 0, 0
    with open_text(path, reading.encoding) as stream:
        for line, value, source, in_list in _values(stream, path):
            entries = [value] if in_list else _unwrap(value, reading)
            if entries != [value]:
                check_decoded(source, path)
            for entry in entries:
                count += 1
                done += len(source) // len(entries)
                if entry is value:
                    yield _row(f"{path}, line {line}, entry {count}", entry, source, done / size)
                else:
                    yield _row(f"{path}, entry {count}", entry, "", done / size)


def _row(where: str, value: Any, source: str, share: float) -> Row | InputError:
    try:
        check_decoded(source, where)
    except InputError as error:
        return error
    if not isinstance(value, dict):
        return InputError(f'{where}: expected an object, such as {{"text": "..."}}.')
    return Row(where, plain(value), share)


def _unwrap(value: Any, reading: Reading) -> list[Any]:
    if isinstance(value, dict) and not any(
        reading.names_text(key) and isinstance(item, str) for key, item in value.items()
    ):
        lists = [v for v in value.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
        if len(lists) == 1:
            return lists[0]
    return [value]


def _values(stream: TextIO, path: Path) -> Iterator[tuple[int, Any, str, bool]]:
    """Yield each value's line, the value, its source, and whether a list holds it.

    ijson would stream too, but it gives no lines, refuses NaN and alters lone surrogates.
    """
    text, at, line, depth = "", 0, 1, 0
    while True:
        gap = _BETWEEN_ENTRIES.match(text, at)[0]  # type: ignore[index]
        at += len(gap)
        line += gap.count("\n")
        depth += gap.count("[") - gap.count("]")
        try:
            value, end = _DECODER.raw_decode(text, at)
        except json.JSONDecodeError as error:
            cut_short = error.msg.startswith("Unterminated") or error.pos > len(text) - 16
            if cut_short and (more := stream.read(max(_BLOCK, len(text) - at))):
                text, at = text[at:] + more, 0
                continue
            if at == len(text) and not depth:
                return
            check_decoded(text[at : error.pos + 2], f"{path}, line {line}")
            line += text.count("\n", at, error.pos)
            raise InputError(
                f"{path}, line {line}: not valid JSON ({error.msg}). The rest is not read."
            ) from None
        yield line, value, text[at:end], depth > 0
        line += text.count("\n", at, end)
        at = end
