"""Selects, a page's own lists, and styled ticks."""

import pytest

from tests.e2e.hard.pages import FIELD, cases, verdict
from tests.e2e.rig import ref

SELECT = """<select id=it aria-label=Field><option value=0>Pick<option value=il>Springfield
<option value=ma>Springfield<option value=s>Salem<option value=w>West Salem<option disabled>Dover</select>
<script>const seen = []; it.onchange = () => seen.push(it.value)</script>"""


async def test_a_select_is_never_guessed(agent):
    await agent.visit(SELECT)
    for option, error in [
        ("Springfield", "ELEMENT_AMBIGUOUS"),
        ("Paris", "ELEMENT_NOT_FOUND"),
        ("Dover", "ELEMENT_NOT_INTERACTABLE"),
    ]:
        assert verdict(await agent.call("select_option", locator=FIELD, option=option)) == (error, "not_run")
    for option in ["salem", "ma", "ma"]:
        await agent.ok("select_option", locator=FIELD, option=option)
    assert await agent.eval("seen") == ["s", "ma"]


async def test_several_options(agent):
    await agent.visit("<select id=it multiple aria-label=Field><option selected>A<option>B<option>C</select>")
    await agent.ok("select_option", locator=FIELD, options=["B", "C"])
    assert await agent.eval("[...it.selectedOptions].map(option => option.text)") == ["B", "C"]


LIST = """<script>let chosen; const CITIES = ['Oslo', 'Lima', 'Limassol', ...Array.from({length: 80},
    (_, n) => `Town ${n}`), 'Zagreb'];
function mount(names, role = 'option') {
  window.list?.remove();
  document.body.insertAdjacentHTML('beforeend', `<ul id=list ${role && 'role=listbox'}
    style="position: fixed; top: 200px; max-height: 150px; overflow: auto; background: white"></ul>`);
  for (const name of names) {
    const item = list.appendChild(document.createElement('li'));
    if (role) item.role = role;
    item.textContent = name;
    item.onclick = () => { it[it.localName == 'input' ? 'value' : 'textContent'] = chosen = name;
      list.remove() };
  }
}</script>"""
BOX = "<div id=it role=combobox tabindex=0 aria-label=Field %s>Choose</div>"
LISTS = {
    "mounts late": BOX % "onclick='setTimeout(mount, 600, CITIES)'",
    "is fetched": BOX % "onmousedown='fetch(`/cities`).then(() => mount(CITIES))'",
    "has no roles": "<button id=it aria-label=Field onclick='mount(CITIES, ``)'>Choose</button>",
    "opens by a key": BOX % "onkeydown='event.key == `ArrowDown` && mount(CITIES)'",
    "needs typing": """<input id=it role=combobox aria-label=Field
      oninput='setTimeout(() => mount(CITIES.filter(city => city.startsWith(it.value))), 600)'>""",
}


@cases("box", LISTS)
@pytest.mark.sampled
async def test_a_list_is_opened_awaited_and_picked_from(agent, box):
    await agent.visit(box + LIST)
    for city in ["Lima", "Zagreb"]:
        await agent.ok("select_option", locator=FIELD, option=city)
        assert await agent.eval("chosen") == city


async def test_a_missing_option_names_those_on_offer_and_owns_up_to_the_press(agent):
    await agent.visit(BOX % "onclick='mount(CITIES)'" + LIST)
    answer = await agent.call("select_option", locator=FIELD, option="Atlantis")
    assert verdict(answer) == ("ELEMENT_NOT_FOUND", "failed")
    assert "Oslo" in answer["error"]["details"]["options"]
    await agent.ok("select_option", locator=FIELD, option="Oslo")
    assert await agent.eval("chosen") == "Oslo"


async def test_an_option_that_does_not_take_fails(agent):
    await agent.visit(
        BOX
        % """onclick='mount(CITIES); list.addEventListener(`click`, e => { e.stopPropagation();
            list.remove() }, true)'"""
        + LIST
    )
    answer = await agent.call("select_option", locator=FIELD, option="Lima")
    assert verdict(answer) == ("VERIFICATION_FAILED", "failed")


async def test_a_hidden_select_behind_a_styled_one_is_set(agent):
    await agent.visit("""<label>Field <select id=it style="position: absolute; opacity: 0; width: 1px;
        height: 1px">
      <option>One<option>Two</select><span style="border: 1px solid">One</span></label>""")
    await agent.ok("select_option", locator=FIELD, option="Two")
    assert await agent.eval("it.value") == "Two"


HIDING = [
    "display: none",
    "visibility: hidden",
    "opacity: 0; position: absolute",
    "position: absolute; left: -9999px",
    "position: absolute; width: 1px; height: 1px; clip: rect(0 0 0 0); overflow: hidden",
    "appearance: none; width: 0; height: 0; margin: 0",
    "position: absolute; opacity: 0; z-index: -1; pointer-events: none",
]


async def test_styled_ticks_are_listed_by_label_and_operable(agent):
    shapes = [
        '<label><input type={kind} style="{style}"><span>▢</span> {name}</label>',
        '<input id="{name}" type={kind} style="{style}"><label for="{name}">{name} <a href=/t>terms</a>'
        "</label>",
    ]
    ticks = [
        (kind, style, shape)
        for kind, shape in zip(["radio", "checkbox"], shapes, strict=True)
        for style in HIDING
    ]
    outline = await agent.visit(
        "".join(
            f"<div>{shape.format(kind=kind, style=style, name=f'Choice {chr(65 + n)}')}</div>"
            for n, (kind, style, shape) in enumerate(ticks)
        )
    )
    for n, (kind, _, _) in enumerate(ticks):
        (line,) = [
            line for line in outline.splitlines() if f"] {kind} " in line and f"Choice {chr(65 + n)}" in line
        ]
        await agent.ok("click", elementRef=ref(line, kind))
    assert await agent.eval("document.querySelectorAll(':checked').length") == len(ticks)


async def test_a_virtual_list_is_scrolled_to_the_option(agent):
    await agent.visit(
        BOX % "onclick='list.hidden = false; draw()'"
        + """<div id=list role=listbox hidden style="position: absolute; height: 100px; width: 200px;
          overflow: auto"><div id=rows style="height: 1200px; position: relative"></div></div><script>
        const first = () => Math.floor(list.scrollTop / 20);
        const draw = list.onscroll = () => rows.innerHTML = [0, 1, 2, 3, 4].map(n => first() + n).map(n =>
          `<div role=option style="position: absolute; top: ${n * 20}px">Room ${100 + n}</div>`).join('');
        rows.onclick = e => { it.textContent = e.target.textContent; list.hidden = true }</script>"""
    )
    await agent.ok("select_option", locator=FIELD, option="Room 142")
    assert await agent.eval("it.textContent") == "Room 142"


async def test_a_suggestion_of_a_datalist_is_chosen(agent):
    await agent.visit(
        """<input aria-label=Field list=towns oninput="window.town = value">
        <datalist id=towns><option value=Oslo><option value=Osaka></datalist>"""
    )
    assert verdict(await agent.call("select_option", locator=FIELD, option="Os"))[0] == "ELEMENT_AMBIGUOUS"
    await agent.ok("select_option", locator=FIELD, option="osaka")
    assert await agent.eval("town") == "Osaka"
