"""Where a command's results and messages go."""

import io
import logging
import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ..analysis.writing import open_for_text, refuse_existing
from ..errors import InputError
from ..views.display import printable_line


def tell(kind: str, message: object) -> None:
    print(f"spacy-propaganda: {kind}: {printable_line(str(message))}", file=sys.stderr)


class _Teller(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        from tqdm import tqdm

        with tqdm.external_write_mode(sys.stderr):  # above the progress bar
            tell(record.levelname.lower(), record.getMessage())


@contextmanager
def telling_logs() -> Iterator[None]:
    """Show what reading and analysing log as the command's own messages."""
    logger, teller = logging.getLogger("spacy_propaganda.analysis"), _Teller()
    logger.setLevel(logging.INFO)
    logger.addHandler(teller)
    try:
        yield
    finally:
        logger.removeHandler(teller)


def add_output_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: print")
    parser.add_argument("--force", action="store_true", help="replace FILE if it exists")


@contextmanager
def open_output(path: Path | None = None, force: bool = False) -> Iterator[TextIO]:
    """Yield a UTF-8 stream. A file appears only once it is complete."""
    if path is None or path == Path("-"):
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
        yield sys.stdout
        sys.stdout.flush()
    elif path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        with _open(path, path) as stream:
            yield stream
    else:
        refuse_existing(path, force)
        target = path.resolve()
        partial = target.with_name(f".{target.name}.{os.getpid()}.part")
        stream = _open(partial, path)
        try:
            with stream:
                yield stream
            refuse_existing(path, force)  # another run may have finished meanwhile
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def _open(path: Path, shown: Path) -> TextIO:
    try:
        return open_for_text(path)
    except OSError as error:
        raise InputError(f"{shown}: cannot be written ({error.strerror}).") from None
