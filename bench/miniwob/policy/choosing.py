"""Buttons, links, tick boxes and lists: the instruction names what to choose."""

from bench.miniwob.policy.colours import channels, nearest, rgb
from bench.miniwob.policy.page import Page, number, solves


@solves("click-test")
def only_button(page: Page) -> None:
    page.click(page.one("button"))


@solves("click-test-2 click-test-transfer click-button-sequence")
def buttons_in_turn(page: Page) -> None:
    for name in filter(None, page.asked(r"Click button (\w+)(?:, then click button (\w+))?")):
        page.press(name)


@solves("click-button unicode-test click-link")
def named(page: Page) -> None:
    page.press(page.quoted[0])


@solves("click-dialog click-dialog-2")
def dialog(page: Page) -> None:
    page.press({"x": "Close"}.get(page.quoted[0], page.quoted[0]))


@solves("focus-text focus-text-2")
def focus(page: Page) -> None:
    (place,) = page.asked(r"the (\d)\w\w input") or ("1",)
    page.click(page.all("textbox")[int(place) - 1])


@solves("click-widget")
def widget(page: Page) -> None:
    kind = page.quoted[0]
    if kind in ("text", "textarea"):
        page.click(next(f for f in page.all("textbox") if ("multiline" in f.state) == (kind == "textarea")))
    else:
        page.click(page.one(kind))


@solves("click-checkboxes click-checkboxes-large click-checkboxes-transfer click-option")
def ticks(page: Page) -> None:
    names = page.asked(r"Select (.*) and click")[0].split(", ")
    page.click(*[box for box in page.all("checkbox|radio") if box.name in names])
    page.submit()


@solves("choose-list click-scroll-list")
def options(page: Page) -> None:
    names = page.asked(r"Select (.*) from the")[0].split(", ")
    page.call("select_option", page.one("combobox|listbox"), options=names)
    page.submit()


@solves("click-color")
def colour(page: Page) -> None:
    swatches = page.like("clickable", "rgb")
    name = page.asked(r"Click on the (\w+) colored")
    wanted = rgb(name[0]) if name else channels(swatches.pop(0))
    page.click(nearest(swatches, wanted))


@solves("click-shades")
def shades(page: Page) -> None:
    strongest = ["red", "green", "blue"].index(page.asked(r"shades of (\w+)")[0])
    page.click(*[s for s in page.like("clickable", "rgb") if channels(s)[strongest] == max(channels(s))])
    page.submit()


@solves("ascending-numbers")
def ascending(page: Page) -> None:
    """After the first click, blank squares stand where the other numbers stood in the outline."""
    numbers = [int(line.name) for line in page.all("clickable")]
    page.press("1")
    squares = dict(zip([n for n in numbers if n != 1], page.all("clickable"), strict=True))
    page.click(*[squares[n] for n in sorted(squares)])


@solves("identify-shape")
def figure(page: Page) -> None:
    name = page.one("clickable").name
    shapes = {"rect": "Rectangle", "circle": "Circle", "polygon": "Triangle"}
    page.press(shapes.get(name.split()[0], "Number" if name.isdigit() else "Letter"))


@solves("odd-or-even")
def parity(page: Page) -> None:
    rows = zip(
        page.all("button", "Even"), page.all("button", "Odd"), page.like("text", r"^-?\d+$"), strict=True
    )
    page.click(*[odd if number(text.name) % 2 else even for even, odd, text in rows])
    page.submit()
