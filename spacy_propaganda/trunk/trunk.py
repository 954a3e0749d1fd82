"""The trunk: documents in, one state per window and per word out."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import srsly
import torch
from numpy.typing import NDArray
from thinc.api import get_torch_default_device
from torch import Tensor

from . import pretrained, storage
from .network import Encoder, Shape
from .runtime import Int8Runtime
from .torch_ops import TorchOps, fastest_dtype
from .windows import MIN_WINDOW, Window, Windower

Runtime = Literal["auto", "int8", "float32"]
FORMAT = 1
_BATCH_PIECES = {"cpu": 1024, "accelerator": 16384}


@dataclass(frozen=True, kw_only=True)
class TrunkSettings:
    name: str
    revision: str | None
    window: int
    normalize: bool
    hide_sides: bool
    adapter_rank: int
    frozen_layers: int
    dropout: float
    runtime: Runtime
    device: str
    threads: int | None


def batch_windows(windows: Sequence[Window], pieces: int) -> Iterator[Sequence[Window]]:
    start = size = 0
    for end, window in enumerate(windows, start=1):
        size += len(window.pieces)
        if size >= pieces or end == len(windows):
            yield windows[start:end]
            start, size = end, 0


class Trunk:
    def __init__(self, settings: TrunkSettings) -> None:
        if settings.threads is not None and settings.threads < 1:
            raise ValueError(f"threads must be at least 1, not {settings.threads}.")
        if not re.fullmatch(r"auto|cpu|mps|cuda(:\d+)?", settings.device):
            raise ValueError(
                f'device must be auto, cpu, cuda, cuda:N or mps, not "{settings.device}".'
            )
        self.settings = settings
        self.is_ready = False

    def initialize(self) -> None:
        """Start from the pretrained checkpoint."""
        name, revision = self.settings.name, self.settings.revision
        shape, first_position = pretrained.read_shape(
            pretrained.find_file(name, revision, "config.json")
        )
        weights = pretrained.find_file(name, revision, pretrained.WEIGHTS_FILE)
        self._assemble(
            Encoder(shape, pretrained.read_tensors(weights, shape, first_position)),
            pretrained.find_file(name, revision, "tokenizer.json").read_text("utf8"),
            first_position,
        )

    def _assemble(
        self, encoder: Encoder, tokenizer: str, first_position: int, fingerprint: str | None = None
    ) -> None:
        settings = self.settings
        if not MIN_WINDOW <= settings.window <= len(encoder.positions):
            raise ValueError(
                f"window must be from {MIN_WINDOW} to {len(encoder.positions)} wordpieces, "
                f"not {settings.window}."
            )
        self.encoder = encoder.requires_grad_(False)
        self.windower = Windower(
            tokenizer, settings.window, settings.normalize, settings.hide_sides
        )
        self._tokenizer, self._first_position = tokenizer, first_position
        self._int8 = Int8Runtime(fingerprint, settings.threads)
        self._in_training = False
        self.is_ready = True

    @property
    def device(self) -> torch.device:
        """By default spaCy's, which is on the CPU until `spacy.require_gpu()` or `--gpu-id`."""
        name = self.settings.device
        device = get_torch_default_device() if name == "auto" else torch.device(name)
        if device.type == "cuda" and not torch.cuda.is_available():
            raise ValueError(f'The device is "{name}", but this torch finds no CUDA GPU.')
        return device

    def forget_export(self) -> None:
        """Call when the weights or their input ranges change."""
        self._int8 = Int8Runtime(None, self.settings.threads)
        self._in_training = False

    def train_states(self, windows: Sequence[Window]) -> Tensor:
        """States to backpropagate through. From here on the trunk predicts in torch too."""
        device = self.device
        if not self._in_training:
            self.forget_export()
            self.encoder.forget_input_ranges()
            self.encoder.select_trainable(self.settings.adapter_rank, self.settings.frozen_layers)
            self.encoder.to(device)
            self._in_training = True
        dtype = fastest_dtype(device)
        return TorchOps(self.encoder, windows, dtype, self.settings.dropout).states().cpu()

    def predict(self, windows: Sequence[Window]) -> NDArray[np.float32]:
        """For each window in turn, its opening piece's state and then its words'."""
        edges = np.cumsum([0, *(len(window.rows) + 1 for window in windows)])
        states = np.empty((edges[-1], self.encoder.width), np.float32)
        device, runtime = self.device, self.settings.runtime
        if self.settings.threads:
            torch.set_num_threads(self.settings.threads)  # the heads run in torch too
        if runtime == "int8" and not self.encoder.has_input_ranges:
            raise ValueError('runtime = "int8" needs scales: run the workflow\'s "fit" step first.')
        on_cpu = device.type == "cpu"
        if runtime == "int8" or (runtime == "auto" and on_cpu and self.encoder.has_input_ranges):
            self._int8.fill(self.encoder, windows, np.split(states, edges[1:-1]))
            return states
        dtype = torch.float32
        if runtime == "auto" and not on_cpu:
            dtype = torch.float16
        elif runtime == "auto" and self._in_training:
            dtype = fastest_dtype(device)
        self.encoder.to(device)
        done = 0
        with torch.no_grad():
            for batch in batch_windows(windows, _BATCH_PIECES["cpu" if on_cpu else "accelerator"]):
                part = TorchOps(self.encoder, batch, dtype).states().cpu().numpy()
                states[done : done + len(part)] = part
                done += len(part)
        return states

    def to_disk(self, path: Path, encoding: storage.Encoding = "float32") -> None:
        path.mkdir(parents=True, exist_ok=True)
        if not self.is_ready:
            return
        shape = self.encoder.shape
        srsly.write_json(
            path / "trunk.json",
            {"format": FORMAT, "shape": asdict(shape), "first_position": self._first_position},
        )
        (path / "tokenizer.json").write_text(self._tokenizer, "utf8")
        tensors = {name: tensor.cpu() for name, tensor in self.encoder.state_dict().items()}
        base = {
            "name": self.settings.name,
            "revision": self.settings.revision,
            "first_position": self._first_position,
        }
        storage.write_weights(path / "weights.safetensors", tensors, encoding, shape, base)

    def from_disk(self, path: Path) -> None:
        stored = srsly.read_json(path / "trunk.json")
        if stored["format"] > FORMAT:
            raise ValueError(f"{path} was saved by a newer en_propaganda_trf: upgrade to load it.")
        shape = Shape(**stored["shape"])
        tensors, fingerprint = storage.read_weights(path / "weights.safetensors", shape)
        tokenizer = (path / "tokenizer.json").read_text("utf8")
        self._assemble(Encoder(shape, tensors), tokenizer, stored["first_position"], fingerprint)

    def __getstate__(self) -> dict[str, Any]:
        """Torch would send tensors to a spawned process through /dev/shm, which is often tiny."""
        state = dict(self.__dict__)
        if self.is_ready:
            tensors = {name: t.cpu().numpy() for name, t in self.encoder.state_dict().items()}
            state.update(encoder=(self.encoder.shape, tensors), _in_training=False)
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        if self.is_ready:
            shape, arrays = state["encoder"]
            tensors = {name: torch.from_numpy(array) for name, array in arrays.items()}
            self.encoder = Encoder(shape, tensors).requires_grad_(False)


# OpenMP's threads do not survive a fork: a child that asks for them waits for ever.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: torch.set_num_threads(1))
