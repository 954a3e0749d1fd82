"""Exported graphs on disk. They only save time: whatever is wrong with them, the run goes on."""

import os
import tempfile
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

_ABANDONED_AFTER_SECONDS = 3600


def _checksum(content: bytes) -> bytes:
    return zlib.crc32(content).to_bytes(4)


def cached(key: str, make: Callable[[], bytes]) -> bytes:
    folder = Path(os.environ.get("SPACY_PROPAGANDA_CACHE") or user_cache_path("spacy_propaganda"))
    path = folder / f"{key}.graph"
    with suppress(OSError), path.open("rb") as file:
        checksum, content = file.read(4), file.read()
        if content and checksum == _checksum(content):
            return content
    content = make()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        # Each process writes its own file, and a rename is atomic, so no lock is needed.
        with tempfile.NamedTemporaryFile(dir=folder, suffix=".partial", delete=False) as partial:
            partial.writelines([_checksum(content), content])
        Path(partial.name).replace(path)
        for leftover in folder.glob("*.partial"):
            if leftover.stat().st_mtime < time.time() - _ABANDONED_AFTER_SECONDS:
                leftover.unlink()
    return content
