"""Turns a SmolLM2 instruct model into a file for llama.cpp, with no need of PyTorch. Needs the package gguf.

Its own chat template has no place for tools, so it gets one that has.
"""

import importlib
import json
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

TEMPLATE = """{%- for m in messages %}
{{- '<|im_start|>' + ('user' if m.role == 'tool' else m.role) + '\\n' }}
{%- if m.role == 'tool' %}{{ '<tool_response>' + m.content + '</tool_response>' }}
{%- else %}{{ m.content or '' }}{% endif %}
{%- if loop.first and tools %}
{{- '\\nYour tools:\\n<tools>' + tools | tojson + '</tools>\\nTo call one, write only:\\n' }}
{{- '<tool_call>{"name": "its name", "arguments": {"argument": "value"}}</tool_call>' }}
{%- endif %}
{%- for c in m.tool_calls or [] %}
{{- '<tool_call>{"name": "' + c.function.name + '", "arguments": ' }}
{{- c.function.arguments | tojson }}{{ '}</tool_call>' }}
{%- endfor %}
{{- '<|im_end|>\\n' }}
{%- endfor %}
{%- if add_generation_prompt %}{{ '<|im_start|>assistant\\n' }}{% endif %}"""


def convert(name: str, target: Path) -> None:
    gguf = importlib.import_module("gguf")
    config, tokenizer = (_json(name, file) for file in ("config.json", "tokenizer.json"))
    writer = gguf.GGUFWriter(target, "llama")
    _describe(writer, config, tokenizer)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for key, tensor in _tensors(Path(hf_hub_download(name, "model.safetensors"))):
        if count := heads.get(key.split(".")[-2]):
            # llama.cpp rotates neighbouring values, where these weights pair each with one half a head on.
            tensor = tensor.reshape(count, 2, -1, tensor.shape[1]).swapaxes(1, 2).reshape(tensor.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if tensor.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(key, (".weight",)), gguf.quantize(tensor, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _json(name: str, file: str) -> Any:
    return json.loads(Path(hf_hub_download(name, file)).read_bytes())


def _describe(writer: Any, config: dict[str, Any], tokenizer: dict[str, Any]) -> None:
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_rope_freq_base(float(config["rope_theta"]))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    vocabulary, merges = tokenizer["model"]["vocab"], tokenizer["model"]["merges"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([3 if token in special else 1 for token in tokens])
    writer.add_token_merges([merge if isinstance(merge, str) else " ".join(merge) for merge in merges])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(TEMPLATE)


def _tensors(path: Path) -> Iterator[tuple[str, NDArray[np.float32]]]:
    """They are bfloat16, which NumPy lacks: the upper half of a float32."""
    with path.open("rb") as file:
        header = json.loads(file.read(struct.unpack("<Q", file.read(8))[0]))
        start = file.tell()
    header.pop("__metadata__", None)
    for key, entry in header.items():
        if entry["dtype"] != "BF16":
            raise SystemExit(f"{key} is {entry['dtype']}: convert this model with llama.cpp's own script.")
        halves = np.memmap(path, np.uint16, "r", start + entry["data_offsets"][0], tuple(entry["shape"]))
        yield key, (halves.astype(np.uint32) << 16).view(np.float32)
