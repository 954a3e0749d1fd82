"""The output formats. A writer is imported only when it is used."""

from collections.abc import Iterable
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple, TextIO

from ...errors import InputError
from ...extras import require
from ..records import Record


class Format(NamedTuple):
    writer: str
    suffixes: tuple[str, ...] = ()
    binary: bool = False  # its writer takes a path, not a stream
    library: str | None = None


FORMATS = {
    "pretty": Format("views.terminal:write_terminal"),
    "jsonl": Format("analysis.writing.plain:write_jsonl"),
    "csv": Format("analysis.writing.spreadsheets:write_csv", (".csv",)),
    "tsv": Format("analysis.writing.spreadsheets:write_tsv", (".tsv",)),
    "xlsx": Format("analysis.writing.spreadsheets:write_xlsx", (".xlsx",), True, "xlsxwriter"),
    "parquet": Format("analysis.writing.parquet:write_parquet", (".parquet",), True, "pyarrow"),
    "docbin": Format("analysis.writing.docbin:write_docbin", (".spacy",), True),
    "html": Format("views.page:write_page", (".html", ".htm")),
    "semeval-1": Format("analysis.writing.plain:write_semeval_labels"),
    "semeval-2": Format("analysis.writing.plain:write_semeval_spans"),
    "ptc-si": Format("analysis.writing.plain:write_ptc_spans"),
    "ptc-flc": Format("analysis.writing.plain:write_ptc_labelled_spans"),
}


def choose_format(path: Path, name: str | None = None) -> str:
    """The named format, or else that of the suffix. Its library must be installed."""
    suffix = path.suffix.lower()
    name = name or next((key for key, form in FORMATS.items() if suffix in form.suffixes), "jsonl")
    if name not in FORMATS:
        raise InputError(f"{name!r} is not a format. Choose from: {', '.join(FORMATS)}.")
    if library := FORMATS[name].library:
        require(library, "files")
    return name


def write_records(records: Iterable[Record], target: Path | TextIO, name: str) -> None:
    form = FORMATS[name]
    if isinstance(target, Path) and not form.binary:
        with open_for_text(target) as stream:
            write_records(records, stream, name)
    else:
        resolve_name(f"spacy_propaganda.{form.writer}")(records, target)


def open_for_text(path: Path) -> TextIO:
    return path.open("w", encoding="utf-8", errors="replace", newline="\n")


def refuse_existing(path: Path, force: bool) -> None:
    if path.exists() and not force:
        raise InputError(f"{path}: already exists. Add --force to replace it.")
