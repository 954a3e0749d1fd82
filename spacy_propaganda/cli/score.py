"""Score a SemEval-2021 or PTC submission against gold labels."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .destination import open_output, tell


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("gold", type=Path, metavar="GOLD", help="the task's gold file")
    parser.add_argument("predicted", type=Path, metavar="PREDICTED", help="a submission")
    parser.add_argument(
        "--task",
        choices=("semeval-1", "semeval-2", "ptc-si", "ptc-flc", "ptc-tc"),
        help="default: told from the files",
    )
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")


def run(options: Namespace) -> None:
    from ..analysis.scoring import score_files

    result = score_files(options.gold, options.predicted, options.task)
    if extra := result["ids_without_gold"]:
        tell(
            "warning",
            f"{options.gold} has no rows for {len(extra)} of the predicted articles, such as "
            f"{extra[0]}. Their spans count as wrong.",
        )
    with open_output() as stream:
        print(json.dumps(result) if options.json else "\n".join(_table(result)), file=stream)


def _table(result: dict[str, Any]) -> Iterator[str]:
    low, high = result["f_interval"]
    yield f"{result['title']} ({result['task']}), {result['texts']} texts"
    yield f"Precision  {result['p']:.4f}"
    yield f"Recall     {result['r']:.4f}"
    yield f"F1         {result['f']:.4f}  (95% interval {low:.4f} to {high:.4f})"
    if "macro_f" in result:
        yield f"Macro F1   {result['macro_f']:.4f}"
    if techniques := result["per_technique"]:
        width = max(map(len, ("Technique", *techniques)))
        yield f"\n{'Technique':{width}}  {'P':>6}  {'R':>6}  {'F1':>6}"
        for name, scores in techniques.items():
            yield f"{name:{width}}" + "".join(f"  {scores[key]:.4f}" for key in "prf")
