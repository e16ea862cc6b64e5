"""Finds an embedding model's files: in a folder, in Hugging Face's cache, or on its hub. All of it blocks."""

import hashlib
import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx2
import huggingface_hub as hugging_face
from huggingface_hub.utils.tqdm import tqdm

from actors.memory.recall.sideline_child import report

TOKENIZER = "tokenizer.json"
CONFIG = "config.json"
POOLING = "1_Pooling/config.json"
WEIGHTS = (
    "onnx/model_quantized.onnx",
    "onnx/model_quint8_avx2.onnx",
    "model_quantized.onnx",
    "onnx/model.onnx",
    "model.onnx",
    "model.safetensors",
)
"""The smallest first."""

_CONNECT_SECONDS = 10


class NoModel(Exception):
    """Its message ends the sentence "There is no model, since ..."."""


@dataclass(frozen=True)
class ModelFiles:
    identity: str
    """Changes when the weights do."""
    tokenizer: Path
    graph: Path
    pools_by_first_token: bool


def model_files(name: str) -> ModelFiles:
    folder = Path(name).expanduser()
    if folder.is_dir():
        return _found(lambda file: folder / file if (folder / file).is_file() else None)
    if folder.is_absolute() or name.startswith("."):
        raise NoModel("there is no such folder")
    if not (_cached(name, TOKENIZER) and any(_cached(name, file) for file in WEIGHTS)):
        _fetch(name)
    return _found(lambda file: _cached(name, file))


def _found(find: Callable[[str], Path | None]) -> ModelFiles:
    tokenizer, weights = find(TOKENIZER), next(filter(None, map(find, WEIGHTS)), None)
    if not tokenizer or not weights:
        raise NoModel(f"it lacks {'model.onnx or model.safetensors' if tokenizer else TOKENIZER}")
    identity = _fingerprint(weights)
    graph = weights if weights.suffix == ".onnx" else _converted(weights, _json(find(CONFIG)), identity)
    return ModelFiles(identity, tokenizer, graph, bool(_json(find(POOLING)).get("pooling_mode_cls_token")))


def _fingerprint(weights: Path) -> str:
    """Of samples from all over the file: hashing the whole would add a second to each start."""
    size = weights.stat().st_size
    digest = hashlib.sha256(str(size).encode())
    with weights.open("rb") as file:
        for sample in range(64):
            file.seek(size * sample // 64)
            digest.update(file.read(4096))
    return digest.hexdigest()[:16]


def _converted(weights: Path, config: dict[str, Any], identity: str) -> Path:
    target = hugging_face.cached_assets_path("pillion", "onnx") / f"{identity}.onnx"
    if not target.exists():
        if config.get("model_type") != "bert" or config.get("hidden_act", "gelu") != "gelu":
            raise NoModel("it has no ONNX file, and only BERT models can be converted")
        from actors.memory.recall.bert_graph import convert

        partial = target.with_suffix(f".{os.getpid()}")
        try:
            convert(weights, config, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    return target


def _json(path: Path | None) -> dict[str, Any]:
    return dict(json.loads(path.read_bytes())) if path else {}


def _cached(name: str, file: str) -> Path | None:
    try:
        path = hugging_face.try_to_load_from_cache(name, file)
    except ValueError:
        raise NoModel("that is neither a folder nor a name on Hugging Face") from None
    return Path(path) if isinstance(path, str) else None


def _knock(name: str) -> None:
    """A download tries for over 20 seconds before it says that there is no network."""
    try:
        hugging_face.get_hf_file_metadata(hugging_face.hf_hub_url(name, TOKENIZER), timeout=_CONNECT_SECONDS)
    except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError):
        raise
    except Exception:
        # The download may get past it, or else names it.
        return


def _fetch(name: str) -> None:
    report((0, 0))
    try:
        _knock(name)
        # First a small file, since this call has a time limit and the listing has none.
        hugging_face.hf_hub_download(name, TOKENIZER, etag_timeout=_CONNECT_SECONDS, tqdm_class=_Bar)
        offered = hugging_face.list_repo_files(name)
        weights = [file for file in WEIGHTS if file in offered][:1]
        # The weights come last: once they are in the cache, all is.
        for file in [file for file in (CONFIG, POOLING) if file in offered] + weights:
            hugging_face.hf_hub_download(name, file, tqdm_class=_Bar)
    except Exception as error:
        raise NoModel(f"it could not be fetched from Hugging Face ({type(error).__name__})") from None


class _Bar(tqdm):
    """Drawn where the hub runs in a terminal, and reported for the commands that wait on it."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._fetched, self._size, self._told = kwargs.get("initial") or 0, kwargs.get("total") or 0, 0
        drawn = {"desc": "Fetching the model for recall", "disable": None, "leave": False}
        super().__init__(*args, **kwargs | drawn)  # type: ignore[no-untyped-call]

    def update(self, n: float | None = 1) -> Any:
        self._fetched += int(n or 0)
        if self._fetched - self._told >= 2**20:
            self._told = self._fetched
            report((self._fetched, self._size))
        return super().update(n)
