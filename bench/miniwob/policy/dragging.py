"""Dragging one element onto another."""

from bench.miniwob.policy.page import Page, number, solves

COLUMNS = 3


def move(page: Page, source: int, goal: int) -> None:
    items = page.all("clickable")
    page.call("drag", items[source], toRef=items[goal].ref)


@solves("drag-box")
def box(page: Page) -> None:
    page.call("drag", page.one("clickable", "s"), toRef=page.one("clickable", "L").ref)
    page.submit()


@solves("drag-items")
def item(page: Page) -> None:
    name, where = page.asked(r"Drag (\S+) (.*)")
    names = [line.name for line in page.all("clickable")]
    place = names.index(name)
    goals = {"top": 0, "bottom": len(names) - 1, "up": place - 1, "down": place + 1}
    named = [goals[word] for word in where.rstrip(".").split() if word in goals]
    move(page, place, named[0] if named else number(where) - 1)


@solves("drag-items-grid")
def grid_item(page: Page) -> None:
    name, where = page.asked(r"Drag (\S+) (.*)\.")
    place = [line.name for line in page.all("clickable")].index(name)
    words = where.split()
    down, right = ("down" in words or "bottom" in words), "right" in words
    up, left = ("up" in words or "top" in words), "left" in words
    row, column = divmod(place, COLUMNS) if "by" in words else (1, 1)
    move(page, place, (row + down - up) * COLUMNS + column + right - left)


@solves("drag-sort-numbers")
def sort(page: Page) -> None:
    for goal in range(len(page.all("clickable"))):
        values = [int(line.name) for line in page.all("clickable")]
        if (source := values.index(min(values[goal:]), goal)) != goal:
            move(page, source, goal)
    page.submit()
