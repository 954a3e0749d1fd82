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

_CALL_PIECES = 192  # enough to pay for reading the weights, few enough to stay in cache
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
        """Write each window's states into its array.

        Only windows of equal length share a call. With no padding, every sum has the same terms in
        the same order, and a window's states are the same to the last bit in any batch.
        """
        with self._lock:
            self._session = self._session or self._open(encoder)
        pieces, positions = encoder.pieces.detach().numpy(), encoder.positions.detach().numpy()
        by_length = defaultdict(list)
        for number, window in enumerate(windows):
            by_length[len(window.pieces)].append(number)
        calls = [
            numbers[start : start + size]
            for length, numbers in sorted(by_length.items(), reverse=True)
            for size in [max(1, _CALL_PIECES // length)]
            for start in range(0, len(numbers), size)
        ]

        def run(numbers: list[int]) -> None:
            ids = np.stack([windows[number].pieces for number in numbers])
            inputs = {
                "pieces": pieces[ids],
                "positions": np.tile(positions[: ids.shape[1]], (len(ids), 1, 1)),
            }
            [output] = self._session.run(None, inputs)
            for number, own in zip(numbers, output.reshape(*ids.shape, -1), strict=True):
                states[number][0], states[number][1:] = own[0], own[windows[number].rows]

        threads = min(len(calls), self._threads or usable_cores()) if len(calls) > 1 else 1
        if threads == 1:
            list(map(run, calls))
        else:
            with ThreadPoolExecutor(threads) as pool:
                list(pool.map(run, calls))
