"""The tables, the plot and the findings of docs/papers.md, from the saved figures of each run."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import mean
from typing import Any

import srsly

from ..evaluation.pages import fill_block, table
from ..techniques import PTC_TECHNIQUES, TECHNIQUES

Figures = Mapping[str, Any]
Budgets = Mapping[str, Mapping[str, Figures]]  # by budget, then by system

PUBLISHED = srsly.read_json(Path(__file__).with_name("published.json"))
_TAGGERS = PUBLISHED["table 1"]
_CLASSIFIERS = PUBLISHED["table 3"]
_RARE = 200  # training fragments: where Jiang et al. see F1 fall to about 0
_NOISE = 0.02  # in F1, on 200 test memes
_SETTINGS = {
    "trunk": "{}",
    "learn_rate": "rate {:g}",
    "ptc_epochs": "{} PTC epochs",
    "credibility_sentences": "{:,} credibility sentences",
    "fragment_epochs": "{} epochs",
}


def _runs(budgets: Budgets, systems: Any) -> Iterator[tuple[str, str, Figures]]:
    for budget, runs in budgets.items():
        for system in systems:
            if "test" in runs.get(system, {}):
                yield budget, system, runs[system]


def _departures(system: str, run: Figures) -> str:
    found = []
    for key, value in run["settings"].items():
        if value == run["paper_settings"][key]:
            continue
        if key == "meme_steps":
            found.append(f"{len(run['curve']) - 1} meme epochs")
        else:
            found.append(_SETTINGS[key].format(Path(value).name if key == "trunk" else value))
    if system in _TAGGERS:
        found.append("the final meme set")
    if "credibility" in system:
        found.append("Webis for credibility")
    return ", ".join(found) or "none of its own"


def _best_epoch(run: Figures) -> int:
    """As `spacy train` chooses: the last of the best."""
    return max((point["dev"], epoch) for epoch, point in enumerate(run["curve"]))[1]


def _table_1(budgets: Budgets) -> str:
    rows = [
        [
            f"`{system}`",
            budget,
            *(f"{run[split][key]:.3f}" for split in ("dev", "test") for key in "prf"),
            "{:.3f}–{:.3f}".format(*run["test"]["interval"]),
            "{:.3f} / {:.3f}".format(*_TAGGERS[system]),
            _best_epoch(run),
            _departures(system, run),
        ]
        for budget, system, run in _runs(budgets, _TAGGERS)
    ]
    scores = [f"{split} {key}" for split in ("dev", "test") for key in ("P", "R", "F1")]
    rest = ["95% interval", "paper's F1, dev / test", "epoch", "departures"]
    return table(["system", "budget", *scores, *rest], rows)


def _by_technique(budgets: Budgets, published: Figures, labels: tuple[str, ...]) -> str:
    columns: dict[str, Figures] = {}
    gold: Figures = {}
    for system, theirs in published.items():
        columns[f"`{system}`, paper"] = theirs
        for budget, _, run in _runs(budgets, [system]):
            gold = run["test"]["per_type"]
            ours = {label: scores["f"] for label, scores in gold.items()}
            columns[f"`{system}`, {budget}"] = ours | {"micro F1": run["test"]["f"]}
    rows = [
        [
            label if label in labels else f"**{label}**",
            gold.get(label, {}).get("gold", ""),
            *(f"{column[label]:.3f}" if label in column else "" for column in columns.values()),
        ]
        for label in (*(label for label in labels if label in gold), "micro F1")
    ]
    return table(["technique", "gold", *columns], rows)


def _classifier_runs(budgets: Budgets) -> str:
    rows = [
        [
            f"`{system}`",
            budget,
            run["members"],
            "{:.3f} ({:.3f}–{:.3f})".format(run["test"]["f"], *run["test"]["interval"]),
            f"{_CLASSIFIERS[system]['micro F1']:.4f}",
            f"{mean(run['folds']):.3f}, {len(run['folds'])} folds" if run["folds"] else "not run",
            _departures(system, run),
        ]
        for budget, system, run in _runs(budgets, _CLASSIFIERS)
    ]
    header = ["system", "budget", "members", "dev F1", "paper's", "cross-validation", "departures"]
    return table(header, rows)


def _yes(holds: bool) -> str:
    return "yes" if holds else "no"


def _auxiliary_finding(budgets: Budgets) -> str:
    rows = []
    for budget, system, run in _runs(budgets, list(_TAGGERS)[1:]):
        if single := budgets[budget].get("single"):
            gains = [
                own["test"] - other["test"]
                for own, other in zip(run["curve"][1:], single["curve"][1:], strict=True)
            ]
            third = max(1, len(gains) // 3)
            early, late = mean(gains[:third]), mean(gains[-third:])
            verdicts = _yes(early > _NOISE), _yes(late <= _NOISE)
            rows.append([f"`{system}`", budget, f"{early:+.3f}", f"{late:+.3f}", *verdicts])
    header = ["first third", "last third", "learns faster", "ends no higher"]
    return table(["system", "budget", *header], rows)


def _bagging_finding(budgets: Budgets) -> str:
    rare = [label for label, count in PUBLISHED["training fragments"].items() if count < _RARE]
    rows = []
    for budget, _, run in _runs(budgets, ["bagging"]):
        if "test" in (plain := budgets[budget].get("fragments", {})):
            before, after = (
                (mean(test["per_type"][label]["f"] for label in rare), test["f"])
                for test in (plain["test"], run["test"])
            )
            changes = (f"{a:.3f} → {b:.3f}" for a, b in zip(before, after, strict=True))
            rows.append([budget, *changes, _yes(after[0] > before[0]), _yes(after[1] < before[1])])
    header = [
        f"mean F1, {len(rare)} rare classes",
        "micro F1",
        "helps rare ones",
        "lowers micro F1",
    ]
    return table(["budget", *header], rows)


def _plot_curves(budgets: Budgets, path: Path) -> None:
    from matplotlib.figure import Figure

    names = list(dict.fromkeys(budget for budget, *_ in _runs(budgets, _TAGGERS)))
    figure = Figure(figsize=(4.5 * max(1, len(names)), 4), layout="constrained")
    panels = figure.subplots(1, max(1, len(names)), sharey=True, squeeze=False)[0]
    for axes, name in zip(panels, names, strict=False):
        for _, system, run in _runs({name: budgets[name]}, _TAGGERS):
            color = f"C{list(_TAGGERS).index(system)}"
            axes.plot([point["test"] for point in run["curve"]], label=system, color=color)
        axes.set(title=f"{name} budget", xlabel="epoch on the memes", ylabel="test F1")
        axes.locator_params(axis="x", integer=True)
        axes.legend(loc="lower right")
    figure.savefig(path, dpi=100)


def write_page(metrics: Path, page: Path) -> None:
    budgets = {
        folder.name: {path.stem: srsly.read_json(path) for path in folder.glob("*.json")}
        for folder in sorted(metrics.iterdir())
        if folder.is_dir()
    }
    for name, content in {
        "table-1": _table_1(budgets),
        "table-2": _by_technique(budgets, PUBLISHED["table 2"], TECHNIQUES),
        "auxiliary": _auxiliary_finding(budgets),
        "classifiers": _classifier_runs(budgets),
        "table-3": _by_technique(budgets, _CLASSIFIERS, PTC_TECHNIQUES),
        "bagging": _bagging_finding(budgets),
    }.items():
        fill_block(page, name, content)
    _plot_curves(budgets, page.with_name("curves.png"))
