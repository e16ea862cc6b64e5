"""What each kind of event adds to its step."""

from actors.memory import events
from actors.memory.journey import Journey, Step
from actors.memory.screening import Screened
from actors.memory.views import Outcome

MOST_NOTES = 20
MOST_SENDS = 200


def contribute(journey: Journey, step: Step, seen: Screened) -> bool:
    """Returns whether the journey's item may read differently now."""
    match event := seen.event:
        case events.Visit() | events.Return():
            step.title = event.title or step.title
            # A page that the person comes back to has not been left after all.
            step.stays[event.page].until = None
        case events.Described():
            step.title, step.excerpt = event.title or step.title, event.excerpt or step.excerpt
            step.kind = step.kind or (None if seen.on_engine else event.site_kind)
        case events.Leave():
            stay = step.stays[event.page]
            stay.until = seen.at if stay.until is None else stay.until
        case events.ActiveTime() | events.Media() | events.Scroll():
            return _attend(step, event)
        case events.Product():
            step.kind = step.kind or (None if seen.on_engine else "shop")
            _note(step, f"Looked at {priced(event.name, event.price)}")
        case events.Choice() if event.checked is not False:
            _note(step, f"Chose {chosen(event)}")
        case events.Jump():
            _note(step, f"Went to the section {event.heading}")
        case events.Order():
            step.kind = step.kind or "shop"
            _deed(step, "ordered", f"Ordered {ordered(event)}".strip())
        case events.Form() if event.sent and event.purpose != "search":
            _deed(step, "sent_form", f"Sent {form_name(event)} on {step.site}")
        case events.Send():
            journey.sends = [*journey.sends, seen.at][-MOST_SENDS:]
            _deed(step, "sent_message", f"Sent a message on {step.site}")
        case _:
            return False
    return True


def priced(name: str, price: str | None) -> str:
    return f"{name} ({price})" if price else name


def chosen(choice: events.Choice) -> str:
    return f"{choice.group}: {choice.option}" if choice.group else choice.option


def ordered(order: events.Order) -> str:
    parts = [
        priced(f"{item.quantity} × {item.name}" if (item.quantity or 1) > 1 else item.name, item.price)
        for item in order.items
    ]
    parts += [f"total {order.total}"] if order.total else []
    parts += [f"order number {order.number}"] if order.number else []
    return ", ".join(parts)


def form_name(form: events.Form) -> str:
    return "a form" if form.purpose == "other" else f"a {form.purpose} form"


def _attend(step: Step, event: events.ActiveTime | events.Media | events.Scroll) -> bool:
    was_read = step.was_read
    if isinstance(event, events.ActiveTime):
        step.active_ms += round(event.ms)
    elif isinstance(event, events.Scroll):
        step.quarter = max(step.quarter, event.quarter)
    else:
        step.watched_ms += round(event.watched_ms or 0)
        if event.action == "play":
            _note(step, "Played video or audio")
            return True
    return step.was_read != was_read


def _note(step: Step, note: str) -> None:
    if note not in step.notes and len(step.notes) < MOST_NOTES:
        step.notes.append(note)


def _deed(step: Step, deed: Outcome, note: str) -> None:
    """Its note comes first, and so outlasts any number of choices."""
    step.deeds = list(dict.fromkeys([*step.deeds, deed]))
    step.notes = list(dict.fromkeys([note, *step.notes]))[:MOST_NOTES]
