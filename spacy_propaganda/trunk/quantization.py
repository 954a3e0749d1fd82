"""The arithmetic of int8 inference.

RoBERTa's activations have outliers in a few channels and on a few tokens. The channels are scaled
down, and their weights up to match (SmoothQuant, Xiao et al. 2023). Each token then gets a scale of
its own at run time, so nothing is clipped and no text depends on another.
"""

from collections.abc import Iterable, Sequence

import torch
from torch import Tensor

from .network import Encoder, Linear
from .torch_ops import TorchOps
from .windows import Window


def smoothing(input_range: Tensor) -> Tensor:
    """What to divide each input channel by."""
    return (input_range / input_range.median()).clamp(min=1).sqrt()


def quantize_rows(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """int8 values, and the scale of each row as a column."""
    scales = matrix.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
    return (matrix / scales).round_().to(torch.int8), scales


class _Recorder(TorchOps):
    def linear(self, layer: Linear, x: Tensor) -> Tensor:
        seen = x.abs().amax(0).float()
        layer.input_range = seen if layer.input_range is None else seen.maximum(layer.input_range)
        return super().linear(layer, x)


def fit_input_ranges(encoder: Encoder, batches: Iterable[Sequence[Window]]) -> None:
    """Record the largest value that each channel of each linear layer's input takes."""
    encoder.forget_input_ranges()
    with torch.no_grad():
        for windows in batches:
            _Recorder(encoder, windows, torch.float32).states()
