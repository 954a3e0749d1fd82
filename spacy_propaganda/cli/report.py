"""Compare a corpus by group and over time, in one HTML file."""

from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from pathlib import Path

from ..errors import InputError
from .destination import open_output, tell


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("results", type=Path, metavar="RESULTS", help="a file that analyze wrote")
    parser.add_argument("--by", metavar="COLUMN", help="the column to compare, such as outlet")
    parser.add_argument("--date", metavar="COLUMN", help="the column of dates or years")
    parser.add_argument(
        "--date-order", choices=("dmy", "mdy", "ymd"), help="how to read a date such as 01/02/2024"
    )
    parser.add_argument(
        "--period",
        choices=("day", "week", "month", "quarter", "year", "decade"),
        help="the trend's step; default: chosen from the dates",
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path("report.html"),
        metavar="FILE",
        help="default: report.html",
    )
    parser.add_argument("--tables", type=Path, metavar="FOLDER", help="also save the tables as CSV")
    parser.add_argument("--force", action="store_true", help="replace files that exist")


def run(options: Namespace) -> None:
    from ..analysis.results import read_records
    from ..report import TABLES, build_report, write_report, write_table

    paths = {name: options.tables / f"{name}.csv" for name in TABLES} if options.tables else {}
    if options.results.resolve() in (path.resolve() for path in (options.output, *paths.values())):
        raise InputError(f"{options.results}: the report would replace its own input.")
    if options.tables:
        options.tables.mkdir(parents=True, exist_ok=True)
    with ExitStack() as files:
        page = files.enter_context(open_output(options.output, options.force))
        streams = {
            name: files.enter_context(open_output(path, options.force))
            for name, path in paths.items()
        }
        report = build_report(
            read_records(options.results),
            by=options.by,
            date=options.date,
            date_order=options.date_order,
            period=options.period,
        )
        write_report(report, page, title=f"Propaganda techniques in {options.results.name}")
        for name, stream in streams.items():
            write_table(getattr(report, name), stream)
    for note in report.notes:
        tell("note", note)
    tell("wrote", options.output)
