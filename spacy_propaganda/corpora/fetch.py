"""Getting the corpora into the downloads folder, and proving that they are the right bytes."""

import hashlib
import json
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from ..errors import InputError

TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class Asset:
    """A file or folder under the downloads folder. One without a `url` is optional.

    `checksum` is "<algorithm>:<hex digest>". `unpacked` is a folder that serves as well.
    """

    path: str
    checksum: str | None = None
    url: str | None = None
    unpacked: "Asset | None" = None


def known_assets() -> list[Asset]:
    manifest = Path(__file__).with_name("assets.json").read_text(encoding="utf-8")
    return list(json.loads(manifest, object_hook=lambda fields: Asset(**fields)))


def fetch(downloads: Path, source: Path | None, assets: Sequence[Asset] | None = None) -> None:
    """Keep what is on disk, copy the rest from `source` or else download it, and verify it all."""
    if source is not None and not source.is_dir():
        raise InputError(f"{source}: no such folder.")
    for asset in known_assets() if assets is None else assets:
        if found := _find(asset, downloads):
            _verify(found, downloads)
            print(f"{found.path}: already here")
        elif source is not None and (found := _find(asset, source)):
            _verify(found, source)
            _install(source / found.path, downloads / found.path)
            print(f"{found.path}: copied")
        elif asset.url is None:
            print(f"{asset.path}: optional, not found")
        elif source is not None:
            raise InputError(f"{source / asset.path} is missing. It comes from {asset.url}")
        else:
            print(f"{asset.path}: downloading {asset.url}", flush=True)
            _install(asset.url, downloads / asset.path)
            _verify(asset, downloads)


def checksum(path: Path, algorithm: str) -> str:
    """Hash a file's bytes, or the names and hashes of a folder's visible files."""
    if path.is_dir():
        files = sorted(path.glob("[!.]*"), key=lambda file: file.name)
        data = "".join(f"{file.name} {checksum(file, algorithm)}\n" for file in files).encode()
    else:
        data = path.read_bytes()
    return f"{algorithm}:{hashlib.new(algorithm, data, usedforsecurity=False).hexdigest()}"


def _find(asset: Asset, folder: Path) -> Asset | None:
    forms = (asset, asset.unpacked)
    return next((form for form in forms if form and (folder / form.path).exists()), None)


def _verify(asset: Asset, folder: Path) -> None:
    path = folder / asset.path
    if asset.checksum and (found := checksum(path, asset.checksum.split(":")[0])) != asset.checksum:
        raise InputError(
            f"{path} is damaged or another version: its checksum is {found}, "
            f"not {asset.checksum}. Delete {path} and fetch again."
        )


def _install(origin: Path | str, target: Path) -> None:
    """Copy a path or download a URL. An interruption leaves nothing at `target`."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=target.parent) as scratch:
        partial = Path(scratch) / target.name
        if isinstance(origin, str):
            partial.write_bytes(_download(origin, target))
        elif origin.is_dir():
            shutil.copytree(origin, partial)
        else:
            shutil.copyfile(origin, partial)
        partial.replace(target)


def _download(url: str, target: Path) -> bytes:
    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            return bytes(response.read())
    except (OSError, HTTPException) as error:
        raise InputError(
            f"Could not download {url} ({error}). Get it another way and save it as {target}."
        ) from None
