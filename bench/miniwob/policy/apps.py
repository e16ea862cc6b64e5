"""Small applications: mail, a feed, tickets, a restaurant's menu, a terminal."""

import re

from bench.miniwob.policy.outline import Line
from bench.miniwob.policy.page import Page, number, solves
from bench.miniwob.policy.widgets import pick_date, suggestions


def open_mail(page: Page, sender: str) -> None:
    page.click(page.like("clickable", f"^{sender} ")[0])


def forward(page: Page, sender: str, recipient: str) -> None:
    open_mail(page, sender)
    page.press("Forward")
    page.fill(page.one("textbox"), recipient)
    page.click(page.like("clickable", "send")[0])


@solves("email-inbox email-inbox-delete email-inbox-forward email-inbox-important")
@solves("email-inbox-noscroll email-inbox-reply email-inbox-star-reply")
def mail(page: Page) -> None:
    (sender,) = page.asked(r"email by (\S+)")
    if recipient := page.asked(r"forward that email to (.*)\."):
        forward(page, sender, recipient[0])
    elif page.asked("reply to them"):
        open_mail(page, sender)
        page.press("Reply")
        page.fill(page.one("textbox"), page.quoted[0])
        page.click(page.like("clickable", "send")[0])
    else:
        row = page.like("clickable", f"^{sender} ")[0]
        page.click(page.one("clickable", "delete" if page.asked("trash icon") else "star", after=row))


def buttons_of(page: Page, author: str, name: str) -> list[Line]:
    """The button of this name on each of an author's posts."""
    found, current = [], ""
    for line in page.lines[1:]:
        if line.role == "text" and (handle := re.search(r"@\S+", line.name)):
            current = handle[0]
        elif current == author and line.name == name:
            found.append(line)
    return found


@solves("social-media")
def post(page: Page) -> None:
    author, action = page.asked(r'user (@\S+), click on the "(.*)"')
    icon = action.lower() if buttons_of(page, author, action.lower()) else "more"
    page.reach(lambda: buttons_of(page, author, icon)[0])
    if icon == "more":
        page.click(page.like("clickable", f"^{action}")[-1])


@solves("social-media-all social-media-some")
def posts(page: Page) -> None:
    action, count, author = page.asked(r'"(.*)" button on (\w+) posts? by (@\S+)')
    page.click(*buttons_of(page, author, action.lower())[: None if count == "all" else int(count)])
    page.submit()


@solves("buy-ticket")
def ticket(page: Page) -> None:
    offers = page.like("button", "^Book")
    if page.asked("shortest|longest"):
        durations = [re.findall(r"(\d+)h (\d+)m", line.name) for line in page.lines]
        sizes = [60 * int(hours) + int(minutes) for found in durations for hours, minutes in found]
    else:
        sizes = [number(offer.name) for offer in offers]
    page.click(offers[sizes.index(min(sizes) if page.asked("shortest|cheapest") else max(sizes))])


@solves("book-flight book-flight-nodelay")
def flight(page: Page) -> None:
    *places, date = page.asked(r"from: (.*) to: (.*) on (\S+)\.")
    *fields, date_field = page.all("textbox")
    for field, place in zip(fields, places, strict=True):
        page.click(suggestions(page, field, f"({place})" if place.isupper() else place)[0])
    pick_date(page, date_field, date)
    page.press("Search")
    ticket(page)


@solves("order-food")
def food(page: Page) -> None:
    if dishes := page.asked(r"each item: (.*)"):
        wanted = [page.one("text", dish) for dish in dishes[0].split(", ")]
    else:
        count, diet = page.asked(r"Order (\d+) items that are (.*)")
        wanted = [page.one("img", diet)] * int(count)
    page.click(*[page.one("clickable", "+", after=line) for line in wanted])
    page.click(page.like("button", "Order")[0])


@solves("terminal")
def terminal(page: Page) -> None:
    def run(command: str) -> None:
        page.keys(*["Space" if key == " " else key for key in command], "Enter")

    page.click(page.one("clickable"))
    run("ls")
    files = re.findall(r"\$ ls (.*?) user\$", " ".join(page.call("read_page")["markdown"].split()))[0]
    (ending,) = page.asked(r"the extension \.(\S+)") or ("",)
    run(f"rm {next(file for file in files.split() if file.partition('.')[2] == ending)}")
