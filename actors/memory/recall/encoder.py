"""Runs the embedding model. It is called on the sideline, so the hub itself never loads any of this."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from actors.memory.recall.vectors import Vector

MOST_TOKENS = 128
_MOST_CHARACTERS = 8 * MOST_TOKENS


def load(name: str) -> tuple[str | None, str | None]:
    """The model's identity, or else why there is none."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_VERBOSITY", "error")
    from actors.memory.recall.model_files import NoModel

    try:
        _encoder(name).encode("A trial.")
    except NoModel as reason:
        return None, str(reason)
    except Exception as error:
        return None, f"its files could not be loaded ({type(error).__name__})"
    return _encoder(name).identity, None


def encode(name: str, texts: list[str], threads: int = 1) -> tuple[str, list[Vector]]:
    """Each text by itself: in a batch, 8-bit arithmetic lets its vector depend on the others."""
    encoder = _encoder(name)
    with ThreadPoolExecutor(threads) as pool:
        each = pool.map if threads > 1 else map
        return encoder.identity, list(each(encoder.encode, texts))


class _Encoder:
    def __init__(self, name: str) -> None:
        # It starts to report to its maker on import, before its own switch can be reached.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        import tokenizers

        from actors.memory.recall.model_files import model_files

        files = model_files(name)
        self.identity = files.identity
        self._first_token = files.pools_by_first_token
        tokenizer = tokenizers.Tokenizer.from_file(str(files.tokenizer))
        tokenizer.padding, tokenizer.truncation = None, tokenizers.Truncation(MOST_TOKENS)
        self._tokenizer = tokenizer.compile()
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        options.intra_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(files.graph, options, ["CPUExecutionProvider"])
        self._inputs = [given.name for given in self._session.get_inputs()]

    def encode(self, text: str) -> Vector:
        import numpy as np

        plain = text[:_MOST_CHARACTERS].encode(errors="replace").decode()
        ids = np.array([self._tokenizer.encode(plain).ids], np.int64)
        known = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vector = self._session.run(None, {name: known[name] for name in self._inputs})[0][0]
        if vector.ndim == 2:
            vector = vector[0] if self._first_token else vector.mean(axis=0)
        return bytes(np.round(vector * 127 / max(np.abs(vector).max(), 1e-9)).astype(np.int8).tobytes())


_encoder = cache(_Encoder)
