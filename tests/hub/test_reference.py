from typing import get_args

from actors.agents.answers import ErrorCode
from actors.agents.settings import AgentSettings
from hub.environment import Environment
from hub.reference.errors import TOOL_ERRORS
from hub.reference.sections import commands, document, routes
from tests.hub.running import ROOT


def test_the_reference_is_current():
    assert (ROOT / "docs" / "reference.md").read_text() == document(), "run scripts/generate"


def test_everything_is_documented():
    texts = dict(routes())
    for name, command in commands():
        texts[name] = command.help
        texts |= {f"{name} {p.name}": p.help for p in command.params if p.param_type_name == "option"}
    for model in (AgentSettings, Environment):
        texts |= {name: field.description for name, field in model.model_fields.items()}
    texts |= {code: TOOL_ERRORS.get(code) for code in get_args(ErrorCode)}
    assert {"POST /v1/actions/call", "pillion keys create", "pillion up headless", "enabled"} < set(texts)
    assert [name for name, text in texts.items() if not text] == []
