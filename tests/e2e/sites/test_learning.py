"""What is learned with no help from the agent, and what never is."""

import json

from bench.rig.helpdesk import as_json, open_helpdesk
from bench.rig.site import Response, redirect
from tests.e2e.hard.pages import slow
from tests.e2e.rig import code, ref
from tests.e2e.sites.visiting import drafted_and_saved, mapped, use, used


async def test_one_task_leaves_a_fast_path_a_fix_and_a_recipe_for_the_next(rig, site):
    desk = open_helpdesk(site, "www.learned.example")
    first = await rig.agent()
    assert "brief" not in await first.ok("navigate", url=desk.url)
    await first.ok("click", locator={"role": "link", "name": "New ticket"})
    subject = {"locator": {"label": "Subject"}, "value": "Toner leaks"}
    covered = await first.call("fill", **subject)
    await first.ok("click", elementRef=covered["error"]["details"]["closeRef"])
    await first.ok("fill", **subject)
    await first.ok("fill", locator={"label": "Customer"}, value="Gorse Gym")
    await first.ok("fill", locator={"label": "Details"}, value="On the carpet")
    await first.ok("click", locator={"role": "button", "name": "Open ticket"})

    second = await rig.agent()
    brief = (await second.ok("navigate", url=site.url("/tickets/new", "help.learned.example")))["brief"]
    assert [line.split()[0] for line in brief.splitlines()[1:]] == ["fast-path", "recipe", "fix"]
    assert "/api/tickets?q=" in brief and "click button 'Agree and go on'" in brief
    assert "fill 'Subject', fill 'Customer', fill 'Details', click button 'Open ticket'" in brief
    again = await second.call("fill", **subject)
    assert "brief" not in again["data"]
    assert [fix["gist"] for fix in again["error"]["details"]["fixes"]] == [
        "First click button 'Agree and go on'."
    ]
    assert [(one["method"], one["path"], one["status"]) for one in await mapped(second, desk.url, 2)] == [
        ("GET", "/api/tickets", 200),
        ("POST", "/tickets/new", 303),
    ]


async def test_a_visit_that_shows_nothing_leaves_no_lesson(rig, site, agent):
    site.route("/api/status", as_json({"region": "north-east", "build": "fourteen"}))
    about = site.page("<h1>About us</h1>")
    body = f"<a href={about.replace('app.', 'plain.')}>About</a><script>fetch('/api/status')</script>"
    await agent.visit(body, host="plain.example")
    assert code(await agent.call("click", locator={"role": "link", "name": "About", "nth": 5}, timeoutMs=300))
    await agent.ok("read_page")
    await mapped(agent, "http://plain.example", 1)
    assert "brief" not in await (await rig.agent()).ok("navigate", url=site.url("/", "plain.example"))
    assert (await rig.admin("GET", "/v1/lessons?site=plain.example"))["lessons"] == []


async def test_marked_values_are_kept_nowhere(rig, site, agent):
    marks = [
        "Quillfeather",
        "mk7731path",
        "wombleton",
        "mk7732query",
        "mk7733header",
        "Mk7734body",
        "mk7735gql",
    ]
    typed, in_path, in_slug, in_query, in_header, in_body, in_literal = marks
    people = as_json({in_body: 1, "rows": [f"Order {in_body}", "Another order", "A third order"]})
    for path in (f"/api/{in_path}/orders", f"/api/users/{in_slug}", f"/find/{typed}", f"/{typed}"):
        site.route(path, people)
    graphql = json.dumps({"query": f'query Find {{ search(text: "{in_literal}") {{ name }} }}'})
    body = f"""<label>Nickname <input id=n></label><button onclick=go()>Look up</button>
      <ul id=out></ul><script>
      async function go() {{
        const get = (url) => fetch(url, {{ headers: {{ "X-Auth-Token": "{in_header}" }} }});
        await Promise.all([get("/api/users/{in_slug}"), get("/find/" + n.value), get("/" + n.value),
          fetch("/graphql", {{ method: "POST", body: {json.dumps(graphql)} }})]);
        const {{ rows }} = await (await get("/api/{in_path}/orders?q={in_query}&{in_query}=1")).json();
        out.innerHTML = rows.map((row) => `<li><a href=/done>${{row}}</a> for ${{n.value}}`).join("");
      }}</script>"""
    url = site.page(body, host="marked.example")
    site.page("Done", "/done")
    outline = (await agent.ok("navigate", url=f"{url}?from={in_query}"))["outline"]
    await agent.ok("fill", elementRef=ref(outline, "Nickname"), value=typed)
    found = await agent.ok("click", elementRef=ref(outline, "Look up"))
    await agent.ok("click", elementRef=ref(found["changes"], f"link Order {in_body}"))
    endpoints = await mapped(agent, url, 5)
    assert {one["path"] for one in endpoints} == {
        "/api/:id/orders",
        "/api/users/:id",
        "/find/:id",
        "/:id",
        "/graphql",
    }
    await drafted_and_saved(agent, "marked")

    kept = [
        await rig.admin("GET", f"/v1/{what}?site=marked.example")
        for what in ("lessons", "endpoints", "procedures")
    ]
    assert {lesson["kind"] for lesson in kept[0]["lessons"]} == {"fast-path", "recipe"}
    files = [path.read_bytes().lower() for path in rig.up.data.rglob("*.duckdb*")]
    assert any(b"/api/:id/orders" in content for content in files)
    for content in (json.dumps(kept).lower().encode(), rig.up.log.read_bytes().lower(), *files):
        assert [mark for mark in marks if mark.lower().encode() in content] == []
    await used(agent, "procedure_delete", name="marked")


async def test_fetch_uses_the_sign_in_and_stays_on_its_origin(rig, site, agent):
    elsewhere = site.url("/outside", "other.example")
    hops = {"1": "/api/me", "2": elsewhere, "3": "/account/delete"}
    site.route("/api/hop", lambda request: redirect(hops[request.query["to"]]))
    site.route(
        "/api/me",
        lambda request: as_json(
            {
                "cookie": request.cookie("who"),
                "sent": request.headers.get("authorization"),
                "card": "4242 4242 4242 4242",
            }
        ),
    )
    site.route("/api/big", Response("word " * 100_000, content_type="text/plain"))
    script = """document.cookie = 'who=sam';
      fetch('/api/hop?to=1', { headers: { Authorization: 'Bearer sesame-open' } });
      fetch('/api/big'); fetch('/api/notes', { method: 'POST', body: '{}' });
      fetch('/graphql', { method: 'POST', body: '{"query":"query Notes { notes { id } }"}' })"""
    await agent.visit(f"Hello<script>{script}</script>", host="fetched.example")

    def at(path, host="fetched.example"):
        return site.url(path, host)

    await mapped(agent, at("/"), 5)
    me = await used(agent, "domain_fetch", url=at("/api/hop?to=1"))
    assert json.loads(me["body"]) == {"cookie": "sam", "sent": "Bearer [token]", "card": "[card number]"}
    big = await use(agent, "domain_fetch", url=at("/api/big"))
    assert big["data"]["truncated"] and len(json.dumps(big)) < 10_000
    assert code(await use(agent, "domain_fetch", url=at("/api/hop?to=2"))) == "POLICY_BLOCKED"
    assert code(await use(agent, "domain_fetch", url=elsewhere)) == "INVALID_ARGUMENT"
    assert code(await use(agent, "domain_fetch", url=at("/api/unseen"))) == "INVALID_ARGUMENT"

    await rig.settings(high="block")
    assert code(await use(agent, "domain_fetch", url=at("/api/hop?to=3"))) == "POLICY_BLOCKED"
    query, mutation = ({"query": f"{kind} Notes {{ notes {{ id }} }}"} for kind in ("query", "mutation"))
    for path, body, risk in (
        ("/graphql", query, "medium"),
        ("/graphql", mutation, "high"),
        ("/api/notes", query, "high"),
    ):
        answer = await use(agent, "domain_fetch", url=at(path), method="POST", body=body)
        assert answer["ok"] == (risk == "medium"), answer
    await rig.settings(high="allow")
    posted = await use(agent, "domain_fetch", url=at("/api/notes"), method="post", body={"text": "Hi"})
    effect = (await rig.admin("GET", "/v1/effects"))["effects"][0]
    assert (effect["id"], effect["risk"], effect["state"]) == (
        posted["metadata"]["actionId"],
        "high",
        "executed",
    )
    assert [seen.body for seen in site.got("/api/notes")] == [b"{}", b'{"text": "Hi"}']

    await agent.visit("Another origin", host="www.fetched.example")
    assert code(await use(agent, "domain_fetch", url=at("/api/me"))) == "POLICY_BLOCKED"
    assert site.got("/outside") == site.got("/account/delete") == site.got("/api/unseen") == []


async def test_nothing_is_learned_in_a_tab_that_was_handed_over(rig, site, agent):
    desk = open_helpdesk(site, "theirs.example")
    tab = await rig.tab_id(await rig.cdp.open(desk.url))
    panel = await rig.panel()
    await panel.eval(f"chrome.runtime.sendMessage({{ type: 'hand_over', tabId: {tab} }})")
    await agent.ok("fill", tabId=tab, locator={"label": "Search"}, value="toner")
    await agent.ok("click", tabId=tab, locator={"role": "button", "name": "Find"})
    own = await rig.agent()
    await own.ok("navigate", url=site.url("/", "ours.example"))
    await mapped(own, "http://ours.example", 1)
    assert "theirs.example" not in json.dumps(await rig.admin("GET", "/v1/sites"))
    assert code(await use(agent, "procedure_draft")) == "INVALID_ARGUMENT"


async def test_a_cure_is_found_though_a_form_was_filled_before_the_second_try(rig, site, agent):
    cover = (
        '<div id=o style="position:fixed;inset:0"><p>Cookies</p><button onclick=o.remove()>OK</button></div>'
    )
    fields = (
        "<label>Title <input></label><label>Year <input></label><label><input type=checkbox> Signed</label>"
    )
    form = f"<form method=post action=/books>{fields}<button>Keep book</button></form>"
    await agent.visit(form + cover, host="cured.example")
    keep = {"role": "button", "name": "Keep book"}
    assert code(await agent.call("click", locator=keep)) == "ELEMENT_NOT_INTERACTABLE"
    await agent.ok("click", locator={"role": "button", "name": "OK"})
    await agent.ok("fill", locator={"label": "Title"}, value="Dune")
    await agent.ok("fill", locator={"label": "Year"}, value="1965")
    await agent.ok("click", locator={"label": "Signed"})
    assert "lessons" not in await used(agent, "domain_brief", url="cured.example")
    await agent.ok("click", locator=keep)
    (fix,) = (await used(agent, "domain_unstick", url="cured.example", symptom="covered"))["fixes"]
    assert fix["gist"] == "First click button 'OK'."
    assert (await used(agent, "procedure_draft"))["steps"][1]["optional"]


async def test_a_word_that_a_response_names_a_record_by_is_an_id(site, agent):
    site.route("/api/shelf", as_json([{"slug": "wombleton", "id": "search"}]))
    script = """fetch('/api/shelf').then((reply) => reply.json())
      .then(([{ slug }]) => Promise.all([fetch(`/api/shelf/${slug}`), fetch('/api/shelf/search')]))"""
    await agent.visit(f"Shelf<script>{script}</script>", host="named.example")
    paths = {one["path"] for one in await mapped(agent, "named.example", 3)}
    assert paths == {"/api/shelf", "/api/shelf/:id", "/api/shelf/search"}


async def test_fetch_does_not_send_again_what_a_click_left_in_doubt(site, agent):
    url = site.route("/api/pay", Response("{}", 504), "doubted.example")
    button = "<button onclick=\"fetch('/api/pay', { method: 'POST' })\">Pay now</button>"
    await agent.visit(button, host="doubted.example")
    paid = await agent.call("click", locator={"name": "Pay now"})
    await agent.ok("observe_page")
    await mapped(agent, url, 1)
    again = await use(agent, "domain_fetch", url=url, method="POST")
    assert (code(again), len(site.got("/api/pay"))) == ("OUTCOME_UNKNOWN", 1)
    assert again["error"]["details"]["actionId"] == paid["metadata"]["actionId"]


async def test_a_button_does_not_send_again_what_a_fetch_left_in_doubt(site, agent):
    url = site.route("/api/order", Response("{}"), "refetched.example")
    button = "<button onclick=\"fetch('/api/order', { method: 'POST' })\">Pay now</button>"
    await agent.visit(f"{button}<input aria-label=Note>", host="refetched.example")
    await agent.ok("click", locator={"name": "Pay now"})
    await mapped(agent, url, 1)
    site.route("/api/order", slow(site, 30), "refetched.example")
    sent = await use(agent, "domain_fetch", url=url, method="POST", timeoutMs=2000)
    assert sent["verification"] == "inconclusive", sent
    await agent.ok("observe_page")
    again = await agent.call("click", locator={"name": "Pay now"})
    assert (code(again), len(site.got("/api/order"))) == ("OUTCOME_UNKNOWN", 2)
    await agent.ok("fill", locator={"label": "Note"}, value="Ordinary steps go on")
