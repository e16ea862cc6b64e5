"""Posts visits and mail to the hub in batches, and adds up its answers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from actors.memory.mail import Unreadable, item_of
from hub.cli.imports.history_files import History
from hub.cli.imports.mailboxes import Mail
from hub.cli.imports.progress import Waiter, size_of

Placed = tuple[str, dict[str, Any]]

MOST_WITH_MEANING = 5000
MOST_BYTES = 7 * 2**20
_USUAL_VISITS = 1000
_USUAL_BYTES = 2**20
_MAILS = 200
# No journey goes on across a pause this long, in microseconds.
_PAUSE = 30 * 60 * 1_000_000


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    note: str | None = None

    def add(self, answer: dict[str, Any], batch: list[Placed]) -> None:
        self.counts.update({name: count for name, count in answer.items() if isinstance(count, int)})
        self.faults += [f"{batch[entry['index']][0]}: {entry['reason']}" for entry in answer["rejected"]]
        self.note = answer.get("note") or self.note


def post_history(waiter: Waiter, history: History) -> Tally:
    tally = Tally(faults=list(history.faults))
    bar = waiter.bars.add_task("Importing visits", total=len(history.visits))
    later = len(history.visits) > MOST_WITH_MEANING
    for batch in _batches(history.visits):
        body = {"visits": [visit for _, visit in batch], "meaningLater": later}
        tally.add(waiter.ask("POST", "/v1/memory/import", body), batch)
        waiter.bars.advance(bar, len(batch))
    return tally


def _batches(visits: list[Placed]) -> Iterator[list[Placed]]:
    batch: list[Placed] = []
    size = 0
    for placed in visits:
        size += (own := size_of(placed[1]))
        enough = len(batch) >= _USUAL_VISITS or size > _USUAL_BYTES
        if batch and (size > MOST_BYTES or (enough and placed[1]["time"] - batch[-1][1]["time"] >= _PAUSE)):
            yield batch
            batch, size = [], own
        batch.append(placed)
    if batch:
        yield batch


def post_mail(waiter: Waiter, mails: Iterable[Mail], namespace: str | None) -> Tally:
    tally = Tally()
    bar = waiter.bars.add_task("Importing mail", total=None)
    for batch in _mail_batches(_items(mails, tally)):
        items = [item | ({"namespace": namespace} if namespace else {}) for _, item in batch]
        tally.add(waiter.ask("POST", "/v1/memory/items", {"items": items}), batch)
        waiter.bars.update(bar, description=f"Importing mail: {tally.counts.total():,}")
    waiter.bars.remove_task(bar)
    return tally


def _items(mails: Iterable[Mail], tally: Tally) -> Iterator[Placed]:
    for mail in mails:
        try:
            if item := item_of(mail.raw, mail.folder, mail.arrived):
                yield mail.place, item
        except Unreadable as error:
            tally.faults.append(f"{mail.place}: {error}")


def _mail_batches(items: Iterable[Placed]) -> Iterator[list[Placed]]:
    batch: list[Placed] = []
    size = 0
    for placed in items:
        batch.append(placed)
        size += size_of(placed[1])
        if len(batch) >= _MAILS or size > _USUAL_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
