"""Marked values in every place that is never recorded reach no frame, and no file or log of the hub's."""

from urllib.parse import quote_plus

import trio

from bench.rig.site import Response
from tests.capture import web
from tests.e2e.cdp import until
from tests.journeys.rig import files_with

CARD, IBAN, PHONE = "4539 1488 0343 6467", "GB82 WEST 1234 5698 7654 32", "+44 20 7946 0958"
MARKS = ("zqmark", "1488", "１４８８", "WEST 1234", "7946 0958", "7946+0958", "219-09-9999", "739104")

ARTICLE = f"""<h1>Kestrel migration</h1><main>
<p>Kestrels leave in autumn. The guide costs £12.50, ISBN 978-0-306-40615-7, version 2.10.1, of 2024-03-15.
<p>Card {CARD}, or <span>4539</span><span>1488</span><span>0343</span><span>6467</span>, or
{CARD.replace(" ", "&nbsp;")}, or ４５３９－１４８８－０３４３－６４６７. IBAN {IBAN}. SSN 219-09-9999.
<p>Your verification code is 739104. Password: zqmark-Pw9. Key sk_live_zqmark0123456789abcdef.
<p>Write to zqmark@example.org or ring {PHONE}.
<p hidden>zqmark</p><p style=opacity:0>zqmark</p><p style=visibility:hidden>zqmark</p>
<p style=position:absolute;left:-9999px>zqmark</p><p style=font-size:0>zqmark</p>
<p style=color:white>zqmark</p>
<p style=height:0;overflow:hidden>zqmark</p><details><summary>More</summary>zqmark</details>
<canvas>zqmark</canvas><!-- zqmark --><meta name=description content=zqmark><img alt=zqmark>
<input value=zqmark><textarea>zqmark</textarea><div contenteditable>zqmark</div>
<input type=hidden value=zqmark>
<button id=copy aria-label=zqmark>Copy {CARD}<span style=opacity:0>zqmark</span></button>
<a id=write href=mailto:zqmark@example.org onclick="return false">zqmark@example.org</a>
<form action=/noted><label>Note <input name=note id=note oninput="echo.textContent = document.title = value">
</label><button id=save>Save</button></form><button id=echo>Preview</button></main>"""


async def leaks(person):
    frames = (await person.frames()).lower()
    assert b"kestrel" in frames
    marks = [mark for mark in MARKS if mark.lower().encode() in frames]
    # Four digits could be anywhere in a database's bytes.
    long = [
        mark for mark in (*MARKS, CARD, CARD.replace(" ", "")) if len(mark.encode()) > 6 or mark == "zqmark"
    ]
    data = person.rig.up.data
    in_files = {found for folder in data.iterdir() if folder.name != "browser" for found in _in(folder, long)}
    return marks, in_files, [mark for mark in long if mark in person.rig.up.log.read_text()]


def _in(path, texts):
    if path.is_dir():
        return files_with(path, *texts)
    return {(path.name, text) for text in texts if text.lower().encode() in path.read_bytes().lower()}


async def removals_by_side(person):
    await person.drained()
    sides = (await person.rig.admin("GET", "/v1/trace/stats?by=side"))["rows"]
    return {row["key"]: row["removals"] for row in sides}


async def test_marked_values_stay_on_the_page(person):
    removed_before = await removals_by_side(person)
    site = person.site
    site.page("Noted", "/noted")
    path = "/share/zqmark0a1B2c3D4e5F6"
    article = site.page(ARTICLE, path, title=f"Kestrels for zqmark@example.org, {PHONE}")
    with_tokens = article.replace("//", "//ada:zqmark@") + "?page=2&token=zqmark#access_token=zqmark"
    visit = await person.arriving(person.go(with_tokens))
    excerpt = await person.excerpt("/share/")
    for selector in ("#copy", "#write"):
        await person.click(selector)
    await person.type("#note", "zqmark in a field")
    await person.click("#echo")
    await person.arriving(person.click("#save"))

    query = quote_plus(f"kestrel zqmark@example.org {PHONE}")
    search = await person.arriving(person.go(f"{site.page('None found', '/search')}?q={query}"))
    await person.visit(web.CONFIRMATION.format(name="zqmark", street="zqmark", contact="zqmark"))
    await person.recorded("order")
    await person.visit(
        web.MAIL.format(received="zqmark"), path="/zqmark", host="mail.post.example", title="zqmark"
    )
    await person.type("#to", "zqmark")
    await person.type("#body", "zqmark")
    await person.click("#send")
    await person.recorded("send")

    await person.arriving(
        person.go(
            site.page(
                web.APP.format(route="/zqmark-entry", first="Welcome", second="Sign in", body=web.SIGN_IN)
            )
        )
    )
    await person.click("#next")
    await person.type("#secret", "zqmark")
    own = [
        f"{person.rig.up.ready['url'].replace('127.0.0.1', name)}/v1/health?zqmark"
        for name in ("localhost", "127.0.0.1")
    ]
    for url in (site.page("zqmark", host="zqmarkbank.example"), site.page("zqmark", "/zqmark/login"), *own):
        await person.go(url)
        assert not await person.has_script()
    await person.go(site.page("<input name=username><button>Continue</button>", "/zqmark-step"))
    await until(person.has_script)
    await person.go(site.page("<h1>Savings</h1><footer>Member FDIC</footer>", host="zqmark.example"))

    async def log():
        entries = (await person.ask(type="read_log"))["answer"]
        return ("zqmark.example", "a bank") in [
            (entry["site"], entry["reason"]) for entry in entries
        ] and entries

    kept_back = {(entry["kind"], entry["reason"]) for entry in await until(log)}
    await person.move_on()

    assert await leaks(person) == ([], set(), [])
    assert files_with(person.rig.up.data / "memory", "Kestrels leave in autumn")
    assert "£12.50, ISBN 978-0-306-40615-7, version 2.10.1, of 2024-03-15" in excerpt
    assert visit["url"] == site.url("/share/[token]?page=2&token=[token]#access_token=[token]")
    assert search["search"] == "kestrel [email address] [phone number]"
    assert {("page", "a sign-in page"), ("page", "one of the hub's own pages")} <= kept_back
    assert ("card number", "a card's prefix and check digit") in kept_back
    removed = await removals_by_side(person)
    assert [side for side in removed if removed[side] > removed_before.get(side, 0)] == ["browser"]


async def test_input_comes_back_neither_in_an_address_nor_on_the_page_that_answers(person):
    site = person.site
    elsewhere = site.page("Kestrel noted", "/noted", host="other.example")
    await person.visit(f"""<form action={elsewhere}><input name=note id=note><input name=old value=zqmark>
        <input type=hidden name=h value=zqmark><label>Gender <select name=g><option>zqmark</select></label>
        <label>Size <select name=size><option>large</select></label><button id=go>Save</button></form>""")
    await person.type("#note", "zqmark")
    noted = await person.arriving(person.click("#go"))

    sign_in = """<h1>Sign in</h1><form action=/noted><label>User <input name=who id=who></label>
        <label>Password <input type=password name=p value=zqmark></label><button id=go>Sign in</button>"""
    await person.go(site.page(sign_in, "/login"))
    await person.type("#who", "zqmark")
    await person.arriving(person.click("#go"))

    site.route("/answer", lambda sent: Response("<title>{0}</title>You wrote {0}".format(sent.form["m"])))
    await person.visit("""<form method=post action=/answer><textarea name=m id=m></textarea>
        <button id=go>Send</button></form><button id=echo>Preview</button>
        <input id=line oninput="echo.append(value); value = ''">""")
    for line in ("zqmark one", "and another"):
        await person.type("#line", line)
    await person.click("#echo")
    await person.type("#m", "zqmark writes")
    await person.arriving(person.click("#go"))
    answer = await person.excerpt("/answer")

    await person.visit(
        "<h1>All done</h1><p>Order number 99812<p>Kestrel book $30.00<h2>Shipping information</h2><p>zqmark",
        path="/status",
    )
    assert "Kestrel book" in await person.excerpt("/status")
    assert await leaks(person) == ([], set(), [])
    assert noted["url"] == f"{elsewhere}?note=[typed]&old=[typed]&h=[typed]&g=[typed]&size=large"
    assert answer == "You wrote [typed]"


async def test_the_hub_catches_what_a_browser_lets_through(person):
    """The events are put into the device's queue behind the worker's back."""
    await person.visit("Before", host="bypassed.example")
    await person.worker.eval("""new Promise((written) => {
        indexedDB.open("memory").onsuccess = ({target: {result: database}}) => {
            const writing = database.transaction("events", "readwrite");
            const queue = writing.objectStore("events");
            const on = {page: "raw", at: Date.now(), url: "https://bypassed.example/a?token=zqraw"};
            queue.add({...on, kind: "visit", how: "typed", title: "zqraw@example.org"});
            queue.add({...on, kind: "page", excerpt: "Osprey 5555 5555 5555 4444"});
            writing.oncomplete = written;
        };
    })""")
    await person.move_on()
    (journey,) = [found for found in await person.journeys() if "Osprey" in str(found["steps"])]
    by_hub = {removal["kind"] for removal in journey["removals"] if removal["side"] == "hub"}
    assert by_hub == {"token", "email address", "card number"}
    assert b"zqraw" in await person.frames()
    stored = await trio.to_thread.run_sync(
        files_with, person.rig.up.data / "memory", "zqraw", "5555 5555", "Osprey"
    )
    assert {text for _, text in stored} == {"Osprey"}
    await person.rig.admin("DELETE", f"{person.path}/trace")
    await person.rig.admin("DELETE", f"/v1/journeys/{journey['id']}")
