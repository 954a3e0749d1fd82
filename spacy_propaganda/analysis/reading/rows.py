"""What all readers share: their settings, their rows, and how they fail."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cached_property
from typing import Any, NamedTuple

from ...errors import InputError

TEXT_COLUMNS = (
    *("text", "full_text", "fulltext", "post_text", "tweet_text", "article_text", "body_text"),
    *("content", "body", "message", "article", "post", "tweet", "comment", "speech", "transcript"),
)
ID_COLUMNS = ("id", "id_str", "post_id", "tweet_id", "article_id", "doc_id", "document_id")

_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(frozen=True)
class Reading:
    """How to read files. What is None is told from each file."""

    text_column: str | None = None
    id_column: str | None = None
    sheet: str | None = None
    encoding: str | None = None

    def names_text(self, name: object) -> bool:
        return isinstance(name, str) and column_key(name) in self._text_keys

    @cached_property
    def _text_keys(self) -> set[str]:
        return set(map(column_key, [self.text_column] if self.text_column else TEXT_COLUMNS))


class Row(NamedTuple):
    where: str
    fields: dict[str, Any]
    share: float  # of the file, read so far


# A row that cannot be read is yielded as its error, since raising would end the reader.
Rows = Iterator[Row | InputError]


def column_key(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).casefold()


def plain(value: Any) -> Any:
    """The nearest value that JSON and UTF-8 can hold. Dates are written as in ISO 8601."""
    if isinstance(value, str):
        return value if value.isascii() else _SURROGATE.sub("\ufffd", value)
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict):
        return {plain(str(key)): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    if isinstance(value, bytes):
        return value.decode("utf-8", "backslashreplace")
    if isinstance(value, datetime):
        return value.isoformat().removesuffix("T00:00:00")
    return value.isoformat() if isinstance(value, date | time) else str(value)


@contextmanager
def blaming(where: object) -> Iterator[None]:
    """Name the file in any error. On damaged files, parsers raise nearly every kind."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        reason = getattr(error, "strerror", None) or f"cannot be read ({error})"
        raise InputError(f"{where}: {reason}.") from error
