"""Choosing the files of a folder."""

import logging
import os
from collections.abc import Collection
from pathlib import Path

from ...errors import InputError

logger = logging.getLogger(__name__)


def find_files(folder: Path, *kinds: Collection[str], output: Path | None) -> list[Path]:
    """The files of the first kind that occurs. A kind is a collection of suffixes."""

    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: {error.strerror}.")

    found = []
    for parent, folders, files in os.walk(folder, onerror=refuse):
        # A browser saves a page's adverts and frames beside it.
        assets = {f"{Path(name).stem}_files" for name in files if ".htm" in name.lower()}
        folders[:] = [name for name in folders if _is_users(name) and name not in assets]
        found += [Path(parent, name) for name in files if _is_users(name)]
    if output:
        found = [p for p in found if p.name != output.name or p.resolve() != output.resolve()]
    for suffixes in kinds:
        if chosen := sorted(path for path in found if path.suffix.lower() in suffixes):
            if others := {*found} - {*chosen}:
                message = "%s: files of other kinds are left out: %d, such as %s."
                logger.warning(message, folder, len(others), min(others).name)
            return chosen
    raise InputError(f"{folder}: holds no {', '.join(s for kind in kinds for s in kind)} files.")


def _is_users(name: str) -> bool:
    """Not .git, the "._" twins of macOS, Office's lock files, or an unfinished run."""
    return not name.startswith((".", "~$")) and not name.endswith(".partial")
