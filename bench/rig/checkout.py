"""The shop's checkout as tool calls: 10 actions and 4 looks, across 4 pages."""

from typing import Any

Step = tuple[str, dict[str, Any]]

CARD = "4242 4242 4242 4242"
NAME = "Test Buyer"
ADDRESS = "12 Sample Street"
ORDER = {
    "items": ["kettle", "mugs"],
    "name": NAME,
    "address": ADDRESS,
    "delivery": "express",
    "card": CARD,
    "gift": "on",
}
LOOK: Step = ("browser_observe_page", {})


def _add(product: str) -> Step:
    within = {"role": "card", "name": product}
    return "browser_click", {"locator": {"role": "button", "name": "Add to basket", "within": within}}


def _fill(label: str, value: str) -> Step:
    return "browser_fill", {"locator": {"label": label}, "value": value}


STEPS: list[Step] = [
    LOOK,
    _add("Copper kettle"),
    _add("Enamel mugs"),
    ("browser_click", {"locator": {"role": "link", "name": "Basket"}}),
    LOOK,
    ("browser_click", {"locator": {"role": "link", "name": "Go to checkout"}}),
    LOOK,
    _fill("Full name", NAME),
    _fill("Street address", ADDRESS),
    ("browser_select_option", {"locator": {"label": "Delivery"}, "option": "Express"}),
    _fill("Card number", CARD),
    ("browser_click", {"locator": {"role": "checkbox", "name": "Gift wrap"}}),
    ("browser_click", {"locator": {"role": "button", "name": "Pay"}}),
    LOOK,
]
"""What follows opening the shop."""
