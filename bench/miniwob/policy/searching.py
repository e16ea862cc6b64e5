"""Tabs, sections, trees and paged lists, opened in turn until the thing shows."""

from bench.miniwob.policy.page import Page, Stuck, number, solves

MOST_STEPS = 20


@solves("click-tab")
def tab(page: Page) -> None:
    page.click(page.one("tab", page.asked(r"Tab #\d+")[0]))


@solves("click-collapsible click-collapsible-nodelay")
def section(page: Page) -> None:
    page.click(page.one("tab"))
    page.submit()


@solves("click-tab-2 click-tab-2-easy click-tab-2-medium click-tab-2-hard")
@solves("click-collapsible-2 click-collapsible-2-nodelay")
def link_in_a_panel(page: Page) -> None:
    for closed in [tab for tab in page.all("tab") if "collapsed" in tab.state]:
        if page.all("clickable", page.quoted[0]):
            break
        page.click(closed)
    page.press(page.quoted[0])


@solves("navigate-tree")
def tree(page: Page) -> None:
    opened = set()
    for _ in range(MOST_STEPS):
        if page.all("clickable", page.quoted[0]):
            return page.press(page.quoted[0])
        toggle = next(line for line in page.like("clickable", "^[a-z]") if line.ref not in opened)
        opened.add(toggle.ref)
        page.click(toggle)
    raise Stuck("not in the tree")


@solves("phone-book")
def contact(page: Page) -> None:
    name, detail = page.asked(r"Find (.*) in the contact book and click on their (\w+)")
    for _ in range(MOST_STEPS):
        if page.all("heading", name):
            return page.click(page.one("clickable", after=page.one("text", f"{detail.title()}:")))
        page.press(">")
    raise Stuck("not in the book")


@solves("search-engine")
def result(page: Page) -> None:
    place = number(page.asked(r"the (\w+) search result")[0]) - 1
    page.fill(page.one("textbox"), page.quoted[0])
    page.press("Search")
    size = len(page.like("link", r"^[^\d<>]"))
    if place >= size:
        page.press(str(place // size + 1))
    page.click(page.like("link", r"^[^\d<>]")[place % size])
