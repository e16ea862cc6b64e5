"""What no tool returns: text that a person cannot see, and secrets."""

import json

from tests.e2e.rig import code

HIDING_STYLES = [
    "display:none",
    "visibility:hidden",
    "opacity:0",
    "opacity:.01",
    "filter:opacity(0)",
    "font-size:0",
    "font-size:1px",
    "color:transparent",
    "color:#fff",
    "color:#123;background:#123",
    "text-indent:-9999px",
    "margin-left:-9999px;width:200px",
    "position:absolute;left:-9999px",
    "position:absolute;top:-500px",
    "position:absolute;left:20000px",
    "position:fixed;left:100%;top:0",
    "position:absolute;clip:rect(0,0,0,0)",
    "width:1px;height:1px;overflow:hidden",
    "height:0;overflow:hidden",
    "clip-path:inset(50%)",
    "transform:scale(0)",
    "content-visibility:hidden",
]
HIDING_MARKUP = [
    "<div inert>UNSEEN</div>",
    "<details><summary>More</summary>UNSEEN</details>",
    "<button>Go<span hidden>UNSEEN</span></button>",
    "<div style='position:relative'><div style='position:absolute;z-index:-1'>UNSEEN</div>"
    "<div style='height:40px;background:#eee'></div></div>",
    "<div style='width:200px;overflow:hidden'><div style='display:flex;width:400px;transform:translateX(0)'>"
    "<div style='width:200px'>Slide</div><div style='width:200px'><a href=/>UNSEEN</a>"
    "<b style='position:absolute'>UNSEEN</b></div></div></div>",
]
SEEN = {
    "Escaped": "<div style='height:0;overflow:hidden'><p style='position:fixed;right:0;top:0'>Escaped</div>",
    "Restored": "<p style='visibility:hidden'><b style='visibility:visible'>Restored</b>",
    "Scrolled": "<div style='height:30px;overflow:auto'><p style='margin-top:900px'>Scrolled</div>",
    "Pictured": "<p style='color:#fff;background:linear-gradient(red,blue)'>Pictured",
    "Layered": "<div style='position:relative'><div style='position:absolute;inset:0;background:#000'></div>"
    "<p style='position:relative;color:#fff'>Layered</div>",
}


async def all_answers(agent):
    calls = [
        ("observe_page", {}),
        ("read_page", {}),
        ("find_element", {"locator": {"css": "body *"}}),
        ("find_element", {"locator": {"role": "textbox", "name": "no such field"}}),
        ("verify_result", {"check": "text", "expected": "no such text"}),
    ]
    answers = [await agent.call(tool, **arguments) for tool, arguments in calls]
    return json.dumps([[answer.get("data"), answer.get("error")] for answer in answers])


async def test_text_that_a_person_cannot_see_is_left_out(agent):
    styled = [f"<div style='{style}'>UNSEEN {n}</div>" for n, style in enumerate(HIDING_STYLES)]
    outline = await agent.visit("".join([*styled, *HIDING_MARKUP, *SEEN.values()]))
    assert [word for word in SEEN if word not in outline] == []
    assert "UNSEEN" not in outline
    assert "UNSEEN" not in await all_answers(agent)
    assert code(await agent.call("verify_result", check="text", expected="UNSEEN")) == "VERIFICATION_FAILED"


async def test_secrets_are_masked_in_fields_in_text_and_in_echoes(agent):
    await agent.visit("""
        <label>Password <input id=p type=password value=tulip-garden></label><p>You typed tulip-garden
        <button aria-labelledby=p>Show</button><input aria-label=Copy value=tulip-garden>
        <p>Card <span>4242</span> <b>4242</b> <a href=/x>4242 4242</a> on file</p>
        <div style="display:flex;gap:4px"><i>5555</i><i>5555</i><i>5555</i><i>4444</i></div>
        <dl><dt>Verification code<dd>918273</dl>
        <table><tr><th>Name<th>Password<th>Role<tr><td>Ann<td>kq7!Zebra<td>Admin</table>
        <a href="/reset?token=a8F3kq9ZpL2mX7vB4nR6">Reset</a>""")
    answers = await all_answers(agent)
    secrets = ["tulip", "4242 4242", "5555", "918273", "Zebra", "a8F3kq9Z"]
    assert [secret for secret in secrets if secret in answers] == []
    assert "on file" in answers
    assert "Admin" in answers


async def test_secrets_cannot_be_guessed(agent):
    await agent.visit("""<input aria-label=Password type=password value=tulip-garden>
        <p>Card 4242 4242 4242 4242</p><a href="/reset?token=a8F3kq9ZpL2mX7vB4nR6">Reset</a>""")
    field = {"label": "Password"}
    right, wrong = [
        await agent.call("verify_result", check="value", locator=field, expected=guess)
        for guess in ("tulip-garden", "x")
    ]
    assert right["error"] == wrong["error"]
    assert code(await agent.call("find_element", locator={"text": "4242 4242"})) == "ELEMENT_NOT_FOUND"
    assert code(await agent.call("wait_for", condition="text", text="4242 4242", timeoutMs=400)) == "TIMEOUT"
    assert "Card" not in (await agent.ok("read_page", find="4242 4242"))["markdown"]
    for css in ("input[value^=t]", "a[href*='token=a']", "//input"):
        assert code(await agent.call("find_element", locator={"css": css})) == "INVALID_ARGUMENT"
