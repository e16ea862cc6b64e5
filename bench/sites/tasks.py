"""The tasks, each with other values every time, and a judge that asks the site and not the agent."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bench.rig.checkout import CARD
from bench.rig.helpdesk import CUSTOMERS, TOPICS, open_helpdesk
from bench.rig.shop import open_shop
from bench.rig.site import Site

NAMES = ["Robin Field", "Sasha Brook", "Kit Marsh"]
TOWNS = ["Ludlow", "Whitby", "Totnes"]


@dataclass(frozen=True)
class Task:
    kind: str
    """The goal without its values."""
    url: str
    press: list[str]
    """The links and buttons on the way, as a person would name them. `Button: card` is one of several."""
    enter: dict[str, str]
    done: Callable[[str], bool] = field(repr=False)
    """Takes the last thing that the agent was told, or said."""

    @property
    def goal(self) -> str:
        values = "; ".join(f"{label}: {value}" for label, value in self.enter.items())
        return f"{self.kind}, starting at {self.url} (by way of {', '.join(self.press)}). {values}"


class Tasks:
    def __init__(self, site: Site) -> None:
        self._desk = open_helpdesk(site, "desk.example")

    def round(self, number: int) -> list[Task]:
        desk, at = self._desk, number % len(NAMES)
        ticket = {
            "Subject": f"Lamp {at + 1} flickers",
            "Customer": CUSTOMERS[at],
            "Details": f"Seen in {TOWNS[at]}",
            "Priority": "Urgent",
        }
        contact = {
            "Full name": NAMES[at],
            "Company": CUSTOMERS[at + 1],
            "Town": TOWNS[at],
            "Job title": "Owner",
        }
        part, subject = f"{CUSTOMERS[at + 2].split()[0]} toner", f"{TOPICS[4]} at {CUSTOMERS[at + 3]}"
        queue = f"Q{5 * (at + 3) + 4 + 11}"
        return [
            Task(
                "Open a ticket",
                desk.url,
                ["New ticket", "Open ticket"],
                ticket,
                lambda _: desk.saved.count(ticket) == 1,
            ),
            Task(
                "Add a contact",
                desk.url,
                ["New contact", "Add contact"],
                contact,
                lambda _: desk.saved.count(contact) == 1,
            ),
            Task(
                "Look up the queue of tickets",
                desk.url,
                ["Find"],
                {"Search": subject},
                lambda told: queue in told,
            ),
            Task(
                "Look up what is left in stock",
                desk.url,
                ["Stock", "Find"],
                {"Search": part},
                lambda told: f"{7 * (at + 2) + 3} boxes" in told,
            ),
        ]


def checkout(site: Site, number: int) -> Task:
    """The shop takes the path `/` too, so it needs a server of its own."""
    shop, at = open_shop(site), number % len(NAMES)
    details = {
        "Full name": NAMES[at],
        "Street address": f"{at + 1} Mill Lane",
        "Delivery": "Express",
        "Card number": CARD,
    }
    press = ["Add to basket: Copper kettle", "Basket", "Go to checkout", "Pay"]

    def done(_told: str) -> bool:
        return [(order["name"], order["items"]) for order in shop.orders] == [(NAMES[at], ["kettle"])]

    return Task("Buy a copper kettle", shop.url, press, details, done)
