"""The tables and the plot of docs/results.md, from the figures of each shipped model."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from ..techniques import PTC_TECHNIQUES, TECHNIQUES
from .pages import fill_block, table

Figures = Mapping[str, Any]

# With the best published figure.
_MEASURES = {
    "meme_spans": ("SemEval-2021 subtask 2 (spans), test F1", "0.482"),
    "meme_labels": ("SemEval-2021 subtask 1 (from the spans), test micro F1", "about 0.60"),
    "news_classification": ("PTC dev, technique classification, micro F1", "0.705"),
    "news_identification": ("PTC dev, span identification, F1", "0.522"),
    "news_spans": ("PTC dev, labelled spans, F1", ""),
    "credibility": ("Webis held-out outlets, article AUC", ""),
}


def _with_interval(figure: Figures) -> str:
    low, high = figure["interval"]
    return f"{figure['auc' if 'auc' in figure else 'f']:.3f} ({low:.3f}–{high:.3f})"


def _headline(models: Mapping[str, Figures]) -> str:
    rows = [
        [title, best, *(_with_interval(figures[key]) for figures in models.values())]
        for key, (title, best) in _MEASURES.items()
    ]
    return table(["measure", "best published", *(f"`{name}`" for name in models)], rows)


def _by_technique(models: Mapping[str, Figures], labels: tuple[str, ...], **keys: str) -> str:
    columns = {
        f"{title}, `{name}`": figures[key]
        for title, key in keys.items()
        for name, figures in models.items()
    }
    first = next(iter(columns.values()))["per_type"]
    rows = [
        [
            label,
            first[label]["gold"],
            *(f"{c['per_type'][label]['f']:.2f}" for c in columns.values()),
        ]
        for label in labels
        if first.get(label, {}).get("gold")
    ]
    rows.append(["**macro F1**", "", *(f"{c['macro_f']:.3f}" for c in columns.values())])
    return table(["technique", "gold spans", *columns], rows)


def _trust(models: Mapping[str, Figures]) -> str:
    first = next(iter(models.values()))
    rows = []

    def add(title: str, cell: Callable[..., str], *path: str) -> None:
        cells = []
        for value in models.values():
            for key in path:
                value = value[key]
            cells.append(cell(value))
        rows.append([title, *cells])

    add("calibration error, memes", "{:.3f}".format, "meme_calibration", "error")
    add("calibration error, news", "{:.3f}".format, "news_calibration", "error")
    add(
        f"neutral sentences flagged, of {first['neutral']['sentences']}",
        "{:.1%}".format,
        "neutral",
        "flagged",
    )
    for genre in first["neutral"]["by_genre"]:
        add(f"&emsp;{genre}", "{:.1%}".format, "neutral", "by_genre", genre)
    add(
        f"swaps that change the techniques, of {first['swaps']['pairs']}",
        "{:.1%}".format,
        "swaps",
        "changed",
    )
    add(
        "&emsp;among swaps that the trunk can see",
        "{0[visible_changed]} of {0[visible_pairs]}".format,
        "swaps",
    )
    for axis in first["swaps"]["by_axis"]:
        lean = "{0[first_side_more]} : {0[second_side_more]}".format
        add(
            f"&emsp;{axis}: more techniques for the first : second side",
            lean,
            "swaps",
            "by_axis",
            axis,
        )
    for side in first["spans_per_1000_words"]:
        add(f"spans per 1,000 words, {side} outlet", "{:.1f}".format, "spans_per_1000_words", side)
    return table(["", *(f"`{name}`" for name in models)], rows)


def _plot_reliability(models: Mapping[str, Figures], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4), layout="constrained")
    for axes, (name, figures) in zip(figure.subplots(1, len(models)), models.items(), strict=True):
        axes.plot([0, 1], [0, 1], color="0.7", linestyle=":")
        for key, label, marker in (("meme", "memes", "o"), ("news", "news", "s")):
            scores, hit_rates, spans = zip(*figures[f"{key}_calibration"]["bins"], strict=True)
            axes.plot(scores, hit_rates, linewidth=1)
            axes.scatter(scores, hit_rates, [8 + n / 3 for n in spans], marker=marker, label=label)
        axes.set(title=name, xlabel="mean score", ylabel="share that overlap a gold span")
        axes.legend(loc="upper left")
    figure.savefig(path, dpi=100)


def write_results(models: Mapping[str, Figures], docs: Path) -> None:
    page = docs / "results.md"
    for target in (page, docs.parent / "README.md"):
        fill_block(target, "headline", _headline(models))
    fill_block(page, "trust", _trust(models))
    memes = _by_technique(models, TECHNIQUES, spans="meme_spans", texts="meme_labels")
    news = _by_technique(
        models, PTC_TECHNIQUES, spans="news_spans", fragments="news_classification"
    )
    fill_block(page, "memes", memes)
    fill_block(page, "news", news)
    _plot_reliability(models, docs / "reliability.png")
