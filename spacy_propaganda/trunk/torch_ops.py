"""Run the encoder in torch, on windows packed side by side instead of padded."""

import heapq
from collections.abc import Sequence

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from .network import Affine, Encoder, Linear
from .windows import Window

_ROW_LENGTH = 96


def fastest_dtype(device: torch.device) -> torch.dtype:
    """bfloat16 where the hardware multiplies it natively; emulated, it is slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        cpu = torch.cpu.get_capabilities()
        native = device.type == "cpu" and bool(cpu.get("avx512_bf16") or cpu.get("amx_bf16"))
    return torch.bfloat16 if native else torch.float32


def _pack(lengths: list[int]) -> tuple[list[int], int, int]:
    """Spread windows evenly over rows: each one's flat offset, the rows, and the row length."""
    rows = [(0, row) for row in range(max(1, sum(lengths) // max(_ROW_LENGTH, *lengths)))]
    places = {}
    for index in sorted(range(len(lengths)), key=lambda i: -lengths[i]):
        used, row = rows[0]
        places[index] = (row, used)
        heapq.heapreplace(rows, (used + lengths[index], row))
    # Few distinct shapes keep oneDNN's kernel cache warm.
    length = -(-max(rows)[0] // 4) * 4
    return [places[i][0] * length + places[i][1] for i in range(len(lengths))], len(rows), length


class TorchOps:
    """One forward pass. Products run in `dtype`; the residual stream stays in float32."""

    def __init__(
        self, encoder: Encoder, windows: Sequence[Window], dtype: torch.dtype, dropout: float = 0.0
    ) -> None:
        self._encoder, self._dtype, self._dropout = encoder, dtype, dropout
        offsets, self._rows, self._length = _pack([len(window.pieces) for window in windows])
        inputs = np.zeros((3, self._rows * self._length), np.int64)
        for number, (window, offset) in enumerate(zip(windows, offsets, strict=True), start=1):
            part = inputs[:, offset : offset + len(window.pieces)]
            part[0], part[1], part[2] = window.pieces, np.arange(len(window.pieces)), number
        device = encoder.pieces.device
        self._pieces, self._positions, owners = torch.from_numpy(inputs).to(device)
        owners = owners.view(self._rows, 1, self._length, 1)
        self._mask = torch.where(owners == owners.mT, 0.0, -torch.inf).to(dtype)
        wanted = [np.append(0, w.rows) + offset for w, offset in zip(windows, offsets, strict=True)]
        self._wanted = torch.from_numpy(np.concatenate(wanted)).to(device)

    def states(self) -> Tensor:
        """For each window in turn, its opening piece's state and then its words'."""
        return self._encoder.run(self).index_select(0, self._wanted)

    def embed(self, pieces: Tensor, positions: Tensor) -> tuple[Tensor, Tensor]:
        return F.embedding(self._pieces, pieces), F.embedding(self._positions, positions)

    def linear(self, layer: Linear, x: Tensor) -> Tensor:
        dtype = self._dtype
        x = x.to(dtype)
        if layer.weight.requires_grad:
            layer.cast_weight, weight = None, layer.weight.to(dtype)
        else:
            cached = layer.cast_weight
            if cached is None or (cached.dtype, cached.device) != (dtype, x.device):
                cached = layer.cast_weight = layer.weight.detach().to(dtype)
            weight = cached
        y = F.linear(x, weight, layer.bias.to(dtype))
        if layer.up is None or layer.down is None:
            return y
        return y.addmm_(F.linear(x, layer.down.to(dtype)), layer.up.to(dtype).T)

    def attend(self, qkv: Tensor) -> Tensor:
        split = qkv.view(self._rows, self._length, 3, self._encoder.shape.heads, -1)
        query, key, value = split.permute(2, 0, 3, 1, 4).contiguous()
        if qkv.requires_grad and qkv.is_cpu:  # the fused kernel's backward pass is slow there
            scores = torch.add(self._mask, query @ key.mT, alpha=query.shape[-1] ** -0.5)
            attended = F.dropout(scores.softmax(-1), self._dropout) @ value
        else:
            attended = F.scaled_dot_product_attention(query, key, value, self._mask, self._dropout)
        return attended.transpose(1, 2).reshape(len(qkv), -1)

    def gelu(self, x: Tensor) -> Tensor:
        return F.gelu(x)

    def add_norm(self, norm: Affine, residual: Tensor, x: Tensor) -> Tensor:
        total = residual + F.dropout(x, self._dropout).float()
        epsilon = self._encoder.shape.norm_epsilon
        return F.layer_norm(total, norm.weight.shape, norm.weight, norm.bias, epsilon)
