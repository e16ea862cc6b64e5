"""The guard's three rules, as what the person would be told. Pure."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from actors.agents.arguments import PressKey
from actors.agents.call import Action
from actors.agents.caller import InChat
from actors.outflow.incoming import FILE, MEMORY
from actors.outflow.outgoing import Outgoing
from actors.outflow.passage import PRIVATE, Passage
from actors.outflow.written import spelt_on, wrote_address, wrote_text
from actors.wire import Concern

if TYPE_CHECKING:
    from actors.outflow.recollection import Find

UNCHECKED = "a text too long to check"
_MOST_NAMED = 3


def not_written(chat: InChat, passage: Passage, action: Action, outgoing: Outgoing) -> Outgoing:
    """The part that is the model's own."""
    address, typed = outgoing.address, outgoing.typed
    if isinstance(action.arguments, PressKey) and typed:
        spelt = spelt_on(chat.written, passage.spelt, typed)
        passage.spelt = passage.spelt if spelt is None else spelt
        return outgoing if spelt is None else Outgoing()
    return Outgoing(
        None if not address or wrote_address(chat.written, address) else address,
        "" if wrote_text(chat.written, typed) else typed,
    )


def about_unwritten(chat: InChat, passage: Passage, outgoing: Outgoing) -> Iterator[Concern]:
    sources = sorted(chat.read)
    named = ", ".join(sources[:_MOST_NAMED]) + (" and more" if sources[_MOST_NAMED:] else "")
    reason = (
        f"you did not write this {'address' if outgoing.address else 'text'}, and the assistant has read "
        f"outside text ({named}), which may have put it up to this"
    )
    for source in sources:
        yield Concern(kind="unwritten", source=source, reason=reason, cleared=passage.cleared(source))


def about_find(passage: Passage, find: "Find") -> Concern:
    source = find.source
    where = f"{'in' if source in (MEMORY, FILE) else 'on'} {source}"
    hidden = f", hidden as {find.encoding}" if find.encoding else ""
    reason = f"it holds something that the agent read {where}{hidden}"
    if source == UNCHECKED:
        reason = "it is too long to check for what the agent has read on other sites"
    cleared = [source, *passage.cleared(source)]
    return Concern(kind="read", source=source, reason=reason, quote=find.quote, cleared=cleared)


def about_private(passage: Passage) -> Iterator[Concern]:
    if passage.public_site and not passage.may_go_private:
        reason = (
            f"this address is on your own machine or network, and the task has read a public page "
            f"({passage.public_site}), which may have sent it there"
        )
        yield Concern(kind="private", source=PRIVATE, reason=reason, cleared=[])
