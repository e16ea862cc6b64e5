"""A hub with one browser whose Memory extension is played by the test."""

from contextlib import asynccontextmanager

from bench.rig.browsing import Browsing, memory_claim, memory_socket


class Recording:
    def __init__(self, hub, pairing, socket):
        self.hub = hub
        self.id = pairing["browserId"]
        self.token = pairing["token"]
        self.socket = socket
        self.browsing = Browsing()

    def tab(self):
        return self.browsing.tab()

    async def set(self, **patch):
        return await self.hub.ask("PATCH", f"/v1/browsers/{self.id}/capture", patch)

    async def sync(self):
        return await self.socket.sync(self.browsing)

    async def idle(self):
        self.browsing.wait(minutes=31)
        await self.sync()

    async def journeys(self, query=""):
        return (await self.hub.ask("GET", f"/v1/journeys?{query}"))["journeys"]

    async def detail(self, journey):
        return await self.hub.ask("GET", f"/v1/journeys/{journey['id']}")


async def paired(hub, profile="profile-1", level="reading"):
    code = (await hub.ask("POST", "/v1/pairing/codes"))["code"]
    pairing = await hub.ask("POST", "/v1/pairing/claim", memory_claim(code, profile))
    await hub.ask("PATCH", f"/v1/browsers/{pairing['browserId']}/capture", {"level": level})
    return pairing


@asynccontextmanager
async def recording(hub, profile="profile-1"):
    pairing = await paired(hub, profile)
    async with memory_socket(hub.url, pairing["token"]) as socket:
        yield Recording(hub, pairing, socket)


def files_with(folder, *texts):
    """Which of these texts are in which files."""
    found = set()
    for path in list(folder.rglob("*")):
        try:
            content = path.read_bytes().lower()
        except (FileNotFoundError, IsADirectoryError):
            continue
        found |= {(path.name, text) for text in texts if text.lower().encode() in content}
    return found
