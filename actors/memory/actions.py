"""What the person did, in words: a sentence that any role may see, and the page's own labels apart."""

from actors.memory import events
from actors.memory.contributions import chosen, form_name, ordered, priced
from actors.memory.views import StepAction
from actors.stamps import iso

_CLICKS = {
    "button": "Pressed a button",
    "tab": "Opened a tab of the page",
    "menu": "Chose a menu entry",
    "card": "Opened a card",
    "other": "Used a control",
}
_MEDIA = {
    "play": "Started playing",
    "pause": "Paused",
    "end": "Played to the end",
    "seek": "Skipped to another place",
    "speed": "Changed the speed",
    "mute": "Muted",
    "unmute": "Unmuted",
    "leave": "Left while it played",
}
_BROWSER = {
    "print": "Printed",
    "find": "Searched in the page",
    "zoom": "Zoomed",
    "download": "Downloaded a file",
    "bookmark": "Bookmarked the page",
}


def action_of(event: events.Event, *, content: bool) -> StepAction | None:
    if not (words := _words(event)):
        return None
    time = iso(round(event.at * 1000))
    return StepAction(
        time=time, kind=event.kind, text=words[0], detail=(words[1] or None) if content else None
    )


def _words(event: events.Event) -> tuple[str, str | None] | None:
    match event:
        case events.Link():
            what = f"result {event.rank}" if event.rank else "a link"
            return f"Followed {what}", " → ".join(filter(None, [event.text, event.site]))
        case events.Click():
            return _CLICKS[event.control], event.name
        case events.Jump():
            return "Jumped to a heading", event.heading
        case events.Choice():
            return "Cleared a box" if event.checked is False else "Made a choice", chosen(event)
        case events.Form():
            return f"{'Sent' if event.sent else 'Filled in'} {form_name(event)}", ", ".join(event.fields)
        case events.Scroll():
            return f"Scrolled to {25 * event.quarter}%", None
        case events.Media():
            speed = f" to {event.speed:g}×" if event.action == "speed" and event.speed else ""
            watched = f", after {_spell(event.watched_ms)}" if event.watched_ms else ""
            return f"{_MEDIA[event.action]}{speed}{watched}", None
        case events.Copy():
            return f"Copied {event.length} characters", None
        case events.Return():
            return f"Came back after {_spell(event.away_ms)}", None
        case events.BrowserAction():
            zoom = f" to {event.zoom:.0%}" if event.zoom else ""
            size = f"{event.size:,} bytes" if event.size else None
            return _BROWSER[event.action] + zoom, ", ".join(filter(None, [event.file_type, size]))
        case events.Product():
            return "Looked at a product", priced(event.name, event.price)
        case events.Order():
            return "Placed an order", ordered(event)
        case events.Send():
            return "Sent a message", None
    return None


def _spell(ms: float) -> str:
    return f"{ms / 1000:.0f} s" if ms < 90_000 else f"{ms / 60_000:.0f} min"
