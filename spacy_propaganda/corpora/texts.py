"""What the readers return, and the checks they share."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from ..errors import InputError
from ..metrics import Annotation


@dataclass(frozen=True)
class AnnotatedText:
    """`annotations` is None if nobody annotated the text, and empty if they found nothing."""

    id: str
    text: str
    annotations: list[Annotation] | None = None


def parse_label(value: object, known: Sequence[str], where: str) -> str:
    """Return the official spelling, whatever the letter case and surrounding space."""
    spellings = {label.casefold(): label for label in known}
    key = unicodedata.normalize("NFC", str(value)).strip().casefold()
    if key not in spellings:
        close = get_close_matches(key, spellings, n=1)
        hint = f" Did you mean {spellings[close[0]]!r}?" if close else ""
        raise InputError(f"{where}: unknown technique {value!r}.{hint}")
    return spellings[key]


def parse_offsets(start: object, end: object, text: str | None, where: str) -> tuple[int, int]:
    """Return a range that is not empty and, if the text is known, lies inside it."""
    try:
        first, last = int(str(start)), int(str(end))
    except ValueError:
        raise InputError(
            f"{where}: start and end must be whole numbers, not {start!r} and {end!r}."
        ) from None
    if not 0 <= first < last:
        raise InputError(f"{where}: offsets {first} and {last} do not satisfy 0 <= start < end.")
    if text is not None and last > len(text):
        raise InputError(f"{where}: end {last} is beyond the text's {len(text)} characters.")
    return first, last
