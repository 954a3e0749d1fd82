"""The steps of a trend."""

from collections import Counter
from collections.abc import Callable, Mapping
from datetime import date, timedelta
from statistics import median
from typing import NamedTuple

from ..errors import InputError
from .dates import Day
from .rates import MIN_DOCUMENTS

_MOST_STEPS = 60
_FEWEST_STEPS = 4


class Period(NamedTuple):
    days: int
    start: Callable[[date], date]


PERIODS = {
    "day": Period(1, lambda day: day),
    "week": Period(7, lambda day: day - timedelta(day.weekday())),
    "month": Period(30, lambda day: day.replace(day=1)),
    "quarter": Period(91, lambda day: date(day.year, day.month - (day.month - 1) % 3, 1)),
    "year": Period(365, lambda day: date(day.year, 1, 1)),
    "decade": Period(3652, lambda day: date(day.year // 10 * 10, 1, 1)),
}


def choose_period(documents: Mapping[Day, int], wanted: str | None = None) -> str:
    """The shortest step that is well filled, or else the last that leaves a trend to see."""
    names = list(PERIODS)
    allowed = names[max(names.index(day.precision) for day in documents) :]
    if wanted:
        if wanted not in allowed:
            raise InputError(f"With these dates, --period must be one of {', '.join(allowed)}.")
        return wanted
    chosen = allowed[0]
    for name in allowed:
        steps: Counter[date] = Counter()
        for day, count in documents.items():
            steps[PERIODS[name].start(day.date)] += count
        if len(steps) < _FEWEST_STEPS:
            break
        chosen = name
        if len(steps) <= _MOST_STEPS and median(steps.values()) >= MIN_DOCUMENTS:
            break
    return chosen
