"""What the parameters of a route's path name: things that exist, and are Pat's where they can be anyone's."""

import itertools
import re

from tests.access.team import App, holding

_numbers = itertools.count(1)


class Things:
    def __init__(self, team):
        self.team = team
        self.file_id = None

    async def prepare(self):
        life = self.team.life

        async def store_file():
            command = await life.browser.command()
            stored = await self.team["agent extension"].ask(
                "POST", f"/v1/browser/files?action={command.action_id}"
            )
            life.browser.finish(command, data=stored)

        self.team.nursery.start_soon(store_file)
        self.file_id = (await life.agent.call("browser_import"))["data"]["fileId"]
        self.chat = await self._chat(True)
        self.lesson_id = await self._spare_lessons(None)
        self.approval_id, _ = await life.ask_approval(self.team.nursery, f"press {life.marks['title']}?")
        return self

    async def path(self, route, row, deleter=None):
        """Also whether it names a thing that exists. A `deleter` gets a spare one."""
        path = route.rpartition(" ")[2]
        if path.startswith("/v1/chats/"):
            return await self._in_chat(path, deleter), True
        if path.startswith("/api/v1/browser/sessions/"):
            session = await self.team.pat.ask("POST", "/api/v1/browser/sessions", {"label": "spare"})
            return f"{path.format(id=session['id'])}?{row.query}", True
        kind = re.match(r"/v1/(\w+)/\{", path)
        spare = getattr(self, f"_spare_{kind[1]}", None) if kind and deleter and path.endswith("}") else None
        real = kind and await (spare(deleter) if spare else self._lasting(kind[1]))
        filled = re.sub(r"\{(\w+)\}", lambda match: real or row.ids.get(match[1], "nothing"), path)
        return filled + (f"?{row.query}" if row.query else ""), bool(real)

    async def _in_chat(self, path, deleter):
        chat_id, file_id = await self._chat(path.endswith("{file}")) if deleter else self.chat
        return path.format(id=chat_id, file=file_id, approval="nothing")

    async def _chat(self, with_file):
        pat, text = self.team.pat, self.team.life.marks["title"]
        chat_id = (await pat.ask("POST", "/v1/chats", {"title": text}))["id"]
        return chat_id, with_file and (await pat.ask("POST", f"/v1/chats/{chat_id}/files", text))["id"]

    async def _lasting(self, kind):
        team = self.team
        if kind == "consents":
            return (await team.app.consent_path()).rpartition("/")[2]
        if kind in ("keys", "apps", "projects", "organisations"):
            asker = team.pat if kind in ("keys", "apps") else team.operator
            return (await asker.ask("GET", f"/v1/{kind}"))[kind][0]["id"]
        if kind == "members":
            return (await team.operator.ask("GET", "/v1/members"))["members"][-1]["id"]
        return {
            "approvals": self.approval_id,
            "browsers": team.life.browser_id,
            "collections": "pat",
            "files": self.file_id,
            "journeys": team.life.journey_id,
            "lessons": self.lesson_id,
            "tasks": team.life.task_id,
        }.get(kind)

    async def _made(self, maker, kind, **fields):
        return await maker.ask("POST", f"/v1/{kind}", {"name": f"spare{next(_numbers)}", **fields})

    async def _spare_keys(self, deleter):
        return (await self._made(self.team.pat, "keys", scope="read"))["id"]

    async def _spare_apps(self, deleter):
        await App(self.team.hub).connect(self.team.pat)
        return (await self.team.pat.ask("GET", "/v1/apps"))["apps"][-1]["id"]

    async def _spare_browsers(self, deleter):
        """An extension can disconnect only itself."""
        extension = next(
            (kind for kind in ("agent", "memory") if deleter is self.team[f"{kind} extension"]), None
        )
        pairing = await self.team.pat.pair(extension or "agent", f"profile-spare{next(_numbers)}")
        if extension:
            deleter.headers = holding(self.team.hub, pairing["token"]).headers
        return pairing["browserId"]

    async def _spare_lessons(self, deleter):
        text = f"{self.team.life.marks['title']} {next(_numbers)}"
        lesson = {"url": "https://shop.example/", "kind": "fact", "title": text, "gist": text}
        return (await self.team.life.agent.call("domain_remember", **lesson))["data"]["id"]

    async def _spare_members(self, deleter):
        return (await self._made(self.team.operator, "members", role="viewer"))["id"]

    async def _spare_projects(self, deleter):
        return (await self._made(self.team.operator, "projects"))["id"]

    async def _spare_organisations(self, deleter):
        return (await self._made(deleter, "organisations"))["id"]

    async def _spare_collections(self, deleter):
        name = (await self._made(self.team.operator, "collections", memberId=self.team.pat.member_id))["name"]
        if deleter is self.team["admin key"]:
            deleter.headers = (await self.team.pat.key("admin", collections=["pat", name])).headers
        return name
