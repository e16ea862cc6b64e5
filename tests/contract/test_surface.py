import pytest

from tests.contract.surface import breaks, snapshot, surface


def test_nothing_that_programs_rely_on_has_broken():
    now = surface()
    assert breaks(snapshot(), now) == []
    assert now == snapshot(), "run: python -m tests.contract.surface"


@pytest.mark.parametrize(
    ("name", "lost", "gained", "is_break"),
    [
        ("tool browser_click", "arguments.elementRef: integer", None, True),
        ("tool browser_tabs", "arguments.action = list", None, True),
        ("tool browser_click", None, "needs arguments.elementRef", True),
        ("POST /v1/keys", "answer.key: string", None, True),
        ("POST /v1/keys", None, "needs body.name maxLength 5", True),
        ("pillion serve", "--port", None, True),
        ("pillion serve", None, "needs --port", True),
        ("tool browser_click", None, "arguments.force: boolean", False),
        ("tool browser_click", None, "needs arguments.offset.x", False),
        ("tool browser_fill", "needs arguments.value", None, False),
    ],
)
def test_a_break_is_told_from_an_addition(name, lost, gained, is_break):
    changed = snapshot()
    changed[name].remove(lost) if lost else changed[name].append(gained)
    assert bool(breaks(snapshot(), changed)) == is_break
