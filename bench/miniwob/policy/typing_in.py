"""Forms: the value is in the instruction, or is worked out from the page's text."""

import operator
import re
from contextlib import suppress
from datetime import datetime

from bench.miniwob.policy.colours import COLOURS
from bench.miniwob.policy.page import Page, Stuck, number, solves

OPERATORS = {"+": operator.add, "-": operator.sub, "x": operator.mul}


@solves("enter-text enter-text-dynamic enter-text-2")
def given_text(page: Page) -> None:
    text = page.quoted[0]
    page.answer(
        text.upper() if page.asked("upper case") else text.lower() if page.asked("lower case") else text
    )


@solves("enter-date")
def date(page: Page) -> None:
    page.answer(datetime.strptime(page.asked(r"Enter (\S+)")[0], "%m/%d/%Y").date())


@solves("enter-time")
def time(page: Page) -> None:
    page.answer(f"{datetime.strptime(page.asked(r'Enter (.*M) as')[0], '%I:%M %p'):%H:%M}")


@solves("use-spinner")
def spinner(page: Page) -> None:
    page.answer(page.asked(r"Select (-?\d+)")[0])


@solves("use-colorwheel")
def colour(page: Page) -> None:
    page.fill(page.one("textbox"), COLOURS[page.asked(r"Select (\w+)")[0]].upper())
    page.keys("Tab")
    page.submit()


@solves("enter-password")
def password(page: Page) -> None:
    page.fill(page.one("textbox", "Password"), page.quoted[0])
    page.answer(page.quoted[0])


@solves("login-user login-user-popup")
def sign_in(page: Page) -> None:
    for name, value in zip(("Username", "Password"), page.quoted, strict=True):
        with suppress(Stuck):
            page.fill(page.one("textbox", name), value)
        if page.all("button", "Cancel"):
            page.press("Cancel")
            page.fill(page.one("textbox", name), value)
    page.click(page.one("button"))


@solves("copy-paste copy-paste-2")
def copy(page: Page) -> None:
    (place,) = page.asked(r"the (\d)\w\w text area") or ("1",)
    areas = [field for field in page.all("textbox") if "multiline" in field.state]
    page.fill(next(field for field in page.all("textbox") if field not in areas), areas[int(place) - 1].value)
    page.submit()


@solves("text-transform")
def distorted(page: Page) -> None:
    page.answer(page.lines[1].name.replace(" ", ""))


@solves("find-word")
def word(page: Page) -> None:
    words = re.findall(r"\w+", page.lines[1].name)
    page.answer(words[int((page.asked(r"the (\d+)\w\w word") or ("0",))[0]) - 1])


@solves("scroll-text")
def last_word(page: Page) -> None:
    page.answer(re.findall(r"\w+", page.one("textbox").value)[-1 if page.asked("last word") else 0])


@solves("simple-arithmetic")
def arithmetic(page: Page) -> None:
    left, sign, right = page.asked(r"(-?\d+) (\S) (-?\d+) =")
    page.answer(OPERATORS[sign](int(left), int(right)))


@solves("simple-algebra")
def algebra(page: Page) -> None:
    left, sign, right, result = page.asked(r"(\w+) ([+-]) (\w+) = (-?\d+)")

    def holds(x: int) -> bool:
        return bool(
            OPERATORS[sign](*(x if term == "x" else int(term) for term in (left, right))) == int(result)
        )

    page.answer(next(filter(holds, range(-999, 1000))))


@solves("read-table read-table-2")
def table(page: Page) -> None:
    cells = dict(row.name.split(" | ") for row in page.all("row"))
    for field in page.all("textbox"):
        page.fill(field, cells[(page.asked(r"value of (.*) into") or (field.name.rstrip(":"),))[0]])
    page.submit()


@solves("multi-layouts multi-orderings")
def films(page: Page) -> None:
    values = page.asked(r"for (.*) movies directed by (.*) from year (\d+)")
    fields = [page.like("textbox", label)[0] for label in ("Genre", "Director", "Year|Date")]
    for field, value in zip(fields, values, strict=True):
        page.fill(field, value)
    page.click(page.all("button|clickable")[-1])


@solves("form-sequence-2")
def radio_and_field(page: Page) -> None:
    radio, field = map(number, page.asked(r"the (\w+) radio .* the (\w+) textbox"))
    page.click(page.all("radio")[radio - 1])
    page.fill(page.all("textbox")[field - 1], page.quoted[0])
    page.submit()


@solves("sign-agreement")
def agreement(page: Page) -> None:
    if page.asked("Click the cancel button"):
        return page.press("Cancel")
    name, button = page.quoted
    page.call("scroll", page.one("textbox"), direction="bottom")
    page.fill(page.all("textbox")[-1], name)
    return page.press(button)
