"""Makes an 8-bit ONNX graph of a BERT model that is published only as safetensors.

The graph takes one text at a time, so it needs no padding and no mask.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

Weights = NDArray[np.float32]

_FUSED = "com.microsoft"
_ROWS_AT_ONCE = 8192
# Processors without VNNI add two products in 16 bits, which weights of 8 bits would overflow.
_WEIGHT_RANGE = 63


def convert(weights: Path, config: dict[str, Any], target: Path) -> None:
    with safe_open(weights, "np") as file:
        prefix = "bert." if "bert.embeddings.word_embeddings.weight" in set(file.keys()) else ""
        graph = _Graph(lambda name: file.get_slice(prefix + name), config)
        hidden = graph.embeddings("input_ids")
        for layer in range(config["num_hidden_layers"]):
            hidden = graph.layer(hidden, f"encoder.layer.{layer}")
    inputs = [helper.make_tensor_value_info("input_ids", TensorProto.INT64, [1, "tokens"])]
    outputs = [helper.make_tensor_value_info(hidden, TensorProto.FLOAT, [1, "tokens", config["hidden_size"]])]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "bert", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )
    onnx.save(model, target, format="protobuf")


def _quantised(rows: Weights, largest: int) -> tuple[NDArray[np.int8], Weights]:
    scales = np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-9) / largest
    return np.round(rows / scales).astype(np.int8), scales.astype(np.float32)


class _Graph:
    def __init__(self, tensor: Callable[[str], Any], config: dict[str, Any]) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self._tensor = tensor
        self._heads = config["num_attention_heads"]
        self._epsilon = config.get("layer_norm_eps", 1e-12)

    def embeddings(self, ids: str) -> str:
        table = self._tensor("embeddings.word_embeddings.weight")
        count = table.get_shape()[0]
        parts = [
            _quantised(table[start : min(start + _ROWS_AT_ONCE, count)].astype(np.float32), 127)
            for start in range(0, count, _ROWS_AT_ONCE)
        ]
        rows, scales = (self._node("Gather", self._constant(np.vstack(part)), ids) for part in zip(*parts))  # noqa: B905
        tokens = self._node("Mul", self._node("Cast", rows, to=TensorProto.FLOAT), scales)
        places = self._read("embeddings.position_embeddings.weight")
        places = places + self._read("embeddings.token_type_embeddings.weight")[0]
        length = self._node("Shape", ids, start=1)
        used = self._node("Slice", self._constant(places), self._constant(np.zeros(1, np.int64)), length)
        return self._normalised(tokens, used, "embeddings")

    def layer(self, hidden: str, name: str) -> str:
        asked = (self._dense(hidden, f"{name}.attention.self.{part}") for part in ("query", "key", "value"))
        attended = self._node("MultiHeadAttention", *asked, domain=_FUSED, num_heads=self._heads)
        mixed = self._dense(attended, f"{name}.attention.output.dense")
        hidden = self._normalised(mixed, hidden, f"{name}.attention.output")
        wide = self._node("Gelu", self._dense(hidden, f"{name}.intermediate.dense"), domain=_FUSED)
        return self._normalised(self._dense(wide, f"{name}.output.dense"), hidden, f"{name}.output")

    def _dense(self, value: str, name: str) -> str:
        rows, scales = _quantised(self._read(f"{name}.weight"), _WEIGHT_RANGE)
        matrix, scale = self._constant(rows.T), self._constant(scales[:, 0])
        bias = self._constant(self._read(f"{name}.bias"))
        return self._node("DynamicQuantizeMatMul", value, matrix, scale, "", bias, domain=_FUSED)

    def _normalised(self, value: str, added: str, name: str) -> str:
        gain, bias = (self._constant(self._read(f"{name}.LayerNorm.{part}")) for part in ("weight", "bias"))
        total = self._node("Add", value, added)
        return self._node("LayerNormalization", total, gain, bias, epsilon=self._epsilon)

    def _read(self, name: str) -> Weights:
        return np.asarray(self._tensor(name)[:], np.float32)

    def _constant(self, value: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(value, f"constant{len(self.constants)}"))
        return str(self.constants[-1].name)

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output
