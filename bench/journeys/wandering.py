"""Seeded browsing with every kind of event, in about the proportions of a person's."""

import random

from bench.rig.browsing import Browsing, Tab

MOST_TABS = 5

_SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in "aeiou"]
_TOKEN = [{"kind": "token", "reason": "a token in an address's parameters", "field": "url"}]


def wander(browsing: Browsing, chance: random.Random, *, events: int, excerpt_words: int = 300) -> None:
    """Goes on until it has made at least this many more events."""
    goal, tabs, topic = len(browsing.events) + events, [browsing.tab()], _words(chance, 1)
    while len(browsing.events) < goal:
        tab, move = chance.choice(tabs), chance.random()
        if move < 0.2 or not tab.page:
            topic = topic if chance.random() < 0.5 else _words(chance, 1)
            tab.search(f"{topic} {_words(chance, 2)}", stay=chance.uniform(1, 20))
            tab.do("link", text=_words(chance, 5), site="example.org", rank=chance.randint(1, 9))
        elif move < 0.25:
            tab.go(tab.url, how=chance.choice(("reload", "back")), stay=chance.uniform(0.5, 10))
        elif move < 0.3:
            browsing.wait(minutes=chance.choice((1, 12, 45)))
            tab.do("return", awayMs=60_000)
        elif move < 0.4:
            tabs.append(_read(tab.open(_address(chance), _words(chance, 6)), chance, excerpt_words))
        else:
            how, stay = chance.choice(("link", "link", "route", "redirect")), chance.choice((0.3, 8, 30, 90))
            removals = _TOKEN if chance.random() < 0.2 else None
            _read(
                tab.go(_address(chance), _words(chance, 6), how, stay, removals=removals),
                chance,
                excerpt_words,
            )
        if len(tabs) > MOST_TABS:
            tabs.pop(0).do("leave")


def _read(tab: Tab, chance: random.Random, excerpt_words: int) -> Tab:
    if excerpt_words:
        tab.do("page", excerpt=f"{_words(chance, excerpt_words)}, since {chance.randint(1900, 2025)}.")
    for _ in range(chance.randint(1, 8)):
        match chance.randrange(12):
            case 0 | 1 | 2:
                tab.do("scroll", quarter=chance.randint(1, 4))
            case 3 | 4:
                tab.do("click", control="button", name=_words(chance, 2))
            case 5:
                tab.do("choice", control="option", group="Size", option=_words(chance, 1))
            case 6:
                tab.do("media", action="pause", watchedMs=chance.randint(1000, 90_000))
            case 7:
                tab.do("copy", length=chance.randint(1, 400))
            case 8 if chance.random() < 0.2:
                tab.do("order", items=[{"name": _words(chance, 3), "price": "$12.50"}], total="$12.50")
            case _:
                tab.do("time", ms=chance.randint(500, 60_000))
    return tab


def _address(chance: random.Random) -> str:
    return f"https://www.site{chance.randrange(300)}.org/{_words(chance, 3).replace(' ', '/')}"


def _words(chance: random.Random, count: int) -> str:
    return " ".join("".join(chance.choices(_SYLLABLES, k=3)) for _ in range(count))
