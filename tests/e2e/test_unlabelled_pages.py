"""Pages whose authors named nothing: what the outline makes of them."""

from tests.e2e.rig import ref


async def test_a_label_under_its_field_names_it_and_a_sentence_before_a_row_of_radios_names_none(agent):
    outline = await agent.visit("""
        <p>Tell us which film you want.</p>
        <div><input><div>Genre</div></div><div><input><div>Year</div></div>
        <p>Rate it from one to three</p>
        <div><input type=radio name=low><input type=radio name=mid><input type=radio name=top></div>
        <div>Weight <input> kg</div>
    """)
    assert [line.split("] ")[-1] for line in outline.splitlines()] == [
        "text Tell us which film you want.",
        "textbox Genre",
        "textbox Year",
        "text Rate it from one to three",
        "radio low",
        "radio mid",
        "radio top",
        "textbox Weight",
        "text kg",
    ]


async def test_a_sliders_handle_has_a_ref_that_outlasts_its_colour(agent):
    outline = await agent.visit("""
        <style>
          .track { width: 200px; height: 10px; background: gray }
          .handle { display: block; width: 20px; height: 20px; background: red }
          .handle:focus { background: blue }
        </style>
        <div class=track onmousedown=""><span class=handle tabindex=0 onkeydown="level.value++"></span></div>
        <output id=level>0</output>
    """)
    for _ in range(2):
        await agent.ok("press_key", elementRef=ref(outline, "handle"), key="ArrowRight")
    assert await agent.eval("level.value") == "2"


async def test_arrows_that_share_an_icon_are_told_apart(agent):
    arrow = "<button class='step-{} button-icon-only'><i class=icon-caret>&nbsp;</i></button>"
    outline = await agent.visit(arrow.format("up") + arrow.format("down"))
    assert ref(outline, "button caret up") != ref(outline, "button caret down")


async def test_an_item_with_a_submenu_says_so_once(agent):
    outline = await agent.visit("""
        <ul role=menu><li style="cursor: pointer"><div role=menuitem aria-haspopup=true
          ><i style="display: inline-block; width: 9px; height: 9px; background: red"></i>Export</div>
        </li></ul>
    """)
    assert [line.split("] ")[-1] for line in outline.splitlines()] == [
        "menu",
        "menuitem Export (has submenu)",
    ]


async def test_a_field_in_which_enter_breaks_the_line_says_so(agent):
    outline = await agent.visit("<input aria-label=Subject><textarea aria-label=Message></textarea>")
    assert [line.split("] ")[-1] for line in outline.splitlines()] == [
        "textbox Subject",
        "textbox Message (multiline)",
    ]


async def test_a_drag_crosses_the_middle_of_the_item_that_is_to_give_way(agent):
    outline = await agent.visit("""
        <style>li { height: 40px; cursor: pointer; user-select: none }</style>
        <ul id=list><li>Ash</li><li>Beech</li></ul>
        <script>
          let held;
          onmousedown = ({ target }) => { held = target };
          onmouseup = ({ target, offsetY }) => {
            if (offsetY < 20) target.before(held);
            if (offsetY > 20) target.after(held);
          };
        </script>
    """)
    await agent.ok("drag", elementRef=ref(outline, "Beech"), toRef=ref(outline, "Ash"))
    assert await agent.eval("list.textContent") == "BeechAsh"
    await agent.ok("drag", locator={"text": "Beech"}, toLocator={"text": "Ash"})
    assert await agent.eval("list.textContent") == "AshBeech"


async def test_a_paragraph_selected_by_three_clicks_is_a_result(agent):
    await agent.visit("<p>First words</p><p>Second words</p>")
    data = await agent.ok("click", locator={"text": "First words"}, clickCount=3)
    assert "text is selected" in data["changes"]
    assert (await agent.eval("String(getSelection())")).strip() == "First words"
