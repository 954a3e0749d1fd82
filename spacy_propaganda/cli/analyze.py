"""Find the techniques in texts, and rate their style."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections import Counter
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from ..analysis import Text
from ..analysis.writing import FORMATS, choose_format, write_records
from ..errors import InputError
from ..techniques import TECHNIQUES
from .articles import check_articles
from .destination import add_output_arguments, open_output, tell, telling_logs
from .model import add_model_arguments, choose_model

if TYPE_CHECKING:
    from ..analysis.inputs import Inputs

SOME_UNREADABLE = 3  # exit status


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="a table (CSV, TSV, xlsx, JSON, JSON Lines, Parquet), a document (text, HTML, docx, "
        "PDF), a folder of them, or - for standard input",
    )
    parser.add_argument("-t", "--text", action="append", help="a text to analyze; may be repeated")
    parser.add_argument("--text-column", metavar="NAME", help="default: text, content, body, ...")
    parser.add_argument("--id-column", metavar="NAME", help="default: id, else the row's position")
    parser.add_argument("--sheet", metavar="NAME", help="default: the first with a text column")
    parser.add_argument(
        "--encoding", type=_encoding, metavar="NAME", help="default: Unicode, else Windows-1252"
    )
    parser.add_argument(
        "-f",
        "--format",
        choices=FORMATS,
        help="default: by the suffix of FILE, pretty on a terminal, otherwise jsonl",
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
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    parser.add_argument(
        "--progress", action=BooleanOptionalAction, help="show a bar; default: on a terminal"
    )


def run(options: Namespace) -> int:
    from ..analysis.runs import Job

    output = None if options.output == Path("-") else options.output
    on_screen = output is None and sys.stdout.isatty()
    name = choose_format(output or Path(), options.format or ("pretty" if on_screen else None))
    # A device or a pipe is written as the records come.
    to_file = output and (output.is_file() or not output.exists())
    if FORMATS[name].binary and not to_file:
        raise InputError(f"{name} cannot be printed. Name a file with --output.")
    thresholds = dict(options.threshold)
    model = choose_model(options, threshold=thresholds.pop(None, None), thresholds=thresholds)
    progress = options.progress
    if progress is None:
        progress = sys.stderr.isatty() and not on_screen and not options.text
    with telling_logs():
        job = Job(_inputs(options, output), model, options.scheduler, progress)
        if name.startswith(("ptc", "semeval")):
            _check_submission(job.inputs, name)
        if output and to_file:
            job.save(output, name, options.force)
        else:
            with open_output(output) as stream, closing(job.records()) as records:
                first = next(records)  # a mistake must show before any header is printed
                write_records(chain([first], records), stream, name)
    if job.summary.unreadable:
        tell("error", f"{job.summary.texts:,} analyzed, {job.summary.unreadable:,} unreadable.")
        return SOME_UNREADABLE
    return 0


def _inputs(options: Namespace, output: Path | None) -> "Inputs":
    from ..analysis.inputs import STANDARD_INPUT, Inputs
    from ..analysis.tables import Reading

    if options.text and options.paths:
        raise InputError("Give --text or paths, not both. A text with spaces needs quotes.")
    if options.text:
        return Inputs(*(Text(str(number), text) for number, text in enumerate(options.text, 1)))
    if not options.paths and sys.stdin.isatty():
        raise InputError("Give --text, a file or a folder, or pipe a text in.")
    reading = Reading(options.text_column, options.id_column, options.sheet, options.encoding)
    return Inputs(*options.paths or [STANDARD_INPUT], reading=reading, output=output)


def _check_submission(inputs: "Inputs", format_name: str) -> None:
    """A submission is scored by id, so it needs every text, and each id once."""
    texts = list(inputs)
    for key, count in Counter(text.id for text in texts).most_common(1):
        if count > 1:
            raise InputError(f"id {key!r} occurs {count} times, but a submission needs each once.")
    if format_name.startswith("ptc"):
        check_articles(texts)


def _encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise ArgumentTypeError(f"{name!r} is not an encoding, such as cp1251") from None
    return name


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
