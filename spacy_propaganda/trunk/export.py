"""Write the encoder down as an int8 ONNX graph.

The graph takes windows end to end, as (pieces, width). Only attention sees them padded. Embeddings
are looked up outside the graph, which keeps most of the vocabulary out of memory.
"""

from typing import Any

import numpy as np
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor

from .network import Affine, Encoder, Linear
from .quantization import follows_gelu, quantize_rows, smoothing

_CONTRIB = "com.microsoft"
_GELU_MINIMUM = -0.17
_GELU_ZERO = 24  # of the 256 levels, those for negative values


class GraphOps:
    """Each value is the name of a tensor in the graph."""

    def __init__(self, encoder: Encoder, unsigned_weights: bool) -> None:
        self._encoder, self._unsigned_weights = encoder, unsigned_weights
        self.nodes: list[Any] = []
        self.constants: list[TensorProto] = []

    def _add(self, kind: str, *inputs: Any, outputs: int = 1, **attributes: Any) -> Any:
        """Inputs that are not names become constants."""
        names = []
        for value in inputs:
            if not isinstance(value, str):
                array = value.detach().numpy() if isinstance(value, Tensor) else np.asarray(value)
                value = f"constant{len(self.constants)}"
                self.constants.append(numpy_helper.from_array(array, value))
            names.append(value)
        results = [f"{kind}{len(self.nodes)}.{i}" for i in range(outputs)]
        self.nodes.append(helper.make_node(kind, names, results, **attributes))
        return results if outputs > 1 else results[0]

    def embed(self, pieces: Tensor, positions: Tensor) -> tuple[str, str]:
        return "pieces", "positions"

    def linear(self, layer: Linear, x: str) -> str:
        assert layer.input_range is not None
        centers, divisors, reach = smoothing(layer.name, layer.input_range)
        weight = layer.merged_weight()
        rounded, scales = quantize_rows(weight * divisors)
        weight_zero: Any = np.int8(0)
        if self._unsigned_weights:
            rounded, weight_zero = (rounded.short() + 128).to(torch.uint8), np.uint8(128)

        def multiply(x: str, step: float, zero: int, *bias: Tensor) -> Any:
            inputs = x, rounded.T, np.float32(step), scales[:, 0], np.uint8(zero), weight_zero
            return self._add("MatMulIntegerToFloat", *inputs, *bias, domain=_CONTRIB)

        if not follows_gelu(layer.name):
            smooth = self._add("Mul", self._add("Sub", x, centers), 1 / divisors)
            levels = self._add("QuantizeLinear", smooth, np.float32(reach / 127), np.uint8(128))
            return multiply(levels, reach / 127, 128, layer.bias + weight @ centers)
        # Here each token gets a step of its own, from its own peak.
        smooth = self._add("Mul", x, 1 / divisors)
        peaks = self._add("ReduceMax", smooth, [1], keepdims=0)
        steps = self._add("Div", peaks, np.float32(255 - _GELU_ZERO))
        steps = self._add("Max", steps, np.float32(-_GELU_MINIMUM / _GELU_ZERO))
        zero = numpy_helper.from_array(np.array([_GELU_ZERO], np.uint8))
        zeros = self._add("ConstantOfShape", self._add("Shape", steps), value=zero)
        levels = self._add("QuantizeLinear", smooth, steps, zeros, axis=0)
        unscaled = multiply(levels, 1, _GELU_ZERO)
        product = self._add("Mul", unscaled, self._add("Unsqueeze", steps, [1]))
        return self._add("Add", product, layer.bias)

    def attend(self, qkv: str) -> str:
        parts = self._add("Split", qkv, outputs=3, axis=1, num_outputs=3)
        attended = self._add(
            "MultiHeadAttention",
            *(self._add("Gather", part, "padded") for part in parts),
            "",  # no bias
            "lengths",
            num_heads=self._encoder.shape.heads,
            domain=_CONTRIB,
        )
        flat = self._add("Reshape", attended, [-1, self._encoder.width])
        return self._add("Gather", flat, "unpadded")

    def gelu(self, x: str) -> str:
        return self._add("Gelu", x)

    def add_norm(self, norm: Affine, residual: str, x: str) -> str:
        # The fused SkipLayerNormalization is several times slower on a CPU than these two.
        total, epsilon = self._add("Add", residual, x), self._encoder.shape.norm_epsilon
        return self._add("LayerNormalization", total, norm.weight, norm.bias, epsilon=epsilon)


def export(encoder: Encoder, *, unsigned_weights: bool) -> bytes:
    ops = GraphOps(encoder, unsigned_weights)
    output = encoder.run(ops)
    describe = helper.make_tensor_value_info
    states: list[str | int] = ["pieces", encoder.width]
    inputs = [
        describe("pieces", TensorProto.FLOAT, states),
        describe("positions", TensorProto.FLOAT, states),
        describe("padded", TensorProto.INT64, ["windows", "length"]),  # each place's piece
        describe("unpadded", TensorProto.INT64, ["pieces"]),  # each piece's place
        describe("lengths", TensorProto.INT32, ["windows"]),
    ]
    outputs = [describe(output, TensorProto.FLOAT, states)]
    graph = helper.make_graph(ops.nodes, "trunk", inputs, outputs, ops.constants)
    opsets = [helper.make_opsetid("", 21), helper.make_opsetid(_CONTRIB, 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=10).SerializeToString()
