"""Files, folders and standard input, as texts with distinct ids."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from ..corpora.files import File, read_file
from ..corpora.semeval import read_memes
from ..errors import InputError
from .records import Text, check_length

STANDARD_INPUT = Path("-")

_PTC_NAME = re.compile(r"article(\d+)\.txt", re.IGNORECASE)
_JSON_OBJECTS = re.compile(r'\s*\[\s*\{\s*"')


class Inputs:
    """Checks every text at once, and reads it again when iterated, so that none stays in memory."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._names = _name_files(paths)
        self._pipes = {path: _read_once(path) for path in self._names if not _is_regular(path)}
        origins: dict[str, Path] = {}
        for path in self._names:
            for text in self._read(path):
                if origins.setdefault(text.id, path) != path:
                    raise InputError(
                        f"{path}: id {text.id!r} also occurs in {origins[text.id]}. "
                        "Analyze the two files separately."
                    )

    def __iter__(self) -> Iterator[Text]:
        for path in self._names:
            yield from self._read(path)

    def _read(self, path: Path) -> list[Text]:
        file = self._pipes.get(path) or read_file(path)
        if b"\0" in file.data:
            raise InputError(f"{file.path}: binary or UTF-16. Save it as plain text in UTF-8.")
        # PTC's offsets count a byte order mark.
        text = file.text("utf-8" if _PTC_NAME.fullmatch(path.name) else "utf-8-sig")
        if path.suffix.lower() == ".json" or _JSON_OBJECTS.match(text):
            if path in self._pipes:
                raise InputError(f"{file.path}: JSON cannot be piped in. Give the file's name.")
            return _read_semeval(path)
        check_length(text, file.path)
        return [Text(self._names[path], text)]


def _read_semeval(path: Path) -> list[Text]:
    texts = [Text(meme.id, meme.text) for meme in read_memes(path)]
    if not any(text.text for text in texts):
        raise InputError(f'{path}: no entry has a "text".')
    for text in texts:
        check_length(text.text, f"{path}, id {text.id}")
    return texts


def _is_regular(path: Path) -> bool:
    return path != STANDARD_INPUT and path.is_file()


def _read_once(path: Path) -> File:
    if path == STANDARD_INPUT:
        return File(Path("standard input"), sys.stdin.buffer.read())
    return read_file(path)


def _name_files(paths: Sequence[Path]) -> dict[Path, str]:
    """An id is a path, within the folder if only one is given. PTC articles go by their numbers."""
    names = {}
    for given in paths:
        if given == STANDARD_INPUT:
            names[given] = "stdin"
        elif given.is_dir():
            for path in _find_text_files(given):
                names[path] = (path.relative_to(given) if len(paths) == 1 else path).as_posix()
        else:
            names[given] = given.as_posix()
    numbers = {path: match[1] for path in names if (match := _PTC_NAME.fullmatch(path.name))}
    return numbers if len(set(numbers.values())) == len(names) else names


def _find_text_files(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: {error.strerror}.")

    found = []
    for parent, folders, files in os.walk(folder, onerror=refuse):
        # Hidden names are not the user's texts: .git, or the "._" twins that macOS adds.
        folders[:] = [name for name in folders if not name.startswith(".")]
        found += [
            Path(parent, name)
            for name in files
            if name.lower().endswith(".txt") and not name.startswith(".")
        ]
    if not found:
        raise InputError(f"{folder}: holds no .txt files.")
    return sorted(found)
