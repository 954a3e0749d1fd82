"""Tables of rates as pictures, narrow enough to be read on a phone."""

import base64
import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta

import matplotlib.style
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from ..views.display import printable_line

# Okabe and Ito's colours, each with a shape, so that none has to be told by colour.
SERIES = (("#000", "o"), ("#0072b2", "v"), ("#d55e00", "s"), ("#009e73", "^"), ("#cc79a7", "D"))

_WIDTH_INCHES = 4.2
_RATE = "spans per 1,000 words"
_STYLE = {
    "svg.fonttype": "none",  # the browser draws the text, in any script
    "svg.hashsalt": "report",
    "text.parse_math": False,  # "$" in a group's name is only a dollar sign
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": "#e6e6e6",
    "figure.constrained_layout.use": True,
}


def interval_chart(rows: pd.DataFrame, names: str) -> str:
    """A dot and its interval for each row, named by the column `names`."""
    rows = rows.sort_values("rate", kind="stable")
    places = np.arange(len(rows))
    with _axes(0.6 + 0.22 * len(rows)) as axes:
        axes.hlines(places, rows["low"], rows["high"], color=SERIES[0][0])
        _dots(axes, rows["rate"], places, rows["low"].notna(), *SERIES[0])
        axes.set_yticks(places, map(_shorten, rows[names]))
        axes.set(xlim=(0, None), ylim=(-0.6, len(rows) - 0.4), xlabel=_RATE)
        axes.grid()
        return _data_url(axes)


def trend_chart(rows: pd.DataFrame, groups: Sequence[str], step_days: int) -> str:
    """A line for each group, broken where a period has no documents."""
    step = timedelta(step_days)
    with _axes(2.5 + 0.2 * ((len(groups) + 1) // 2)) as axes:
        handles = []
        for group, (color, marker) in zip(groups, SERIES, strict=False):
            points = rows[rows["group"] == group]
            periods, rate = points["period"].to_numpy(), points["rate"].to_numpy()
            gaps = np.flatnonzero(np.diff(periods) > 1.5 * step) + 1
            line = np.insert(periods, gaps, periods[gaps]), np.insert(rate, gaps, np.nan)
            axes.plot(*line, color=color, linewidth=1)
            axes.vlines(periods, points["low"], points["high"], color=color, alpha=0.35)
            handles.append(_dots(axes, periods, rate, points["low"].notna(), color, marker))
        # With fewer days than ticks, the ticks would be hours.
        margin = max(step, timedelta(2), (rows["period"].max() - rows["period"].min()) / 30)
        axes.set(ylim=(0, None), ylabel=_RATE)
        axes.set_xlim(rows["period"].min() - margin, rows["period"].max() + margin)
        locator = AutoDateLocator(minticks=2, maxticks=7)
        axes.xaxis.set(major_locator=locator, major_formatter=ConciseDateFormatter(locator))
        axes.grid(axis="y")
        names = list(map(_shorten, groups))
        axes.figure.legend(handles, names, loc="outside upper left", ncols=2, frameon=False)
        return _data_url(axes)


def _dots(
    axes: Axes, x: ArrayLike, y: ArrayLike, has_interval: pd.Series, color: str, marker: str
) -> Line2D:
    """Hollow where there are too few documents for an interval. Return the filled ones."""
    for chosen, face in ((~has_interval, "white"), (has_interval, color)):
        points = np.asarray(x)[chosen], np.asarray(y)[chosen]
        [dots] = axes.plot(*points, marker, color=color, mfc=face, ms=4, clip_on=False, zorder=3)
        dots.set_in_layout(False)
    return dots


def _shorten(name: str) -> str:
    name = printable_line(name)
    return name if len(name) <= 26 else f"{name[:17]}…{name[-8:]}"


@contextmanager
def _axes(height_inches: float) -> Iterator[Axes]:
    # The user's own matplotlibrc must not change the report.
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield Figure(figsize=(_WIDTH_INCHES, height_inches)).subplots()


def _data_url(axes: Axes) -> str:
    svg = io.BytesIO()
    axes.figure.figure.savefig(svg, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(svg.getvalue()).decode()}"
