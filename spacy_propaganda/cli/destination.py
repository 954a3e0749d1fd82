"""Where a command's results and messages go."""

import io
import os
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ..errors import InputError
from ..views.display import printable_line


def tell(kind: str, message: object) -> None:
    print(f"spacy-propaganda: {kind}: {printable_line(str(message))}", file=sys.stderr)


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
        _refuse_existing(path, force)
        target = path.resolve()
        partial = target.with_name(f".{target.name}.{os.getpid()}.part")
        stream = _open(partial, path)
        try:
            with stream:
                yield stream
            _refuse_existing(path, force)  # another run may have finished meanwhile
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def _open(path: Path, shown: Path) -> TextIO:
    try:
        return path.open("w", encoding="utf-8", errors="replace", newline="\n")
    except OSError as error:
        raise InputError(f"{shown}: cannot be written ({error.strerror}).") from None


def _refuse_existing(path: Path, force: bool) -> None:
    if path.exists() and not force:
        raise InputError(f"{path}: already exists. Add --force to replace it.")
