"""Lessons from evidence. Each function looks back from a task's latest move. No I/O."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from actors.agents.arguments import AskUser, Fill, PressKey
from actors.sites import graphql
from actors.sites.api_map import name_of, origin_of
from actors.sites.library import Text
from actors.sites.trail import Move, path_of, same_page
from actors.sites.values import OMITTED, Typed, holds
from storage.sites import Endpoint

MOST_CURES = 2
"""With more steps between an error and a success, nothing shows which one made the difference."""
LONGEST_RECIPE = 600

FIELD_TOOLS = ("fill", "select_option", "upload")
_VERBS = {"select_option": "select", "press_key": "press", "handle_dialog": "answer the dialog"}
WORDED = ("name", "label", "placeholder", "text", "testId", "css")
_NOT_DATA = re.compile(
    r"\b(config|flags?|features?|translations?|messages\.json|session|csrf|token|me|whoami)\b"
)
PASSWORD = re.compile(r"passw|contraseña|mot de passe|senha|wachtwoord|пароль|パスワード|密码|비밀번호", re.I)
_OBSTACLES = {
    "covered": "covered by",
    "hidden": "Open or hover over what holds it",
    "disabled": "The element is disabled",
}


class Finding(NamedTuple):
    text: Text
    worked: bool = True
    """Otherwise it was tried, and did not help."""


def findings(moves: Sequence[Move], typed: Typed) -> Iterator[Finding]:
    last = moves[-1]
    if isinstance(last.arguments, AskUser) and last.arguments.need == "login" and last.worked:
        gist = "It needed the person to sign in. If it asks again, call browser_ask_user with need login."
        yield Finding(Text("auth", "Signing in", gist))
    if not last.writes:
        return
    # Looks change nothing, and a page that was left has no bearing on this one.
    here = takewhile(
        lambda move: same_page(move.page, last.page) and move.tool != "navigate", reversed(moves)
    )
    acts = [move for move in here if move.writes][::-1]
    if acts:
        yield from filter(None, (_obstacle(acts, typed), _other_locator(acts, typed), _recipe(acts, typed)))


def fast_path(endpoint: Endpoint, page: str) -> Text | None:
    """For an endpoint whose response the page showed."""
    reads = endpoint.method == "GET" or (
        endpoint.document and all(op.kind == "query" for op in graphql.operations(endpoint.document))
    )
    own = origin_of(page) == endpoint.origin
    if not reads or _NOT_DATA.search(endpoint.path) or not (own or endpoint.method == "GET"):
        return None
    call = f"{'domain_fetch' if own else 'browser_navigate'} {endpoint.origin}{endpoint.path}"
    if endpoint.method == "GET":
        query = "?" + "&".join(f"{name}=" for name in endpoint.params) if endpoint.params else ""
        return Text("fast-path", name_of(endpoint), f"{call}{query} gives the page's data as JSON.")
    gist = f"{call} by POST gives the page's data. domain_open has the query."
    return Text("fast-path", name_of(endpoint), gist, body=endpoint.document)


def _same_target(a: Move, b: Move) -> bool:
    ref = getattr(a.arguments, "element_ref", None)
    same_ref = ref is not None and ref == getattr(b.arguments, "element_ref", None)
    return a.tool == b.tool and (same_ref or (a.locator is not None and _alike(a.locator, b.locator or {})))


def _alike(a: dict[str, Any], b: dict[str, Any]) -> bool:
    """One may be the agent's, and the other the page's own for the same element."""
    ours, theirs = (next((str(one[key]).casefold() for key in WORDED if key in one), "") for one in (a, b))
    # An agent may give the start of a name, but "OK" is not "Save book".
    starts = (re.search(rf"(?<![a-z]){re.escape(x)}", y) for x, y in ((ours, theirs), (theirs, ours)))
    return a == b or (bool(ours and theirs) and any(starts))


def obstacle_of(move: Move) -> str | None:
    reason = (move.error.details or {}).get("reason") if move.error else None
    return reason if reason in _OBSTACLES else None


def cures(acts: Sequence[Move]) -> tuple[Move, list[Move]] | None:
    """The latest move's earlier try, which something was in the way of, and what was done since."""
    since: list[Move] = []
    for move in reversed(acts[:-1]):
        if obstacle_of(move) and _same_target(move, acts[-1]):
            done = since[::-1]
            if obstacle_of(move) == "covered":
                # Filling in a form moves nothing out of the way, and the error may name what does.
                others = [one for one in done if one.tool not in FIELD_TOOLS]
                done = [one for one in others if _closes(one, move)][:1] or others or done
            return (move, done) if 0 < len(done) <= MOST_CURES else None
        if move.worked and move.locator and (move.tool, move.locator) == (acts[-1].tool, acts[-1].locator):
            return None
        if move.worked and move.tool != "scroll":
            since.append(move)
    return None


def _closes(move: Move, failed: Move) -> bool:
    assert failed.error
    ref = (failed.error.details or {}).get("closeRef")
    if ref is None or move.tool != "click":
        return False
    name = next((str(said) for key, said in (move.locator or {}).items() if key in WORDED), "")
    offered = failed.error.message.rpartition(f"[{ref}]")[2]
    return getattr(move.arguments, "element_ref", None) == ref or bool(name and holds(offered, name))


def _obstacle(acts: Sequence[Move], typed: Typed) -> Finding | None:
    if not (found := cures(acts)):
        return None
    (failed, since), last = found, acts[-1]
    assert failed.error
    if not last.worked and not (last.error and last.error.details == failed.error.details):
        return None
    reason = obstacle_of(failed) or ""
    cure = ", ".join(_step(move, typed) for move in since)
    if reason != "covered":
        title = f"{_control(last, typed)} is {reason}"
        return Finding(Text("fix", title, f"First {cure}.", trigger=_OBSTACLES[reason]), last.worked)
    cover = typed.label(str((failed.error.details or {}).get("cover", "")))[:40].strip()
    text = Text(
        "fix", f"Covered by {cover or 'something'}", f"First {cure}.", trigger=f"covered by {cover}".strip()
    )
    return Finding(text, last.worked)


def _other_locator(acts: Sequence[Move], typed: Typed) -> Finding | None:
    last = acts[-1]
    failed = acts[-2] if len(acts) > 1 else None
    if not failed or not failed.error or failed.error.code not in ("ELEMENT_NOT_FOUND", "ELEMENT_AMBIGUOUS"):
        return None
    if not last.worked or failed.tool != last.tool or not failed.locator or not last.locator:
        return None
    roles = {locator.get("role") for locator in (failed.locator, last.locator)} - {None}
    unrelated = getattr(failed.arguments, "value", None) != getattr(last.arguments, "value", None)
    if unrelated or (len(roles) > 1 and not _alike(failed.locator, last.locator)) or _is_data(last):
        return None
    wrong, right = _spelt(failed.locator, typed), _spelt(last.locator, typed)
    if wrong == right or _named(last.locator, typed) == OMITTED:
        return None
    problem = "matches nothing" if failed.error.code == "ELEMENT_NOT_FOUND" else "matches several"
    where = typed.path(path_of(last.page))
    return Finding(Text("fix", f"{wrong} {problem}", f"On {where}, use {right}.", trigger=failed.error.code))


def _submits(move: Move) -> bool:
    if isinstance(move.arguments, Fill):
        return bool(move.arguments.submit)
    if isinstance(move.arguments, PressKey):
        return move.arguments.key.lower().endswith("enter")
    is_plain_link = (move.locator or {}).get("role") in ("link", "option", "tab") and not move.sent
    only_ticks = move.ticks and not move.sent and (move.locator or {}).get("role") != "button"
    return move.tool in ("click", "handle_dialog") and not only_ticks and not is_plain_link


def _recipe(acts: Sequence[Move], typed: Typed) -> Finding | None:
    last = acts[-1]
    if not last.worked or not _submits(last):
        return None
    # Another form ends with its own request. This form's earlier try, which the site sent back, does not.
    own = takewhile(
        lambda move: not (_submits(move) and move.sent) or _same_target(move, last), reversed(acts)
    )
    done = [move for move in own if move.worked and move.tool not in ("scroll", "domain_fetch")][::-1]
    first = next((at for at, move in enumerate(done) if move.tool in FIELD_TOOLS), None)
    if first is None:
        return None
    spelt = [_step(move, typed) for move in done[first:]]
    steps = [*dict.fromkeys(step for step in spelt[:-1] if step != spelt[-1]), spelt[-1]]
    gist, where = ", ".join(steps), typed.path(path_of(last.page))
    if len(gist) > LONGEST_RECIPE:
        return None
    signs_in = len(steps) <= 4 and PASSWORD.search(gist)
    title = f"Form with {_control(done[first], typed)} on {where}"
    return Finding(Text("auth" if signs_in else "recipe", title, gist))


def _is_data(move: Move) -> bool:
    return bool(move.targets and move.targets[0].data)


def _named(locator: dict[str, Any], typed: Typed) -> str:
    said = next((locator[key] for key in WORDED if key in locator), None)
    return "" if said is None else typed.label(said) or OMITTED


def _control(move: Move, typed: Typed) -> str:
    locator = move.locator or {}
    role = locator.get("role", "") if move.tool not in FIELD_TOOLS else ""
    if not (name := OMITTED if _is_data(move) else _named(locator, typed)):
        return typed.label(locator.get("role", "")) or "a control"
    how = next((key for key in ("placeholder", "testId", "css") if key in locator), typed.label(role))
    in_row = locator.get("within", {}).get("role") in ("card", "row")
    return f"{how} '{name}'{' in its row' if in_row else ''}".strip()


def _step(move: Move, typed: Typed) -> str:
    verb = _VERBS.get(move.tool, move.tool)
    if isinstance(move.arguments, PressKey):
        return f"{verb} {move.arguments.key if len(move.arguments.key) > 1 else 'a key'}"
    if move.tool == "handle_dialog":
        return verb
    submits = isinstance(move.arguments, Fill) and move.arguments.submit
    return f"{verb} {_control(move, typed)}{' and submit' if submits else ''}"


def _spelt(locator: dict[str, Any], typed: Typed, *, holder: bool = False) -> str:
    """As the tools' descriptions write a locator. A row's name is a value."""
    parts = []
    for key, said in locator.items():
        if key == "within":
            parts.append(f"within:{_spelt(said, typed, holder=True)}")
        elif key == "nth":
            parts.append(f"nth:{said}")
        else:
            is_row = holder and key != "role" and locator.get("role") in (None, "card", "row", "listitem")
            parts.append(f"{key}:'{OMITTED if is_row else typed.label(said) or OMITTED}'")
    return "{" + ",".join(parts) + "}"
