"""Each kind that a page contributes, from real input."""

import pytest

from bench.rig.site import redirect
from tests.capture import web
from tests.e2e.cdp import until

CONTROLS = """
<nav><a id=toc href=#care>Care</a></nav><h1>Trail boots</h1><p id=price>£89.00</p>
<div role=tablist><button role=tab id=tab>Reviews<span hidden> (secret)</span></button></div>
<ul role=menu><li role=menuitem id=entry>Compare</ul>
<div class=card id=card style=cursor:pointer><h3>Gaiters</h3><p>Keep the mud out.</div>
<form onsubmit="return false"><label>Size <select id=size><option>41<option>42</select></label>
<fieldset><legend>Width</legend><label><input type=radio name=w id=wide> Wide</label></fieldset>
<p>Colour</p><div><button type=button class=swatch aria-label=Moss id=moss>&nbsp;</button></div>
<fieldset><legend>Extras</legend><label><input type=checkbox id=wax> Wax</label></fieldset>
<label>Country <select id=country><option>Chile<option>Peru</select></label>
<button id=add>Add to basket</button></form>
<div style=height:3000px></div><section id=care><h2>Caring for leather</h2></section>"""


async def test_controls(person):
    await person.visit(CONTROLS)
    for selector in ("#tab", "#entry", "#card", "#wide", "#moss", "#wax", *["#add"] * 5):
        await person.click(selector)
    for select in ("size", "country"):
        await person.tab.eval(f"document.getElementById('{select}').focus()")
        await person.key("ArrowDown", 40)
    await person.tab.eval("country.blur(); getSelection().selectAllChildren(price)")
    await person.key("c", 67, modifiers=2, commands=["copy"])
    await person.key("f", 70, modifiers=2)
    await person.tab.eval("dispatchEvent(new Event('beforeprint'))")
    await person.worker.eval(f"chrome.tabs.setZoom({await person.rig.tab_id(person.tab)}, 1.25)")
    await person.tab.wait("devicePixelRatio > 1")
    await person.click("#toc")
    await person.recorded("scroll")
    await person.worker.eval(f"chrome.tabs.setZoom({await person.rig.tab_id(person.tab)}, 0)")
    await person.move_on()

    assert await person.told("click", "control", "name") == [
        ("tab", "Reviews"),
        ("menu", "Compare"),
        ("card", "Gaiters"),
        ("button", "Add to basket"),
    ]
    assert await person.told("choice", "control", "group", "option", "checked") == [
        ("radio", "Width", "Wide", None),
        ("swatch", "Colour", "Moss", None),
        ("box", "Extras", "Wax", True),
        ("option", "Size", "42", None),
    ]
    assert await person.told("jump", "heading") == [("Caring for leather",)]
    assert await person.told("scroll", "quarter") == [(4,)]
    assert await person.told("copy", "length") == [(6,)]
    actions = await person.told("browser_action", "action", "zoom")
    assert actions[:3] == [("find", None), ("print", None), ("zoom", 1.25)]
    assert await person.told("product", "name", "price") == [("Trail boots", "£89.00")]
    assert len(await person.events("visit", "app.example")) == 1
    assert sum(ms for (ms,) in await person.told("time", "ms", on="app.example")) > 2000


async def test_forms(person):
    await person.visit("""
        <form onsubmit="return false"><h2>Write a review</h2><label>Your name <input id=who></label>
        <label>Headline <input id=headline></label><label>Pros <input></label>
        <button id=post>Post</button></form>
        <div><input type=email id=mail placeholder=Email><button id=join>Subscribe</button></div>
        <form onsubmit="return false"><label>Card number <input id=card></label>
        <label><input type=checkbox id=save> Save it</label><button id=pay>Pay now</button></form>
        <form><label>Message <textarea id=message></textarea></label><button>Contact us</button></form>""")
    for field, button in (("#who", None), ("#headline", "#post"), ("#mail", "#join"), ("#card", "#save")):
        await person.type(field, "something")
        if button:
            await person.click(button)
    await person.click("#pay")
    await person.type("#message", "never sent")
    await person.move_on()
    assert await person.told("form", "purpose", "fields", "sent") == [
        ("review", ["Headline"], True),
        ("newsletter", [], True),
        ("contact", ["Message"], False),
    ]
    assert [removals[0]["kind"] for (removals,) in await person.told("withheld", "removals")] == [
        "private form"
    ]
    assert (await person.told("click", "name"), await person.events("choice")) == ([("Subscribe",)], [])


async def test_a_saved_address_is_no_choice_to_keep(person):
    await person.visit("""<fieldset><legend>Deliver to</legend>
        <label><input type=radio name=to id=home>Test Buyer, 12 Acacia Road</label></fieldset>
        <fieldset><legend>Width</legend><label><input type=radio name=width id=wide>Wide</label>
        </fieldset>""")
    await person.click("#home")
    await person.click("#wide")
    await person.recorded("choice")
    assert await person.told("choice", "option") == [("Wide",)]


async def test_a_result_its_tab_and_the_return(person):
    article = person.site.page("<h1>Boots</h1>", host="www.gear.example")
    hop = person.site.route("/hop", redirect(article), host="www.gear.example")
    results = person.site.page(
        f"""<header><a href=/about>About</a></header><h3><a href=//one.example/>One</a></h3>
        <a href=//one.example/more>More</a><h3><a id=second href={hop} target=_blank>Best boots</a></h3>""",
        "/search",
    )
    search = await person.arriving(person.go(f"{results}?q=hiking+boots"))
    opened = await person.arriving(person.click("#second"))
    assert search["search"] == "hiking boots"
    assert [opened[name] for name in ("url", "how", "ledBy", "redirects")] == [
        article,
        "opener",
        search["page"],
        1,
    ]
    await person.recorded("link")
    assert await person.told("link", "text", "site", "rank") == [("Best boots", "gear.example", 2)]

    await person.tab.wait(f"Date.now() > {opened['at'] + 2500}")
    await person.tab.send("Page.bringToFront")
    await person.tab.wait("document.hasFocus()")
    await person.move_on()
    (back,) = await person.events("return")
    assert (back["page"], back["awayMs"] >= 2000) == (search["page"], True)
    (left,) = await person.events("leave", "/search")
    active = sum(ms for (ms,) in await person.told("time", "ms", on="/search"))
    assert 0 < active <= left["at"] - search["at"] - back["awayMs"]


@pytest.mark.parametrize("framed", [False, True])
@pytest.mark.sampled
async def test_media(person, framed):
    if framed:
        button = "<style>#play { position: fixed; inset: 0 }</style>"
        await person.visit(
            f"<iframe src={person.site.page(web.PLAYER + button, host='video.example')}></iframe>"
        )
        player = await person.cdp.attach("video.example")
        await until(lambda: _press_until_playing(person, player))
        await person.recorded("media")
    else:
        await person.visit(web.PLAYER)
        player = person.tab
        await person.click("#play")
    await player.wait("v.currentTime > 0.3")
    await player.eval("v.playbackRate = 2; v.muted = true; v.currentTime = 20")
    await player.wait("v.currentTime > 20.5")
    if framed:
        await player.eval("new Promise((paused) => { v.onpause = paused; v.pause() })")
    await person.move_on()
    told = await person.told("media", "action", "speed")
    last = "pause" if framed else "leave"
    assert sorted(told, key=str) == sorted(
        [("play", None), ("speed", 2), ("mute", None), ("seek", None), (last, None)], key=str
    )
    assert sum(ms or 0 for (ms,) in await person.told("media", "watchedMs")) >= 400


async def _press_until_playing(person, player):
    """A frame takes no press until it has been drawn."""
    await person.click("iframe")
    return await player.eval("!v.paused")


ORDERS = {
    "table": web.CONFIRMATION.format(name="Ada Marked", street="12 Marked Road", contact="Marked desk"),
    "list": """<div role=status><h2>Order confirmed</h2></div><p>Order #0123456789</p>
        <dl><dt>Ship to<dd>Ada Marked<dd><a id=map href=/map>12 Marked Road</a></dl>
        <ul><li>1 × Trail boots — £89.00<li>2 × Wool socks — £18.00</ul>
        <p>Delivery: £4.99<p>Total: £111.99<p>Contact: Marked desk""",
    "blocks": """<h1>Thanks, your order has been placed</h1><div class=shipping-address>Ada Marked</div>
        <div><b>Order no.</b></div><div>0123456789</div>
        <div><div><div>Trail boots</div><div>Qty: 1</div></div><div>£89.00</div></div>
        <div><div><div>Wool socks</div><div>Qty: 2</div></div><div>£18.00</div></div>
        <div style=display:flex><span>Order total</span><span>£111.99</span></div>
        <table><tr><th>Billing<th>Delivery<tr><td>12 Marked Road<td>Marked desk</table>
        <h2>You may also like</h2><div><p>Gaiters<p>£20.00</div>""",
}


@pytest.mark.parametrize("layout", ORDERS)
async def test_an_order(person, layout):
    url = await person.visit(ORDERS[layout])
    excerpt = await person.excerpt(url)
    if layout == "list":
        await person.click("#map", "middle")
        await person.move_on()
    items = [
        {"name": "Trail boots", "quantity": 1, "price": "£89.00"},
        {"name": "Wool socks", "quantity": 2, "price": "£18.00"},
    ]
    assert await person.told("order", "items", "total", "number") == [(items, "£111.99", "0123456789")]
    assert ("Shipping\n£4.99" in excerpt) == (layout == "table")
    assert (
        "£111.99" in excerpt
        and "Shipping address" not in excerpt
        and "Marked" not in str(await person.events())
    )


async def test_a_send_counts_only_once_it_went(person):
    await person.visit(web.MAIL.format(received="Hello"), host="mail.post.example")
    await person.type("#body", "See you at six")
    await person.click("#send")
    await person.move_on()
    assert await person.events("send") == []

    await person.set(communicationHosts=["talk.example"])
    box = "<input id=say aria-label=Message onkeydown=\"if (event.key === 'Enter') value = ''\">"
    await person.visit(box, host="talk.example")
    await person.type("#say", "See you at six")
    await person.key("Enter", 13)
    await person.move_on()
    assert await person.told("send", "url") == [(person.site.url("/", "talk.example"),)]
