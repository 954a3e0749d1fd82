"""Scoring a submission file against a gold file, in the shared tasks' own formats."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from .. import metrics
from ..corpora import ptc
from ..corpora.files import read_file
from ..corpora.semeval import read_memes
from ..errors import InputError
from ..metrics import Annotation

_NAMES = "SemEval-2021 technique names"
_SPANS = "SemEval-2021 spans"
_BARE_ROWS = "PTC rows without techniques"
_LABELLED_ROWS = "PTC rows with techniques"


class _Task(NamedTuple):
    title: str
    measure: metrics.Measure
    forms: tuple[str, ...]  # its own, then any that can be reduced to it


_TASKS = {
    "semeval-1": _Task("SemEval-2021 subtask 1", metrics.text_labels, (_NAMES, _SPANS)),
    "semeval-2": _Task("SemEval-2021 subtask 2", metrics.span_overlap, (_SPANS,)),
    "ptc-si": _Task(
        "PTC span identification", metrics.span_identification, (_BARE_ROWS, _LABELLED_ROWS)
    ),
    "ptc-flc": _Task("PTC labelled spans", metrics.labelled_spans, (_LABELLED_ROWS,)),
    "ptc-tc": _Task(
        "PTC technique classification", metrics.technique_classification, (_LABELLED_ROWS,)
    ),
}


class _Labels(NamedTuple):
    path: Path
    form: str
    by_id: dict[str, list[Annotation]]
    texts: dict[str, str] | None  # PTC files have none

    def fragments(self) -> Counter[tuple[str, int, int]]:
        return Counter((key, a.start, a.end) for key, rows in self.by_id.items() for a in rows)


def score_files(gold_path: Path, predicted_path: Path, task: str | None = None) -> dict[str, Any]:
    """Return the task's figures. Unless `task` is given, the files tell which it is."""
    gold = _read(gold_path)
    if not gold.by_id:
        raise InputError(f"{gold_path}: holds no gold labels.")
    predicted = _read(predicted_path, gold)
    task = task or _tell_task(gold, predicted)
    _check_match(gold, predicted, task)
    title, measure, _ = _TASKS[task]
    ids = sorted(gold.by_id | predicted.by_id)
    sides = [gold.by_id.get(key, []) for key in ids], [predicted.by_id.get(key, []) for key in ids]
    techniques = {} if task == "ptc-si" else metrics.per_label(measure, *sides)
    result = {
        "task": task,
        "title": title,
        "texts": len(ids),
        "ids_without_gold": [key for key in ids if key not in gold.by_id],
        **measure(*sides)._asdict(),
        "f_interval": list(metrics.bootstrap(measure, *sides)),
        "per_technique": {label: scores._asdict() for label, scores in techniques.items()},
    }
    if task == "semeval-1":
        result["macro_f"] = metrics.text_labels_macro(*sides).f
    return result


def _read(path: Path, gold: _Labels | None = None) -> _Labels:
    """A file with no labels shows no form, and takes that of the gold file."""
    source = read_file(path).text().lstrip()
    if source.startswith("{"):
        raise InputError(
            f"{path}: not in a task's format. Write one with analyze's --format, such as semeval-2."
        )
    if source.startswith("["):
        return _read_semeval(path, gold.texts if gold else None, gold.form if gold else _SPANS)
    by_id = ptc.read_labels(path)
    labels = {row.label for rows in by_id.values() for row in rows}
    if ptc.TEMPLATE_LABEL in labels:
        raise InputError(f'{path}: a template, with "?" for techniques. Fill it in with classify.')
    form = _BARE_ROWS if ptc.SI_LABEL in labels else _LABELLED_ROWS
    return _Labels(path, gold.form if gold and not labels else form, by_id, None)


def _read_semeval(path: Path, texts: Mapping[str, str] | None, default_form: str) -> _Labels:
    memes = read_memes(path, texts)
    if unlabelled := next((meme for meme in memes if meme.annotations is None), None):
        raise InputError(f'{path}: id {unlabelled.id!r} has no "labels".')
    forms = {_SPANS if meme.has_offsets else _NAMES for meme in memes if meme.annotations}
    if len(forms) > 1:
        raise InputError(f"{path}: mixes technique names (subtask 1) and spans (subtask 2).")
    return _Labels(
        path,
        forms.pop() if forms else default_form,
        {meme.id: meme.annotations or [] for meme in memes},
        {meme.id: meme.text for meme in memes},
    )


def _tell_task(gold: _Labels, predicted: _Labels) -> str:
    tasks = [name for name, task in _TASKS.items() if {gold.form, predicted.form} <= {*task.forms}]
    if gold.form != predicted.form:
        hint = f" To score what both hold, add --task {tasks[0]}." if tasks else ""
        raise InputError(
            f"{gold.path} holds {gold.form}, but {predicted.path} holds {predicted.form}.{hint}"
        )
    if gold.form != _LABELLED_ROWS:
        return next(name for name in tasks if _TASKS[name].forms[0] == gold.form)
    expected, given = gold.fragments(), predicted.fragments()
    if given and given < expected:
        raise InputError(
            f"{predicted.path}: has only {given.total()} of the {expected.total()} gold fragments. "
            "Add the missing rows, or score it as found spans with --task ptc-flc."
        )
    return "ptc-tc" if given == expected else "ptc-flc"


def _check_match(gold: _Labels, predicted: _Labels, task: str) -> None:
    forms = _TASKS[task].forms
    for side in (gold, predicted):
        if side.form not in forms:
            raise InputError(f"{side.path}: holds {side.form}, but {task} needs {forms[0]}.")
    missing = [key for key in gold.by_id if key not in predicted.by_id]
    # PTC files have no row for an article without spans, so there ids may differ in part.
    if missing and (gold.texts or (predicted.by_id and len(missing) == len(gold.by_id))):
        raise InputError(
            f"{predicted.path}: lacks {len(missing)} of the {len(gold.by_id)} ids in {gold.path}, "
            f"such as {missing[0]!r}."
        )
    if task == "ptc-tc":
        expected, given = gold.fragments(), predicted.fragments()
        for key, start, end in (expected - given) + (given - expected):
            raise InputError(
                f"{predicted.path}: ptc-tc needs exactly the fragments of {gold.path}, "
                f"but they differ at {start}-{end} of article {key}."
            )
