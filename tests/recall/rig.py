"""Short ways to fill memory and to ask it."""

from datetime import UTC, datetime, timedelta


def ago(**length):
    return (datetime.now(UTC) - timedelta(**length)).isoformat()


def visit(url, title=None, text=None, **length):
    return {"url": url, "title": title, "text": text, "time": ago(**length)}


async def imported(hub, *visits):
    return await hub.ask("POST", "/v1/memory/import", {"visits": list(visits)})


async def added(hub, title, text="", **more):
    item = {"source": "notes", "time": ago(hours=1), "title": title, "text": text} | more
    return await hub.ask("POST", "/v1/memory/items", item, hub.key)


async def search(hub, query, **arguments):
    answer = await hub.call("memory_search", {"query": query, **arguments})
    assert answer["ok"], answer
    assert answer["metadata"]["untrusted"]
    return answer["data"]


async def titles(hub, query, **arguments):
    return [item["title"] for item in (await search(hub, query, **arguments))["items"]]
