"""What an operator sets by environment variable. Each field's docstring is its entry in the reference."""

from typing import Annotated, Literal

from pydantic import Field, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from actors.agents.limits import Limits
from actors.memory.recall.model import DEFAULT_MODEL


class Environment(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="PILLION_", env_ignore_empty=True, use_attribute_docstrings=True
    )

    allowed_hosts: Annotated[list[str], NoDecode] = Field(default_factory=list)
    """Names by which the hub may be reached, with commas between, besides loopback and its own address."""
    log_level: Literal["debug", "info", "warning", "error"] = "warning"
    """`debug`, `info`, `warning` or `error`. No level logs arguments, keys or a page's text."""
    max_concurrent_calls: int = Field(Limits.max_concurrent_calls, ge=1)
    """Calls that may wait on a collection's browser at once."""
    calls_per_second: int = Field(Limits.calls_per_second, ge=1)
    """Calls to a collection's browser in any second."""
    calls_per_minute: int = Field(Limits.calls_per_minute, ge=1)
    """Calls to a collection's browser in any minute."""
    embedding_model: str = DEFAULT_MODEL
    """What memory finds meaning with: a name on Hugging Face, a folder, or `none`."""

    @field_validator("allowed_hosts", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @property
    def limits(self) -> Limits:
        return Limits(self.max_concurrent_calls, self.calls_per_second, self.calls_per_minute)
