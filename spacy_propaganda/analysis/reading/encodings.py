"""Bytes to text: Unicode where the bytes are Unicode, otherwise Windows-1252 with a warning."""

import io
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO

from bs4 import UnicodeDammit

from ...errors import InputError

_UNDECODED = re.compile("[\udc80-\udcff]")
_SAMPLE = 4096

logger = logging.getLogger(__name__)


@contextmanager
def open_text(path: Path, encoding: str | None) -> Iterator[io.TextIOWrapper]:
    """Line breaks become "\\n". Bad bytes wait for `check_decoded`, so they cost only their row."""
    with path.open("rb") as raw, _as_text(raw, path, encoding, newline=None) as stream:
        if stream.read(1) != "\ufeff":
            stream.seek(0)
        yield stream


def decode(data: bytes, where: object, encoding: str | None) -> str:
    """Line breaks and a byte order mark stay, since they count in offsets."""
    text = _as_text(io.BytesIO(data), where, encoding, newline="").read()
    check_decoded(text, where)
    return text


def check_decoded(text: str, where: object) -> None:
    if "\0" in text:
        raise InputError(f"{where}: holds NUL bytes. If it is text, name its --encoding.")
    if not text.isascii() and _UNDECODED.search(text):
        raise InputError(f"{where}: damaged, or in another encoding than the rest. See --encoding.")


def _as_text(
    raw: BinaryIO, where: object, encoding: str | None, newline: str | None
) -> io.TextIOWrapper:
    if encoding is None:
        # Candidates in a fixed order: statistical guessers misread short files.
        guess = UnicodeDammit(_sample(raw), user_encodings=["utf-8", "windows-1252"])
        encoding = guess.original_encoding or "utf-8"
        raw.seek(0)
        if not encoding.startswith("utf"):
            logger.warning("%s: not UTF-8, so read as %s. See --encoding.", where, encoding)
    return io.TextIOWrapper(raw, encoding, errors="surrogateescape", newline=newline)


def _sample(raw: BinaryIO) -> bytes:
    """The first block that is not plain ASCII, extended so that it cuts no character in two."""
    block = next((part for part in iter(lambda: raw.read(_SAMPLE), b"") if not part.isascii()), b"")
    return block + b"".join(
        takewhile(lambda pair: not pair.isascii(), iter(lambda: raw.read(2), b""))
    )
