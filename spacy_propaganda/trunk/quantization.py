"""The arithmetic of int8 inference.

RoBERTa's activations have outliers in a few channels and on a few tokens. Those channels are scaled
down, and their weights up to match (SmoothQuant, Xiao et al. 2023). No scale is shared between
texts at run time, so no text's result depends on another.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from .network import Encoder, Linear
from .torch_ops import TorchOps
from .windows import Window


class Smoothing(NamedTuple):
    """A linear layer's input x is rounded as (x - centers) / divisors."""

    centers: Tensor
    divisors: Tensor
    reach: float  # the largest size that takes


def follows_gelu(layer_name: str) -> bool:
    """Its input is mostly near zero, with peaks that differ widely from token to token."""
    return layer_name.endswith("narrow")


def smoothing(layer_name: str, input_range: Tensor) -> Smoothing:
    """The exponents gave the smallest error against float32 on validation text."""
    low, high = input_range
    centers, exponent = (0 * low, 0.4) if follows_gelu(layer_name) else ((low + high) / 2, 0.75)
    reach = torch.maximum(high - centers, centers - low).clamp(min=1e-6)
    divisors = (reach / reach.median()).clamp(min=1) ** exponent
    return Smoothing(centers, divisors, float((reach / divisors).max()))


def quantize_rows(matrix: Tensor) -> tuple[Tensor, Tensor]:
    """int8 values, and the scale of each row as a column."""
    scales = matrix.abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
    return (matrix / scales).round_().to(torch.int8), scales


class _Recorder(TorchOps):
    def linear(self, layer: Linear, x: Tensor) -> Tensor:
        seen = x if layer.input_range is None else torch.cat([x, layer.input_range])
        layer.input_range = torch.stack([seen.amin(0), seen.amax(0)])
        return super().linear(layer, x)


def fit_input_ranges(encoder: Encoder, batches: Iterable[Sequence[Window]]) -> None:
    """Record the lowest and highest value that each channel of each linear layer's input takes."""
    encoder.forget_input_ranges()
    with torch.no_grad():
        for windows in batches:
            _Recorder(encoder, windows, torch.float32).states()
