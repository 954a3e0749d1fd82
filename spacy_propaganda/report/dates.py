"""A column of dates as people write them. What could be read in two ways is refused."""

import re
from collections.abc import Collection
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from dateutil import parser

from ..errors import InputError

ORDERS = ("dmy", "mdy", "ymd")

_TIME = re.compile(
    r"(?<=^\d{8})(?:T\d{4}\S*|\d{4}$|\d{6}$)"
    r"|(?:T|\bat )?\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?:\s*[ap]\.?m\b\.?)?"
    r"(?:\s*(?:Z|UTC|(?!OCT)[A-Z]{1,4}T)\b)?(?:\s*[+-]\d\d(?::?\d\d)?)?(?:\s*[(\[].*)?",
    re.IGNORECASE,
)
_YEAR_LAST = re.compile(r"(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{4}|\d\d)")
_UNIX_TIME = re.compile(r"\d{9,10}(?:\.\d+)?|(\d{13})")
# Others are placeholders such as 9999-12-31, or the default of a date that has no year.
_YEARS = range(1000, 2100)
# A part that a date lacks is filled in from a default, and so differs between these two.
_DEFAULTS = datetime(1, 1, 1), datetime(2, 3, 3)


class Day(NamedTuple):
    date: date
    precision: str = "day"  # or "month" or "year"


def read_dates(values: Collection[str], order: str | None = None) -> dict[str, Day | None]:
    """None for a value that is no date. The day is the one written, whatever the time zone."""
    if order not in (None, *ORDERS):
        raise InputError(f"The date order must be one of {', '.join(ORDERS)}, not {order!r}.")
    days = {value: _without_time(value.removesuffix(".0")) for value in values}
    distinct = sorted(set(days.values()))
    order = order or _tell_order([m for day in distinct if (m := _YEAR_LAST.fullmatch(day))])
    parsed = {day: _parse(day, order) for day in distinct}
    parsed = {text: day for text, day in parsed.items() if day and day.date.year in _YEARS}
    return {value: parsed.get(day) for value, day in days.items()}


def _without_time(value: str) -> str:
    if match := _UNIX_TIME.fullmatch(value):
        seconds = float(value) / (1000 if match[1] else 1)
        return str((datetime.fromtimestamp(0, UTC) + timedelta(seconds=seconds)).date())
    return _TIME.sub(" ", value).strip(" ,")


def _tell_order(dates: list[re.Match[str]]) -> str:
    """One date such as 25/03/2024 settles the order for its whole column."""
    advice = "Add --date-order dmy, mdy or ymd."
    if short := next((m for m in dates if len(m[3]) == 2), None):
        raise InputError(f"The date {short[0]!r} does not show which part is the year. {advice}")
    day_first = next((m[0] for m in dates if int(m[2]) <= 12 < int(m[1]) <= 31), None)
    month_first = next((m[0] for m in dates if int(m[1]) <= 12 < int(m[2]) <= 31), None)
    if day_first and month_first:
        raise InputError(
            f"The dates mix day first ({day_first!r}) and month first ({month_first!r}). "
            "Write them all one way, such as 2024-03-25."
        )
    unclear = next((m[0] for m in dates if 0 < int(m[1]) != int(m[2]) <= 12), None)
    if unclear and not (day_first or month_first):
        raise InputError(f"The date {unclear!r} could be day first or month first. {advice}")
    return "dmy" if day_first else "mdy"


def _parse(text: str, order: str) -> Day | None:
    try:
        if match := _YEAR_LAST.fullmatch(text):
            parts = dict(zip(order, match.groups(), strict=True))
            year = "%y" if len(parts["y"]) == 2 else "%Y"
            return Day(datetime.strptime("{d} {m} {y}".format(**parts), f"%d %m {year}").date())
        if text.isdecimal() and len(text) not in (4, 8):  # dateutil would read 201609 as a day
            return None
        first, second = (parser.parse(text, default=day, ignoretz=True) for day in _DEFAULTS)
    except (ValueError, OverflowError):
        return None
    # dateutil would read 2016-25-03 as a day in March, but 2016-05-03 as one in May.
    swapped = re.match(r"\d{4}\W(\d\d)", text)
    if swapped and int(swapped[1]) > 12:
        return None
    if first.month != second.month:
        return Day(first.date(), "year")
    return Day(first.date(), "day" if first.day == second.day else "month")
