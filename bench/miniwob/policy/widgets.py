"""Date pickers, sliders, suggestions, menus and editors."""

from datetime import datetime

from bench.miniwob.policy.colours import nearest, rgb
from bench.miniwob.policy.outline import Line
from bench.miniwob.policy.page import Page, number, solves


def pick_date(page: Page, field: Line, date: str) -> None:
    wanted = datetime.strptime(date, "%m/%d/%Y")
    page.click(field)
    shown = datetime.strptime(page.like("text", r"^\w+ \d{4}$")[0].name, "%B %Y")
    months = 12 * (wanted.year - shown.year) + wanted.month - shown.month
    for _ in range(abs(months)):
        page.press("Next" if months > 0 else "Prev")
    page.press(str(wanted.day))


def slide(page: Page, place: int, wanted: int) -> None:
    """By arrow keys, from the value that stands beside the slider."""
    handle = page.like("clickable", "handle")[place]
    steps = wanted - number(page.like("text", r"^-?\d+$", after=handle)[0].name)
    page.keys(*["ArrowRight" if steps > 0 else "ArrowLeft"] * abs(steps), on=handle)


def suggestions(page: Page, field: Line, text: str) -> list[Line]:
    page.fill(field, text)
    return [line for line in page.all("clickable|menuitem|option") if text.lower() in line.name.lower()]


@solves("choose-date choose-date-easy choose-date-medium choose-date-nodelay")
def date(page: Page) -> None:
    pick_date(page, page.one("textbox"), page.asked(r"Select (\S+)")[0])
    page.submit()


@solves("use-slider use-slider-2 form-sequence")
def sliders(page: Page) -> None:
    for place, wanted in enumerate(page.asked(r"(?:Select |\[)([-\d,]+)")[0].split(",")):
        slide(page, place, int(wanted))
    for box in page.asked(r"the (\d)\w\w checkbox"):
        page.click(page.all("checkbox")[int(box) - 1])
    page.submit()


@solves("use-autocomplete use-autocomplete-nodelay")
def autocomplete(page: Page) -> None:
    start, end = [*page.quoted, ""][:2]
    offered = suggestions(page, page.one("textbox"), start)
    page.click(next(item for item in offered if item.name.startswith(start) and item.name.endswith(end)))
    page.submit()


@solves("form-sequence-3")
def dropdown(page: Page) -> None:
    page.click(page.one("clickable"))
    page.press(page.asked(r"Choose (.*) from")[0])
    page.press(page.quoted[0])


@solves("click-menu")
def menu(page: Page) -> None:
    *path, last = page.asked(r"Select (.*)")[0].split(">")
    for name in path:
        page.call("hover", locator={"role": "menuitem", "name": name})
    page.call("click", locator={"role": "menuitem", "name": last})


@solves("click-pie click-pie-nodelay")
def pie(page: Page) -> None:
    page.press("+")
    page.reach(lambda: page.one("clickable", page.quoted[0]))


@solves("scroll-text-2")
def scroll(page: Page) -> None:
    page.call("scroll", page.one("textbox"), direction=page.asked(r"to the (top|bottom)")[0])
    page.submit()


@solves("highlight-text highlight-text-2")
def highlight(page: Page) -> None:
    (place,) = page.asked(r"the (\d)\w\w paragraph") or ("1",)
    page.call("click", locator={"text": page.all("text")[int(place)].name}, clickCount=3)
    page.submit()


@solves("text-editor")
def editor(page: Page) -> None:
    field = page.one("textbox")
    page.keys("Control+a", on=field)
    for word in page.asked(r"the text (\S+) the"):
        before = f" {field.value} ".index(f" {word} ")
        page.keys("Control+Home", *["ArrowRight"] * before, *["Shift+ArrowRight"] * len(word))
    if style := page.asked(r"the style (bold|italic|underline)"):
        page.press(style[0])
    else:
        page.click(page.one("clickable"))
        page.click(nearest(page.like("clickable", "rgb"), rgb(page.asked(r"the color (\w+)")[0])))
    page.submit()
