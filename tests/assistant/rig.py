"""A real hub with a scripted model, and chats over HTTP."""

import json
from contextlib import asynccontextmanager

import trio

from tests.assistant.model_server import Reply


def call(tool, **arguments):
    return Reply(calls=[(tool, arguments)])


class Stream:
    """An answer that is under way."""

    def __init__(self, response):
        self.events = []
        self.keep_alives = 0
        self._chunks = response.aiter_text()
        self._unread = ""

    async def next(self):
        """The next event, or None for a keep-alive."""
        with trio.fail_after(60):
            while "\n\n" not in self._unread:
                self._unread += await anext(self._chunks)
        block, _, self._unread = self._unread.partition("\n\n")
        if block.startswith(":"):
            self.keep_alives += 1
            return None
        name, data = block.split("\n")
        self.events.append(json.loads(data.removeprefix("data: ")))
        assert name == f"event: {self.events[-1]['type']}"
        return self.events[-1]

    async def until(self, kind):
        while not (event := await self.next()) or event["type"] != kind:
            assert not event or event["type"] != "done", f"ended before {kind}: {event}"
        return event

    async def message(self):
        return (await self.until("done"))["message"]

    def all(self, kind):
        return [event for event in self.events if event["type"] == kind]

    @property
    def text(self):
        """As a reader of the stream has it."""
        text = ""
        for event in self.events:
            text = event["kept"] if event["type"] == "rewind" else text
            text += event["text"] if event["type"] == "text" else ""
        return text


class Chat:
    def __init__(self, hub, chat_id, key):
        self.hub = hub
        self.id = chat_id
        self.key = key
        self.path = f"/v1/chats/{chat_id}"
        self.browser = None

    @classmethod
    async def start(cls, hub, key=None):
        return cls(hub, (await hub.ask("POST", "/v1/chats", key=key or hub.key))["id"], key or hub.key)

    @asynccontextmanager
    async def asking(self, text, prefix="", **fields):
        body = {"text": text, "browser": self.browser} | fields
        url, headers = f"{self.hub.url}{prefix}{self.path}/messages", {"authorization": f"Bearer {self.key}"}
        async with self.hub.http.stream("POST", url, json=body, headers=headers) as response:
            assert response.is_success, await response.aread()
            self.stream = Stream(response)
            try:
                yield self.stream
            finally:
                await self.stream._chunks.aclose()

    async def say(self, text, *decisions, **fields):
        """The answer. Each question gets the next decision, from the admin key."""
        async with self.asking(text, **fields) as stream:
            for decision in decisions:
                approval = (await stream.until("approval"))["approval"]
                await self.hub.ask("POST", f"/v1/approvals/{approval['id']}", {"decision": decision})
            message = await stream.message()
        assert len(stream.all("approval")) == len(decisions)
        return message

    async def request(self, method, path="", **options):
        return await self.hub.request(method, self.path + path, self.key, **options)

    async def read(self):
        return (await self.request("GET")).json()

    async def drop(self, name, content):
        response = await self.request("POST", "/files", params={"name": name}, content=content)
        assert response.is_success, response.text
        return response.json()


def steps(message):
    return [(step["tool"], step.get("error", {}).get("code", step["state"])) for step in message["steps"]]


def on_disk(hub, text):
    return [
        path.name for path in hub.data.rglob("*") if path.is_file() and text.encode() in path.read_bytes()
    ]
