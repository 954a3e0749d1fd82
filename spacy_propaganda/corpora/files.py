"""Reading files, loose or in an archive."""

import tarfile
import zipfile
import zlib
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ..errors import InputError


class File(NamedTuple):
    """A file's bytes. For an archive's member, `path` continues the archive's own."""

    path: Path
    data: bytes

    def text(self, encoding: str = "utf-8-sig") -> str:
        """Decode without translating newlines, which would move offsets."""
        try:
            return self.data.decode(encoding)
        except UnicodeDecodeError as error:
            line = self.data.count(b"\n", 0, error.start) + 1
            raise InputError(f"{self.path}, line {line}: not UTF-8. Save it as UTF-8.") from None


def read_file(path: Path) -> File:
    try:
        return File(path, path.read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None


def read_files(source: Path, *patterns: str) -> list[File]:
    """Read the files of a folder, zip or tar whose paths end in a glob pattern, sorted by path."""

    def wanted(name: str) -> bool:
        path = PurePosixPath(name)
        # macOS adds a hidden "._" twin of each file.
        return not path.name.startswith(".") and any(map(path.match, patterns))

    if source.is_dir():
        return [read_file(path) for path in sorted(source.rglob("*")) if wanted(path.as_posix())]
    if not source.exists():
        raise InputError(f"{source}: no such file or folder.")
    try:
        if source.suffix == ".zip":
            with zipfile.ZipFile(source) as zipped:
                members = {name: zipped.read(name) for name in zipped.namelist() if wanted(name)}
        else:
            with tarfile.open(source) as tar:
                members = {
                    member.name: stream.read()
                    for member in tar
                    if wanted(member.name) and (stream := tar.extractfile(member))
                }
    except (OSError, EOFError, tarfile.TarError, zipfile.BadZipFile, zlib.error):
        raise InputError(f"{source}: neither a folder nor an intact archive.") from None
    return [File(source / name, data) for name, data in sorted(members.items())]
