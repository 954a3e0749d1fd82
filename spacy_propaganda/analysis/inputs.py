"""Files, folders and standard input, as texts."""

import hashlib
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..errors import InputError
from ..extras import require
from .reading.columns import read_table
from .reading.documents import read_docx, read_html, read_pdf
from .reading.encodings import decode
from .reading.folders import find_files
from .reading.rows import Reading, blaming, plain
from .records import Text, check_length
from .tables import TABLE_READERS

STANDARD_INPUT = Path("-")

_DOCUMENT_READERS = {".html": read_html, ".htm": read_html, ".docx": read_docx, ".pdf": read_pdf}
_LIBRARIES = {
    ".html": "trafilatura",
    ".htm": "trafilatura",
    ".docx": "docx",
    ".pdf": "pypdfium2",
    ".xlsx": "openpyxl",
    ".parquet": "pyarrow",
}
_SAVE_AS = {".xls": ".xlsx", ".ods": ".xlsx", ".doc": ".docx", ".odt": ".docx", ".rtf": ".docx"}
_DATED_NAME = re.compile(r"((?:1[5-9]|20)\d\d(?:-[01]\d(?:-[0-3]\d)?)?)[-_ ]+[^\W\d]")
_PTC_NAME = re.compile(r"article(\d+)\.txt", re.IGNORECASE)
_JSON_OBJECTS = re.compile(r'\s*(\[\s*)?\{\s*"')


class Inputs:
    """Reads its files whenever it is iterated, so that no text stays in memory.

    `output` is left out of folders. `done` counts the bytes read so far, out of `size`.
    """

    def __init__(
        self,
        *sources: str | Path | Text,
        reading: Reading | None = None,
        output: Path | None = None,
    ) -> None:
        self._reading = reading or Reading()
        self._texts = [source for source in sources if isinstance(source, Text)]
        paths = [Path(source) for source in sources if not isinstance(source, Text)]
        self._names = _name_files(paths, output)
        self._folders = [path for path in paths if path.is_dir()]
        self._pipes = {path: _read_once(path) for path in self._names if _is_pipe(path)}
        self._sizes = {path: self._check(path, output) for path in self._names}
        self.size, self.done = sum(self._sizes.values()), 0.0

    def __iter__(self) -> Iterator[Text]:
        for text in self.scan():
            if isinstance(text, InputError):
                raise text
            yield text

    def scan(self) -> Iterator[Text | InputError]:
        """Yield the error in place of a text that cannot be read, and go on."""
        yield from self._texts
        before = 0
        for path, size in self._sizes.items():
            try:
                with blaming(path):
                    for item in self._read(path):
                        if isinstance(item, InputError):
                            yield item
                        else:
                            self.done = before + size * min(item[1], 1)
                            yield item[0]
            except InputError as error:
                if len(self._names) == 1:
                    raise
                yield error
            before += size

    def fingerprint(self) -> str:
        digest = hashlib.sha256(ascii((self._reading, self._texts, *self._names.values())).encode())
        for path in self._names:
            try:
                digest.update(self._pipes[path] if path in self._pipes else hash_file(path))
            except OSError:
                digest.update(b"unreadable")  # `scan` reports it
        return digest.hexdigest()

    def _check(self, path: Path, output: Path | None) -> int:
        """Refuse what is plain before reading, and return the size."""
        suffix = path.suffix.lower()
        if path in self._pipes:
            return len(self._pipes[path])
        if output and output.exists() and path.samefile(output):
            raise InputError(f"{output}: is also an input. Write to another file.")
        if suffix in _SAVE_AS:
            raise InputError(f"{path}: save it as {_SAVE_AS[suffix]} first.")
        if suffix in _LIBRARIES:
            require(_LIBRARIES[suffix], "files")
        return path.stat().st_size

    def _read(self, path: Path) -> Iterable[tuple[Text, float] | InputError]:
        name, suffix = self._names[path], path.suffix.lower()
        where = "standard input" if path == STANDARD_INPUT else path
        id_prefix = f"{name}:" if len(self._names) > 1 else ""
        if suffix in TABLE_READERS and path not in self._pipes:
            return read_table(path, self._reading, suffix, id_prefix)
        if suffix in _DOCUMENT_READERS and path not in self._pipes:
            text, meta = _DOCUMENT_READERS[suffix](path, self._reading)
        else:
            data = self._pipes[path] if path in self._pipes else path.read_bytes()
            text, meta = decode(data, where, self._reading.encoding), {}
            if not _PTC_NAME.fullmatch(path.name):  # PTC's offsets count a byte order mark
                text = text.removeprefix("\ufeff")
            if _JSON_OBJECTS.match(text):  # SemEval's files are named .txt
                if path in self._pipes:
                    raise InputError(f"{where}: JSON cannot be piped in. Give the file's name.")
                return read_table(path, self._reading, ".json", id_prefix)
            if self._reading.text_column and len(self._names) == 1:
                raise InputError(f"{where}: has no columns. A table's name ends in .csv or such.")
        check_length(text, where)
        if any(map(path.is_relative_to, self._folders)) and "/" in name:
            meta["folder"] = name.rpartition("/")[0]
        if dated := _DATED_NAME.match(path.stem):
            meta["date"] = dated[1]
        return [(Text(name, plain(text), plain(meta)), 1.0)]


def hash_file(path: Path) -> bytes:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").digest()


def _is_pipe(path: Path) -> bool:
    return path == STANDARD_INPUT or not path.is_file()


def _read_once(path: Path) -> bytes:
    with blaming(path):
        return sys.stdin.buffer.read() if path == STANDARD_INPUT else path.read_bytes()


def _name_files(paths: list[Path], output: Path | None) -> dict[Path, str]:
    """An id is a path, within the folder if only one is given. PTC articles go by their numbers."""
    names = {}
    for given in paths:
        if given == STANDARD_INPUT:
            names[given] = "stdin"
        elif given.is_dir():
            documents = (".txt", *_DOCUMENT_READERS)
            for path in find_files(given, documents, TABLE_READERS, output=output):
                names[path] = plain(
                    (path.relative_to(given) if len(paths) == 1 else path).as_posix()
                )
        else:
            names[given] = plain(given.as_posix())
    numbers = {path: match[1] for path in names if (match := _PTC_NAME.fullmatch(path.name))}
    return numbers if len(set(numbers.values())) == len(names) else names
