import json
import os
import signal
import socket
import subprocess
import sys

import numpy as np
import pytest
import trio
from safetensors.numpy import save_file

from actors.memory.recall import encoder, model_files
from actors.memory.recall.sideline import Sideline, SidelineError
from actors.memory.recall.vectors import closeness
from tests.hub.running import hub_in_process, until
from tests.recall.rig import added, imported, search, titles, visit

SMALL_ONNX_MODEL = "Xenova/all-MiniLM-L6-v2"
HISTORY = (
    visit("https://outfitter.com/1", "Waterproof hiking boots", days=8),
    visit("https://space.org/1", "Water vapour found on Jupiter's moon Europa", days=9),
    visit("https://kitchen.org/1", "How to bake sourdough bread", days=10),
)


async def test_meaning_is_found_across_languages_and_after_a_change_of_model(tmp_path):
    async with hub_in_process(tmp_path) as hub:
        assert await titles(hub, "anything") == []
        assert (await hub.ask("GET", "/v1/memory/status"))["model"]["state"] == "unused"
        await imported(hub, *HISTORY)
        assert (await hub.ask("GET", "/v1/memory/status"))["withoutMeaning"] == 0
        for query, page in {"footwear for trekking": 0, "木星的卫星": 1, "パンの焼き方": 2}.items():
            assert await titles(hub, query) == [HISTORY[page]["title"]]
        deep = "Lighthouses and their keepers. " * 20 + "wombatine"
        await imported(
            hub,
            visit("https://short.example/", "t", days=11),
            visit("https://l.example/", "Lamps", deep, days=12),
        )
        assert "note" not in await search(hub, "wombatine")
        for query in ("mortgage interest rates", "asdfghjkl", "flibbertigibbet"):
            assert await titles(hub, query) == []

        await added(hub, "Repairing a bicycle puncture")

        async def read_in_the_background():
            return (await hub.ask("GET", "/v1/memory/status"))["withoutMeaning"] == 0

        await until(read_in_the_background)
    async with hub_in_process(tmp_path, embedding_model=SMALL_ONNX_MODEL) as hub:
        assert await titles(hub, "fixing my bike") == ["Repairing a bicycle puncture"]
        assert await titles(hub, "footwear for trekking") == [HISTORY[0]["title"]]


@pytest.mark.parametrize(
    ("model", "reason"), [("someone/model", "could not be fetched"), ("/no/such/folder", "no such folder")]
)
async def test_without_a_model_it_says_why_and_searches_by_words(tmp_path, monkeypatch, model, reason):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    async with hub_in_process(tmp_path, embedding_model=model) as hub:
        await added(hub, "Hiking boots")
        found = await search(hub, "boots")
    assert [item["title"] for item in found["items"]] == ["Hiking boots"]
    assert reason in found["note"]
    assert "by words alone" in found["note"]


def test_a_hub_that_refuses_connections_is_not_asked_again(monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: pytest.fail("It waited to try again."))
    monkeypatch.setattr(model_files, "report", lambda _: None)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setattr("huggingface_hub.hf_hub_url", lambda *_: address)
        monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *_, **__: pytest.fail("It went on."))
        with pytest.raises(model_files.NoModel, match=r"could not be fetched .*ConnectError"):
            model_files.model_files("someone/model")


def test_the_hub_itself_imports_no_part_of_the_model():
    heavy = "{'numpy', 'onnx', 'onnxruntime', 'tokenizers', 'huggingface_hub', 'dateparser'}"
    code = f"import sys, hub.cli.running; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def bert(weights, ids, heads):
    """The plain arithmetic, in floating point."""

    def dense(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    word, place, kind = (
        weights[f"embeddings.{name}_embeddings.weight"] for name in ("word", "position", "token_type")
    )
    x, layer = norm(word[ids] + place[: len(ids)] + kind[0], "embeddings"), "encoder.layer.0"
    q, k, v = (
        dense(x, f"{layer}.attention.self.{name}").reshape(len(ids), heads, -1)
        for name in ("query", "key", "value")
    )
    scores = np.exp(np.einsum("qhd,khd->hqk", q, k) / np.sqrt(q.shape[-1]))
    mixed = np.einsum("hqk,khd->qhd", scores / scores.sum(-1, keepdims=True), v).reshape(x.shape)
    x = norm(x + dense(mixed, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
    wide = dense(x, f"{layer}.intermediate.dense")
    wide *= 0.5 * (1 + np.tanh(0.79788 * (wide + 0.044715 * wide**3)))
    return norm(x + dense(wide, f"{layer}.output.dense"), f"{layer}.output").mean(0)


def test_a_folder_of_safetensors_is_converted_and_means_the_same(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_ASSETS_CACHE", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.cached_assets_path", lambda *_: tmp_path)
    chance, size = np.random.default_rng(1), 32
    matrices = [f"embeddings.{name}_embeddings" for name in ("word", "position", "token_type")]
    in_layer = ("attention.self.query", "attention.self.key", "attention.self.value")
    in_layer += ("attention.output.dense", "intermediate.dense", "output.dense")
    matrices += [f"encoder.layer.0.{name}" for name in in_layer]
    norms = [
        f"{name}.LayerNorm"
        for name in ("embeddings", "encoder.layer.0.attention.output", "encoder.layer.0.output")
    ]
    weights = {f"{name}.weight": chance.normal(0, 0.3, (size, size)) for name in matrices}
    weights |= {f"{name}.weight": chance.normal(1, 0.2, size) for name in norms}
    weights |= {f"{name}.bias": chance.normal(0, 0.1, size) for name in matrices + norms}
    save_file(
        {name: value.astype(np.float32) for name, value in weights.items()}, tmp_path / "model.safetensors"
    )
    config = {"model_type": "bert", "hidden_size": size, "num_hidden_layers": 1, "num_attention_heads": 4}
    (tmp_path / "config.json").write_text(json.dumps(config))
    assert encoder.load(str(tmp_path)) == (None, "it lacks tokenizer.json")

    words = {"type": "WordLevel", "vocab": {"?": 0, "red": 1, "wool": 2, "socks": 3}, "unk_token": "?"}
    tokenizer = {"version": "1.0", "pre_tokenizer": {"type": "Whitespace"}, "model": words}
    (tmp_path / "tokenizer.json").write_text(json.dumps(tokenizer))
    _, (vector,) = encoder.encode(str(tmp_path), ["socks red wool"])
    exact = bert(weights, [3, 1, 2], 4)
    assert closeness(vector, np.round(exact * 127 / abs(exact).max()).astype(np.int8).tobytes()) > 0.998


async def test_a_sideline_outlives_failures_cancellations_and_its_process():
    sideline = Sideline(idle_seconds=60)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(sideline.run)
        first = await sideline.call(os.getpid)
        with pytest.raises(SidelineError, match=r"^ValueError at \S+$"):
            await sideline.call(int, "a secret")
        with trio.move_on_after(0.01):
            await sideline.call(signal.sigtimedwait, [signal.SIGUSR1], 0.05)
        assert await sideline.call(os.getpid) == first
        with pytest.raises(SidelineError, match="the process ended"):
            await sideline.call(os._exit, 1)
        second = await sideline.call(os.getpid)
        nursery.cancel_scope.cancel()
    assert second != first
    with pytest.raises(ProcessLookupError):
        os.kill(second, 0)


def test_the_models_runtime_reports_to_nobody(tmp_path):
    """Left alone, ONNX Runtime files a device id and events for its maker as soon as it is imported."""
    home = {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    script = "from actors.memory.recall.encoder import load; load('/no/such/folder')"
    subprocess.run([sys.executable, "-c", script], env=home, check=True)
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []
