"""Fields of every kind end up holding the value, by the page's own account."""

import pytest

from tests.e2e.hard.pages import FIELD, cases, frame, verdict

TEXTS = ["東京都渋谷区", "مرحبا بالعالم", "👩‍👩‍👧 ok 🎉", '  <b>&amp; "x"  ', "é", ""]


@pytest.mark.parametrize(
    "tag",
    ["<input id=it aria-label=Field value=old>", "<textarea id=it aria-label=Field>old\nlines</textarea>"],
)
async def test_any_text_replaces_the_old_exactly(agent, tag):
    await agent.visit(f"{tag}<script>let heard; it.oninput = e => heard = e.isTrusted && it.value</script>")
    page = await agent.page()
    for text in [*TEXTS, "x" * 5000, *(["one\n\ntwo\n", "a\tb"] if "textarea" in tag else [])]:
        data = await agent.ok("fill", locator=FIELD, value=text)
        assert await page.eval("[it.value, heard]") == [text, text]
        assert "actual" not in data


async def test_an_editable_block_gets_every_line(agent):
    await agent.visit("<div id=it contenteditable role=textbox aria-label=Field><p>old<p><b>text</b></div>")
    await agent.ok("fill", locator=FIELD, value="一行\nمرحبا 🎉\nthree")
    assert (await agent.eval("it.innerText")).split() == ["一行", "مرحبا", "🎉", "three"]


async def test_an_editor_that_keeps_its_own_model_gets_every_line(agent):
    await agent.visit("""<div id=it contenteditable role=textbox aria-label=Field></div><script>
      let model = ['old'];
      const draw = () => {
        it.replaceChildren(...model.map(line => Object.assign(document.createElement('p'),
          {innerText: line || '\\n'})));
        getSelection().selectAllChildren(it.lastChild); getSelection().collapseToEnd();
      };
      it.onbeforeinput = event => {
        event.preventDefault();
        if (!getSelection().isCollapsed) model = [''];
        if (event.inputType == 'insertText') model[model.length - 1] += event.data.replace(/\\n/g, '');
        if (event.inputType == 'insertParagraph' || event.inputType == 'insertLineBreak') model.push('');
        draw();
      };
      draw()</script>""")
    await agent.ok("fill", locator=FIELD, value="one\ntwo\nthree")
    assert await agent.eval("model") == ["one", "two", "three"]


PHONE = "digits => digits.replace(/(\\d{3})(\\d{3})(\\d+)/, '($1) $2-$3')"
MASKS = {
    "on input": "it.oninput = () => it.value = format(state = it.value.replace(/\\D/g, ''))",
    "on keydown": """it.onkeydown = e => {
        if (e.ctrlKey) return;
        if (it.selectionEnd > it.selectionStart) state = '';
        if (/^\\d$/.test(e.key)) state += e.key;
        e.preventDefault(); it.value = format(state) };
        it.oninput = () => it.value = format(state)""",
    "a character at a time": """it.onbeforeinput = e => {
        e.preventDefault();
        if (it.selectionEnd > it.selectionStart) state = '';
        if (/^\\d$/.test(e.data)) state += e.data;
        it.value = format(state) }""",
    "paste refused": """it.onpaste = e => e.preventDefault();
        it.onkeyup = () => it.value = format(state = it.value.replace(/\\D/g, ''))""",
}


@cases("mask", MASKS)
async def test_a_masked_field_takes_the_value_and_its_form_is_reported(agent, mask):
    await agent.visit(
        f"""<input id=it aria-label=Field value="(111) 222-3333">
        <script>let state = '1112223333'; const format = {PHONE}; {mask}</script>"""
    )
    data = await agent.ok("fill", locator=FIELD, value="5550104477")
    assert await agent.eval("state") == "5550104477"
    assert data["actual"] == "(555) 010-4477"


async def test_a_value_that_is_cut_short_is_not_submitted(agent, site):
    await agent.visit("<form action=/send><input name=a aria-label=Field maxlength=4></form>")
    answer = await agent.call("fill", locator=FIELD, value="abcdefg", submit=True)
    assert verdict(answer) == ("VERIFICATION_FAILED", "failed")
    assert answer["data"]["actual"] == "abcd"
    assert not site.got("/send")


async def test_an_app_that_listens_for_change_has_the_value(agent):
    await agent.visit(
        """<input id=it aria-label=Field><script>let saved = []; it.onchange = () =>
            saved.push(it.value)</script>"""
    )
    await agent.ok("fill", locator=FIELD, value="Ada")
    assert await agent.eval("saved") == ["Ada"]


@cases(
    "advance",
    {
        "on input": "box.oninput = () => box.value && box.nextSibling?.focus?.()",
        "on keyup": "box.onkeyup = e => /^\\d$/.test(e.key) && box.nextSibling?.focus?.()",
        "never": "",
    },
)
async def test_a_code_is_spread_over_its_boxes(agent, advance):
    boxes = "".join(
        f"<input maxlength=1 size=1 inputmode=numeric aria-label='Digit {n}'>" for n in range(1, 7)
    )
    await agent.visit(
        f"""<h1>Enter the verification code</h1><div id=code>{boxes}</div>
        <script>for (const box of code.children) {{ {advance} }}</script>"""
    )
    answer = await agent.call("fill", locator={"label": "Digit 1"}, value="493817")
    assert answer["ok"], answer
    assert await agent.eval("[...code.children].map(box => box.value).join('')") == "493817"
    assert "493817" not in str(answer)


async def test_pickers_are_set_from_iso_or_plain_values(agent):
    table = [
        ("date", "2026-03-09", "2026-03-09"),
        ("date", "9 March 2026", "2026-03-09"),
        ("date", "2026-03-09T10:00:00Z", "2026-03-09"),
        ("time", "14:30", "14:30"),
        ("time", "2:05 pm", "14:05"),
        ("datetime-local", "2026-03-09T14:30", "2026-03-09T14:30"),
        ("datetime-local", "2026-03-09 14:30", "2026-03-09T14:30"),
        ("month", "2026-03", "2026-03"),
        ("week", "2026-W11", "2026-W11"),
        ("range", "73", "73"),
        ("color", "#FF8800", "#ff8800"),
        ("color", "red", "#ff0000"),
        ("number", "-12.5", "-12.5"),
    ]
    fields = "".join(f"<input type={kind} id=f{n} aria-label=F{n}>" for n, (kind, _, _) in enumerate(table))
    await agent.visit(
        f"{fields}<script>const seen = {{}}; oninput = e => seen[e.target.id] = e.target.value</script>"
    )
    for n, (_, given, _) in enumerate(table):
        await agent.ok("fill", locator={"css": f"#f{n}"}, value=given)
    for n, wrong in [(0, "01/02/2026"), (0, "2026-02-30"), (3, "25:00"), (9, "700"), (10, "plaid")]:
        answer = await agent.call("fill", locator={"css": f"#f{n}"}, value=wrong)
        assert verdict(answer) == ("INVALID_ARGUMENT", "not_run"), wrong
    assert await agent.eval("seen") == {f"f{n}": held for n, (_, _, held) in enumerate(table)}


async def test_keys_edit_move_and_submit(agent, site):
    await agent.visit(
        "<form action=/send><input id=it name=a aria-label=Field value=abc><input name=b></form>"
    )
    await agent.ok("press_key", key="End", locator=FIELD)
    for key in ["Backspace", "Shift+x", "Control+a", "ArrowRight", "!", "Tab", "Space", "é"]:
        await agent.ok("press_key", key=key)
    assert await agent.eval("[...document.forms[0]].map(field => field.value)") == ["abX!", " é"]
    assert verdict(await agent.call("press_key", key="F7")) == ("VERIFICATION_FAILED", "failed")
    assert verdict(await agent.call("press_key", key="Control+v")) == ("POLICY_BLOCKED", "not_run")
    assert verdict(await agent.call("press_key", key="hello")) == ("INVALID_ARGUMENT", "not_run")


async def test_a_key_that_scrolls_is_a_result(agent):
    await agent.visit("<p style='height: 5000px'>Long")
    await agent.ok("press_key", key="PageDown")
    assert await agent.eval("scrollY") > 0


@pytest.mark.parametrize("host", ["app.example", "other.example"])
async def test_keys_follow_the_focus_into_a_frame(agent, site, host):
    await agent.visit(frame(site, "<form action=/send><input name=a aria-label=Field></form>", host))
    await agent.ok("fill", locator=FIELD, value="ab")
    await agent.ok("press_key", key="c")
    await agent.ok("press_key", key="Enter")
    assert [sent.query for sent in site.got("/send")] == [{"a": "abc"}]


async def test_an_editor_that_is_a_whole_frame_takes_text(agent, site):
    await agent.visit(
        frame(site, "<script>document.body.contentEditable = true</script><p>old", attributes="title=Message")
    )
    await agent.ok("fill", locator={"role": "textbox"}, value="one\ntwo")
    assert (await agent.eval("frames[0].document.body.innerText")).split() == ["one", "two"]


async def test_a_field_that_hands_the_focus_on_gets_its_text_there(agent):
    await agent.visit("""<input aria-label=Field onfocus="real.hidden = false; real.focus()">
      <input id=real aria-label=Search hidden>""")
    await agent.ok("fill", locator=FIELD, value="lamps")
    assert await agent.eval("real.value") == "lamps"


async def test_a_completion_within_a_word_passes_only_if_selected(agent):
    field = """<input aria-label=Field oninput="this.value = 'Parish of X'; %s">"""
    await agent.visit(field % "")
    assert not (await agent.call("fill", locator=FIELD, value="Paris"))["ok"]
    await agent.visit(field % "this.setSelectionRange(5, 11)")
    assert (await agent.ok("fill", locator=FIELD, value="Paris"))["actual"] == "Parish of X"


async def test_a_field_that_is_read_only_until_focused_takes_text(agent):
    await agent.visit("""<input id=it aria-label=Field readonly onfocus="removeAttribute('readonly')">""")
    await agent.ok("fill", locator=FIELD, value="Ada")
    assert await agent.eval("it.value") == "Ada"


@pytest.mark.parametrize("keys", ["ArrowUp: 5, ArrowDown: -5", "ArrowRight: 5, ArrowLeft: -5"])
async def test_a_slider_that_the_page_draws_is_moved_by_keys(agent, keys):
    await agent.visit(f"""<div id=it role=slider tabindex=0 aria-label=Volume aria-valuenow=50>o</div><script>
      let level = 50;
      it.onkeydown = ({{ key }}) => setTimeout(() =>
        it.ariaValueNow = level += {{ {keys} }}[key] ?? 0)</script>""")
    slider = {"role": "slider"}
    for value in (80, 15, 15):
        await agent.ok("fill", locator=slider, value=str(value))
        assert await agent.eval("level") == value
    between = await agent.call("fill", locator=slider, value="22")
    assert (verdict(between), between["data"]["actual"]) == (("VERIFICATION_FAILED", "failed"), "25")
    for value in ("101", "loud", ""):
        assert verdict(await agent.call("fill", locator=slider, value=value)) == (
            "INVALID_ARGUMENT",
            "not_run",
        )
