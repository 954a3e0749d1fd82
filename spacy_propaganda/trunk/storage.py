"""The trunk's weights on disk, in safetensors.

There are three encodings. "float32" is what `nlp.to_disk` writes. The other two make the shipped
pipelines small: "adapter" keeps only what differs from the pretrained checkpoint, in float16, and
"int8" keeps matrices as int8 with a scale per row.
"""

import hashlib
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor

from .network import Shape
from .pretrained import WEIGHTS_FILE, CheckpointError, find_file, read_tensors
from .quantization import quantize_rows, smoothing

Encoding = Literal["float32", "adapter", "int8"]
Tensors = dict[str, Tensor]


def _fingerprint(tensors: Mapping[str, Tensor], base: str) -> str:
    digest = hashlib.sha256(base.encode())
    for name in sorted(tensors):
        digest.update(name.encode())
        digest.update(tensors[name].contiguous().numpy().data)
    return digest.hexdigest()


def _file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_weights(
    path: Path, tensors: Tensors, encoding: Encoding, shape: Shape, base: Mapping[str, Any]
) -> None:
    metadata: dict[str, str] = {"encoding": encoding}
    if encoding == "adapter":
        source = find_file(base["name"], base["revision"], WEIGHTS_FILE)
        pretrained = read_tensors(source, shape, base["first_position"])
        tensors = {
            name: tensor.half()
            for name, tensor in tensors.items()
            if name not in pretrained or not torch.equal(tensor, pretrained[name])
        }
        metadata["base"] = json.dumps({**base, "sha256": _file_digest(source)})
    elif encoding == "int8":
        tensors = _to_int8(tensors)
    metadata["fingerprint"] = _fingerprint(tensors, metadata.get("base", ""))
    # A loaded pipeline may have the old file mapped into memory, so it is replaced, not rewritten.
    partial = path.with_suffix(".partial")
    save_file({name: tensor.contiguous() for name, tensor in tensors.items()}, partial, metadata)
    partial.chmod(0o644)
    partial.replace(path)


def read_weights(path: Path, shape: Shape) -> tuple[Tensors, str]:
    """Float32 tensors, mapped from disk where possible, and the fingerprint that they stand for."""
    with safe_open(path, "pt") as file:
        metadata = file.metadata()
    stored = load_file(path)
    tensors = {
        name: tensor.float() for name, tensor in stored.items() if not name.endswith("_scale")
    }
    for name in stored:
        if name.endswith("_scale"):
            tensors[name.rpartition(".")[0]] *= stored[name]
    if metadata["encoding"] == "adapter":
        base = json.loads(metadata["base"])
        tensors = read_tensors(_find_base(base), shape, base["first_position"]) | tensors
    return tensors, metadata["fingerprint"]


def _find_base(base: Mapping[str, Any]) -> Path:
    folder = os.environ.get("SPACY_PROPAGANDA_CHECKPOINT")
    if not folder:
        return find_file(base["name"], base["revision"], WEIGHTS_FILE)
    path = Path(folder) / WEIGHTS_FILE
    if not path.is_file() or _file_digest(path) != base["sha256"]:
        raise CheckpointError(
            f"SPACY_PROPAGANDA_CHECKPOINT must name a folder with the {WEIGHTS_FILE} of "
            f"{base['name']} at revision {base['revision']}; {path} is missing or another file."
        )
    return path


def _to_int8(tensors: Tensors) -> Tensors:
    """Round matrices as the int8 runtime would, so that exporting them loses nothing more."""
    stored = dict(tensors)
    for name, tensor in tensors.items():
        layer, _, part = name.rpartition(".")
        if tensor.ndim == 2 and part in ("weight", "pieces"):
            columns = torch.ones(tensor.shape[1])
            if f"{layer}.input_range" in tensors:
                columns = smoothing(layer, tensors[f"{layer}.input_range"]).divisors
            stored[name], rows = quantize_rows(tensor * columns)
            stored[f"{name}.row_scale"], stored[f"{name}.column_scale"] = rows, 1 / columns
    return stored
