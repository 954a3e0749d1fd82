"""Find the techniques in texts, and rate their style."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from pkgutil import resolve_name
from typing import TextIO

from ..analysis import Text, analyze
from ..errors import InputError
from ..techniques import TECHNIQUES
from .articles import check_articles
from .destination import add_output_arguments, open_output
from .model import add_model_arguments, load_model

_WRITERS = {
    "pretty": "views.terminal:write_terminal",
    "jsonl": "analysis.outputs:write_jsonl",
    "html": "views.page:write_page",
    "semeval-1": "analysis.outputs:write_semeval_labels",
    "semeval-2": "analysis.outputs:write_semeval_spans",
    "ptc-si": "analysis.outputs:write_ptc_spans",
    "ptc-flc": "analysis.outputs:write_ptc_labelled_spans",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="a text file, a folder of .txt files, a SemEval-2021 file, or - for standard input",
    )
    parser.add_argument("-t", "--text", action="append", help="a text to analyze; may be repeated")
    parser.add_argument(
        "-f",
        "--format",
        choices=_WRITERS,
        help="default: pretty on a terminal, html for a FILE named *.html, otherwise jsonl",
    )
    add_output_arguments(parser)
    parser.add_argument(
        "--threshold",
        action="append",
        default=[],
        type=_threshold,
        metavar="[TECHNIQUE=]VALUE",
        help="the lowest score to report, for all techniques or for one; may be repeated",
    )
    add_model_arguments(parser)


def run(options: Namespace) -> None:
    texts = _texts(options)
    thresholds = dict(options.threshold)
    overall = thresholds.pop(None, None)
    with open_output(options.output, options.force) as stream:
        name = options.format or _default_format(options.output, stream)
        if name.startswith("ptc"):
            check_articles(texts)
        nlp = load_model(options, "propaganda_spancat", threshold=overall, thresholds=thresholds)
        resolve_name(f"spacy_propaganda.{_WRITERS[name]}")(analyze(texts, nlp), stream)


def _texts(options: Namespace) -> Iterable[Text]:
    from ..analysis.inputs import STANDARD_INPUT, Inputs

    if options.text and options.paths:
        raise InputError("Give --text or paths, not both. A text with spaces needs quotes.")
    if options.text:
        return [Text(str(position), text) for position, text in enumerate(options.text, start=1)]
    if not options.paths and sys.stdin.isatty():
        raise InputError("Give --text, a file or a folder, or pipe a text in.")
    return Inputs(options.paths or [STANDARD_INPUT])


def _default_format(output: Path | None, stream: TextIO) -> str:
    if output and output.suffix.lower() in (".html", ".htm"):
        return "html"
    return "pretty" if stream.isatty() else "jsonl"


def _threshold(argument: str) -> tuple[str | None, float]:
    from ..corpora.texts import parse_label

    name, named, number = argument.rpartition("=")
    try:
        technique = parse_label(name, TECHNIQUES, repr(argument)) if named else None
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None
    with suppress(ValueError):
        if 0 <= float(number) <= 1:
            return technique, float(number)
    raise ArgumentTypeError(f"{number!r} is not a number from 0 to 1")
