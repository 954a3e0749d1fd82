"""The BERT/RoBERTa encoder, with low-rank adapters (Hu et al. 2021).

`Encoder.run` states the network once, in terms of a few operations. Torch carries them out
(torch_ops.py); the exporter writes them down as an ONNX graph (export.py).
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol, TypeVar

import torch
from torch import Tensor, nn

T = TypeVar("T")


@dataclass(frozen=True)
class Shape:
    layers: int
    heads: int
    norm_epsilon: float


class Affine(nn.Module):
    """The weight and bias of a layer norm or a linear layer, used as given: nothing is copied."""

    def __init__(self, tensors: Mapping[str, Tensor], name: str) -> None:
        super().__init__()
        self.name = name
        self.weight = nn.Parameter(tensors[f"{name}.weight"])
        self.bias = nn.Parameter(tensors[f"{name}.bias"])


class Linear(Affine):
    """y = x (weight + up down)ᵀ + bias"""

    def __init__(self, tensors: Mapping[str, Tensor], name: str) -> None:
        super().__init__(tensors, name)
        self.down: nn.Parameter | None = None
        self.up: nn.Parameter | None = None
        self.cast_weight: Tensor | None = None  # a frozen weight, kept in the training precision
        self.input_range: Tensor | None  # set once the layer is fitted for int8
        self.register_buffer("input_range", tensors.get(f"{name}.input_range"))
        if f"{name}.down" in tensors:
            self.down = nn.Parameter(tensors[f"{name}.down"])
            self.up = nn.Parameter(tensors[f"{name}.up"])

    def add_adapter(self, rank: int) -> None:
        outputs, inputs = self.weight.shape
        self.down = nn.Parameter(torch.randn(rank, inputs) * inputs**-0.5)
        self.up = nn.Parameter(torch.zeros(outputs, rank))

    def merged_weight(self) -> Tensor:
        if self.up is None or self.down is None:
            return self.weight.detach()
        return torch.addmm(self.weight, self.up, self.down).detach()


class Layer(nn.Module):
    def __init__(self, tensors: Mapping[str, Tensor], name: str) -> None:
        super().__init__()
        self.qkv = Linear(tensors, f"{name}.qkv")
        self.attended = Linear(tensors, f"{name}.attended")
        self.attention_norm = Affine(tensors, f"{name}.attention_norm")
        self.widen = Linear(tensors, f"{name}.widen")
        self.narrow = Linear(tensors, f"{name}.narrow")
        self.output_norm = Affine(tensors, f"{name}.output_norm")


class Ops(Protocol[T]):
    def embed(self, pieces: Tensor, positions: Tensor) -> tuple[T, T]: ...
    def linear(self, layer: Linear, x: T) -> T: ...
    def attend(self, qkv: T) -> T: ...
    def gelu(self, x: T) -> T: ...
    def add_norm(self, norm: Affine, residual: T, x: T) -> T: ...


class Encoder(nn.Module):
    def __init__(self, shape: Shape, tensors: Mapping[str, Tensor]) -> None:
        super().__init__()
        self.shape = shape
        self.pieces = nn.Parameter(tensors["pieces"])
        self.positions = nn.Parameter(tensors["positions"])
        self.input_norm = Affine(tensors, "input_norm")
        self.layers = nn.ModuleList(Layer(tensors, f"layers.{i}") for i in range(shape.layers))

    @property
    def width(self) -> int:
        return self.pieces.shape[1]

    def linears(self) -> Iterator[Linear]:
        return (module for module in self.modules() if isinstance(module, Linear))

    @property
    def has_input_ranges(self) -> bool:
        return all(linear.input_range is not None for linear in self.linears())

    def forget_input_ranges(self) -> None:
        for linear in self.linears():
            linear.input_range = None

    def select_trainable(self, adapter_rank: int, frozen_layers: int) -> None:
        """Train adapters, biases and norms, or with rank 0 everything, above the frozen layers."""
        self.requires_grad_(adapter_rank == 0 and frozen_layers == 0)
        for layer in self.layers[frozen_layers:]:
            layer.requires_grad_(True)
            for linear in layer.children():
                if adapter_rank and isinstance(linear, Linear):
                    linear.weight.requires_grad_(False)
                    if linear.up is None:
                        linear.add_adapter(adapter_rank)

    def run(self, ops: Ops[T]) -> T:
        x = ops.add_norm(self.input_norm, *ops.embed(self.pieces, self.positions))
        for layer in self.layers:
            assert isinstance(layer, Layer)
            attended = ops.linear(layer.attended, ops.attend(ops.linear(layer.qkv, x)))
            x = ops.add_norm(layer.attention_norm, x, attended)
            fed_forward = ops.linear(layer.narrow, ops.gelu(ops.linear(layer.widen, x)))
            x = ops.add_norm(layer.output_norm, x, fed_forward)
        return x
