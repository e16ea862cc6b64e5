"""Why a journey started, why a page joined it, and why it ended. No sentence quotes what was browsed."""

from typing import Literal

Code = Literal[
    "search",
    "unrelated_search",
    "late_search",
    "visit",
    "came_back",
    "same_tab",
    "opener",
    "follows",
    "site_search",
    "shared_word",
    "close_meaning",
    "same_kind",
    "idle",
    "full",
    "displaced",
    "disconnected",
    "silent",
    "history_ends",
]

REASONS: dict[Code, str] = {
    "search": "Started with a search.",
    "unrelated_search": "Started with a search that is unrelated to the open journeys.",
    "late_search": "Started with a search, over 10 minutes after the open journeys were last in use.",
    "visit": "Started with a visit that no page of an open journey led to.",
    "came_back": "Started on coming back to a page that was in no open journey.",
    "same_tab": "Joined: the page before it in the same tab led here.",
    "opener": "Joined: a page of this journey was the opener of its tab.",
    "follows": "Joined: it follows the visit before it, as the history names no opener.",
    "site_search": "Joined: a search on the site that the journey was on.",
    "shared_word": "Joined: a related search within 10 minutes, with a shared word.",
    "close_meaning": "Joined: a related search within 10 minutes, with a close meaning.",
    "same_kind": "Joined: a related search within 10 minutes, on the same kind of site.",
    "idle": "Finalised after 30 idle minutes.",
    "full": "Finalised, as it holds as many pages as a journey can.",
    "displaced": "Finalised, as too many later journeys were open.",
    "disconnected": "Finalised, as the browser was disconnected.",
    "silent": "Finalised, as its browser reported nothing more for 7 days.",
    "history_ends": "Finalised where the imported history ends.",
}
