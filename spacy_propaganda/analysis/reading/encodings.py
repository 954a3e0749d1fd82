"""Bytes to text: Unicode where the bytes are Unicode, otherwise Windows-1252 with a warning."""

import io
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import filterfalse, takewhile
from pathlib import Path
from typing import BinaryIO, TextIO

from bs4 import UnicodeDammit

from ...errors import InputError

_UNDECODED = re.compile("[\udc80-\udcff]")
_SAMPLE = 4096
_TRUSTED = ("utf-8", "utf-16le", "utf-16be", "utf-32le", "utf-32be", "windows-1252")

logger = logging.getLogger(__name__)


@contextmanager
def open_text(path: Path, encoding: str | None) -> Iterator[TextIO]:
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
        raise InputError(f"{where}: damaged, or in another encoding. See --encoding.")


def _as_text(
    raw: BinaryIO, where: object, encoding: str | None, newline: str | None
) -> io.TextIOWrapper:
    if encoding is None:
        # Candidates in a fixed order: statistical guessers misread short files.
        guess = UnicodeDammit(_sample(raw), user_encodings=["utf-8", "windows-1252"])
        encoding = guess.original_encoding if guess.original_encoding in _TRUSTED else "utf-8"
        raw.seek(0)
        if encoding == "windows-1252":
            logger.warning("%s: not UTF-8, so read as %s. See --encoding.", where, encoding)
    return io.TextIOWrapper(raw, encoding, errors="surrogateescape", newline=newline)


def _sample(raw: BinaryIO) -> bytes:
    """The first block that is not plain ASCII, extended so that it cuts no character in two."""

    def parts(size: int) -> Iterator[bytes]:
        while part := raw.read(size):
            yield part

    block = next(filterfalse(bytes.isascii, parts(_SAMPLE)), b"ASCII")
    rest = takewhile(lambda pair: not pair.isascii(), parts(2))
    return block + b"".join(rest)
