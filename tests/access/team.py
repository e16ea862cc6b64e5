"""A real hub shared by a team, in which Pat has a browser, keys, an app, and marked things to hide."""

import hashlib
import secrets
from base64 import urlsafe_b64encode
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace
from urllib.parse import parse_qs, urlsplit

import trio
from trio_websocket import ConnectionClosed, open_websocket_url

from bench.rig.browsing import Browsing, memory_claim, memory_socket
from hub.api.cookies import PROOF_HEADER
from tests.fake_browser import claim_body
from tests.hub.browser import Puppet
from tests.hub.running import RunningHub, hub_in_process

CALLBACK = "http://127.0.0.1:1/callback"


@dataclass
class Client:
    """One caller. It has what the other test rigs need of a `RunningHub`."""

    hub: RunningHub
    headers: dict
    member_id: str = None

    @property
    def url(self):
        return self.hub.url

    @property
    def secret(self):
        return self.headers.get("authorization", "")[7:] or self.headers.get("cookie", "").partition("=")[2]

    def within(self, collection):
        return replace(self, headers=self.headers | {"x-pillion-user": collection})

    async def request(self, method, path, body=None, headers=(), **options):
        # Each caller sends its own cookie, never one that the shared client has kept.
        self.hub.http.cookies.clear()
        headers = self.headers | dict(headers)
        return await self.hub.http.request(method, self.url + path, headers=headers, json=body, **options)

    async def status(self, method, path, body=None, **options):
        return (await self.request(method, path, body, **options)).status_code

    async def ask(self, method, path, body=None):
        response = await self.request(method, path, body)
        assert response.is_success, f"{method} {path}: {response.text}"
        return response.json()

    async def call(self, name, **arguments):
        return (await self.ask("POST", "/v1/actions/call", {"name": name, "arguments": arguments}))["output"]

    async def key(self, scope="write", **fields):
        made = await self.ask("POST", "/v1/keys", {"name": "Key", "scope": scope, **fields})
        return holding(self.hub, made["key"]).within(made["collections"][0])

    async def invite(self, name, role):
        made = await self.ask("POST", "/v1/members", {"name": name, "role": role})
        return await signed_in(self.hub, made["link"])

    async def again(self):
        """The same member, in another browser."""
        return await signed_in(self.hub, (await self.ask("POST", "/v1/members/me/link"))["link"])

    async def pair(self, extension="agent", profile="profile-1", name="Laptop"):
        code = (await self.ask("POST", "/v1/pairing/codes"))["code"]
        claim = (claim_body if extension == "agent" else memory_claim)(code, profile) | {"name": name}
        return await self.ask("POST", "/v1/pairing/claim", claim)


def holding(hub, secret):
    return Client(hub, {"authorization": f"Bearer {secret}"})


def nobody(hub):
    return Client(hub, {})


def token_of(link):
    return {"token": urlsplit(link).fragment}


async def signed_in(hub, link):
    response = await nobody(hub).request("POST", "/v1/session", token_of(link))
    assert response.is_success, response.text
    headers = {"cookie": response.headers["set-cookie"].partition(";")[0], "origin": hub.url}
    headers[PROOF_HEADER] = response.headers[PROOF_HEADER]
    return Client(hub, headers, response.json()["member"]["id"])


class App:
    """An OAuth client, one request at a time."""

    def __init__(self, hub):
        self.http = nobody(hub)
        self.verifier = secrets.token_urlsafe(48)

    async def register(self, **fields):
        usual = {"client_name": "Notes", "redirect_uris": [CALLBACK], "token_endpoint_auth_method": "none"}
        response = await self.http.request("POST", "/register", usual | fields)
        self.registration = response.json()
        return response

    async def authorise(self, **changes):
        challenge = urlsafe_b64encode(hashlib.sha256(self.verifier.encode()).digest()).decode().rstrip("=")
        query = {"client_id": self.registration["client_id"], "response_type": "code", "state": "a&b"}
        query |= {"redirect_uri": CALLBACK, "code_challenge": challenge, "code_challenge_method": "S256"}
        return await self.http.request("GET", "/authorize", params=_given(query | changes))

    async def consent_path(self, **changes):
        return f"/v1/consents/{query_of((await self.authorise(**changes)).headers['location'])['request']}"

    async def code(self, member, **answer):
        answered = await member.ask("POST", await self.consent_path(), {"allow": True, **answer})
        return query_of(answered["redirectTo"])["code"]

    async def post(self, path, **form):
        known = {name: self.registration.get(name) for name in ("client_id", "client_secret")}
        return await self.http.request("POST", path, data=_given(known | form))

    async def exchange(self, code, **changes):
        form = {"code": code, "code_verifier": self.verifier, "redirect_uri": CALLBACK} | changes
        return await self.post("/token", grant_type="authorization_code", **form)

    async def refresh(self, tokens, **more):
        return await self.post(
            "/token", grant_type="refresh_token", refresh_token=tokens["refresh_token"], **more
        )

    async def connect(self, member, **answer):
        await self.register()
        return (await self.exchange(await self.code(member, **answer))).json()

    def using(self, tokens):
        return holding(self.http.hub, tokens["access_token"])


def query_of(address):
    return {name: values[0] for name, values in parse_qs(urlsplit(address).query).items()}


def _given(fields):
    return {name: value for name, value in fields.items() if value is not None}


async def attach(hub, token, *, task_status):
    """Plays an Agent extension until the hub hangs up."""

    async def receive():
        with suppress(ConnectionClosed):
            return await socket.get_message()

    async def send(frame):
        with suppress(ConnectionClosed):
            await socket.send_message(frame)

    browser = Puppet(token)
    address = hub.url.replace("http", "ws") + "/v1/browser/socket"
    async with open_websocket_url(address) as socket, trio.open_nursery() as nursery:
        await nursery.start(browser.run, send, receive)
        task_status.started(browser)


def marks(tag):
    """Texts that are in nothing else, by where they are put."""
    return {kind: f"{kind}{tag}qz" for kind in ("title", "search", "path", "excerpt", "goal", "summary")}


class Life:
    """What one person did in one browser, with every text marked by `tag`."""

    def __init__(self, person, tag):
        self.person = person
        self.tag = tag
        self.marks = marks(tag)

    async def live(self, nursery):
        person, name = self.person, f"browser{self.tag}qz"
        self.agent_pairing = await person.pair("agent", f"profile-{self.tag}", name)
        self.memory_pairing = await person.pair("memory", f"profile-{self.tag}", name)
        self.browser_id = self.agent_pairing["browserId"]
        self.browser = await nursery.start(attach, person.hub, self.agent_pairing["token"])
        await person.ask(
            "PATCH", "/v1/agents/settings", {"enabled": True, "blockedSites": ["blocked.example"]}
        )
        await person.ask("PATCH", f"/v1/browsers/{self.browser_id}/capture", {"level": "reading"})
        await self._browse()
        self.agent = await person.key(name=f"key{self.tag}qz")
        started = await self.agent.call("browser_start_task", goal=f"Find {self.marks['goal']}")
        self.task_id = started["data"]["taskId"]
        await self.agent.call("browser_navigate", url="https://shop.example/", taskId=self.task_id)
        await self.agent.call(
            "browser_end_task", taskId=self.task_id, outcome="done", summary=self.marks["summary"]
        )
        return self

    async def _browse(self):
        browsing, marked = Browsing(), self.marks
        tab = browsing.tab().search(f"{marked['search']} boots")
        tab.go(f"https://shop.example/{marked['path']}", f"Boots {marked['title']}")
        tab.do("page", excerpt=f"Good boots, {marked['excerpt']}.")
        tab.do("click", control="button", name=f"Buy {marked['title']}").do("time", ms=5000)
        tab.do("form", purpose="checkout", fields=[marked["excerpt"]], sent=True)
        tab.do("link", text=marked["title"], site="shop.example").do("jump", heading=marked["title"])
        tab.do("choice", control="option", option=marked["title"], group=marked["title"])
        # A join's reason names the shared word, and a removal the place that it was made in.
        other = browsing.tab().search(f"cheap {marked['search']}")
        other.go(
            f"https://{marked['path']}.shop.example/?token={'f3' * 20}", f"{marked['title']} a@b.example"
        )
        browsing.wait(minutes=31)
        async with memory_socket(self.person.url, self.memory_pairing["token"]) as socket:
            await socket.sync(browsing)
        listed = await self.person.ask("GET", f"/v1/journeys?browser={self.browser_id}")
        self.journey_id = listed["journeys"][0]["id"]

    async def ask_approval(self, nursery, text='press "Pay"?'):
        """Returns the approval's id, and where the call's answer will come."""
        answered, answers = trio.open_memory_channel(1)

        async def click():
            await answered.send(await self.agent.call("browser_click", elementRef=1))

        nursery.start_soon(click)
        nursery.start_soon(self.browser.ask_then_click, "high", text)
        (approval,) = (await self.person.ask("GET", "/v1/approvals?wait=20"))["approvals"]
        return approval["id"], answers


class Team:
    """`callers` are named as in the access table, and all name Pat's collection."""

    async def gather(self, hub, nursery):
        self.hub, self.nursery = hub, nursery
        self.operator = holding(hub, hub.admin_key)
        self.pat = await self.operator.invite("Pat", "viewer")
        self.life = life = await Life(self.pat, "pat").live(nursery)
        self.app = App(hub)
        other = await self.operator.ask("POST", "/v1/organisations", {"name": "Other"})
        callers = {
            role: await self.operator.invite(role, role) for role in ("owner", "admin", "developer", "viewer")
        }
        callers |= {f"{scope} key": await self.pat.key(scope) for scope in ("read", "admin")}
        callers |= {
            "person": self.pat,
            "write key": life.agent,
            "start-up key": self.operator,
            "app": self.app.using(await self.app.connect(self.pat)),
            "agent extension": holding(hub, life.agent_pairing["token"]),
            "memory extension": holding(hub, life.memory_pairing["token"]),
            "outsider": await signed_in(hub, other["link"]),
            "nobody": nobody(hub),
        }
        self.callers = {name: caller.within("pat") for name, caller in callers.items()}
        return self

    def __getitem__(self, name):
        return self.callers[name]


def plain_hub(folder, **variables):
    return hub_in_process(folder, embedding_model="none", **variables)


@asynccontextmanager
async def open_team(folder):
    async with plain_hub(folder) as hub, trio.open_nursery() as nursery:
        yield await Team().gather(hub, nursery)
        nursery.cancel_scope.cancel()
