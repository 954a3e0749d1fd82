"""Bytes for components whose own format is a folder."""

from abc import abstractmethod
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

import srsly


class FolderAsBytes:
    @abstractmethod
    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None: ...

    @abstractmethod
    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> Self: ...

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        with TemporaryDirectory() as folder:
            self.to_disk(folder)
            paths = filter(Path.is_file, sorted(Path(folder).rglob("*")))
            files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        return srsly.msgpack_dumps(files)

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> Self:
        # Windows cannot delete weights that are still mapped into memory.
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            for name, content in srsly.msgpack_loads(bytes_data).items():
                path = (Path(folder) / name).resolve()
                if not path.is_relative_to(Path(folder).resolve()):
                    raise ValueError(f"These bytes name a file outside their component: {name}")
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
            return self.from_disk(folder)
