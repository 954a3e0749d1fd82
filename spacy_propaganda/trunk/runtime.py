"""Run the int8 graph in ONNX Runtime.

Each call runs on one thread and the calls run side by side. That keeps every core busy through the
small operations too, and leaves no thread pool for a fork to break.
"""

import hashlib
import math
import os
import threading
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from .cache import cached
from .network import Encoder
from .windows import Window

_PAD_TO = 16
_CALL_PIECES = 384  # enough to pay for reading the weights, few enough to stay in cache
_GRAPH_SOURCES = ("export.py", "network.py", "quantization.py")


def usable_cores(cgroup_limit: Path = Path("/sys/fs/cgroup/cpu.max")) -> int:
    """The cores that this process may run on, or fewer if its container has a quota."""
    has_affinity = hasattr(os, "sched_getaffinity")
    cores = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, cgroup_limit.read_text().split())
        cores = min(cores, math.ceil(quota / period))
    return cores


def signed_products_saturate() -> bool:
    """Without VNNI, x86 adds uint8 × int8 products in 16 bits. uint8 × uint8 is always exact."""
    cpu = torch.cpu.get_capabilities()
    is_x86 = "sse2" in cpu
    return is_x86 and not (cpu.get("avx512_vnni") or cpu.get("avx_vnni"))


def _padded_length(length: int) -> int:
    return -(-length // _PAD_TO) * _PAD_TO


def plan_calls(lengths: Sequence[int], threads: int) -> list[list[int]]:
    """Group the windows' numbers into calls, the largest first.

    A window's padding depends on its own length alone. So every sum has the same terms in the same
    order, and its states are the same to the last bit in any batch.
    """
    limit = min(_CALL_PIECES, sum(lengths) // threads)
    by_padding = defaultdict(list)
    for number, length in enumerate(lengths):
        by_padding[_padded_length(length)].append(number)
    calls = []
    for numbers in by_padding.values():
        count = min(len(numbers), -(-sum(lengths[n] for n in numbers) // max(1, limit)))
        calls += [numbers[first::count] for first in range(count)]
    return sorted(calls, key=lambda call: -sum(lengths[n] for n in call))


class Int8Runtime:
    def __init__(self, fingerprint: str | None, threads: int | None) -> None:
        """Weights without a fingerprint have not been saved, and their export is not cached."""
        self._fingerprint, self._threads = fingerprint, threads
        self._session: Any = None
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        return Int8Runtime, (self._fingerprint, self._threads)

    def _open(self, encoder: Encoder) -> Any:
        import onnxruntime

        onnxruntime.disable_telemetry_events()  # in case it was imported before this package
        unsigned = signed_products_saturate()

        def make() -> bytes:
            from .export import export

            return export(encoder.cpu(), unsigned_weights=unsigned)

        if self._fingerprint is None:
            graph = make()
        else:
            key = hashlib.sha256(
                f"{self._fingerprint} {onnxruntime.__version__} {unsigned}".encode()
            )
            for name in _GRAPH_SOURCES:
                key.update(Path(__file__).with_name(name).read_bytes())
            graph = cached(key.hexdigest()[:32], make)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every shape
        # The graph is fused already.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

    def fill(
        self, encoder: Encoder, windows: Sequence[Window], states: Sequence[NDArray[np.float32]]
    ) -> None:
        """Write each window's states into its array."""
        with self._lock:
            self._session = self._session or self._open(encoder)
        pieces, positions = encoder.pieces.detach().numpy(), encoder.positions.detach().numpy()

        def run(numbers: list[int]) -> None:
            lengths = np.array([len(windows[number].pieces) for number in numbers], np.int32)
            is_piece = np.arange(_padded_length(lengths[0])) < lengths[:, None]
            inputs = {
                "pieces": pieces[np.concatenate([windows[number].pieces for number in numbers])],
                "positions": positions[is_piece.nonzero()[1]],
                "padded": is_piece.cumsum(dtype=np.int64).reshape(is_piece.shape) - 1,
                "unpadded": np.flatnonzero(is_piece),
                "lengths": lengths,
            }
            [output] = self._session.run(None, inputs)
            for number, start in zip(numbers, inputs["padded"][:, 0], strict=True):
                states[number][0] = output[start]
                states[number][1:] = output[start + windows[number].rows]

        threads = self._threads or usable_cores()
        calls = plan_calls([len(window.pieces) for window in windows], threads)
        if threads == 1 or len(calls) <= 1:
            list(map(run, calls))
        else:
            with ThreadPoolExecutor(threads) as pool:
                list(pool.map(run, calls))
