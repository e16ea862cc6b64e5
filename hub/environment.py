"""What an operator sets by environment variable. Each field's docstring is its entry in the reference."""

import re
from typing import Annotated, Literal

from pydantic import Field, field_validator
from pydantic_core import PydanticCustomError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from actors.agents.limits import Limits
from actors.assistant.models.choice import BadChoice, Choice, chosen
from actors.memory.recall.model import DEFAULT_MODEL


class Environment(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="PILLION_", env_ignore_empty=True, use_attribute_docstrings=True
    )

    allowed_hosts: Annotated[list[str], NoDecode] = Field(default_factory=list)
    """Names by which the hub may be reached, with commas between, besides loopback and its own address."""
    public_url: str | None = None
    """Where members reach a shared hub, such as `https://hub.example`. Sign-in links lead there."""
    log_level: Literal["debug", "info", "warning", "error"] = "warning"
    """`debug`, `info`, `warning` or `error`. No level logs arguments, keys or a page's text."""
    log_format: Literal["logfmt", "json"] = "logfmt"
    """`logfmt` or `json`: a line for each event, on standard error."""
    max_concurrent_calls: int = Field(Limits.max_concurrent_calls, ge=1)
    """Calls that may wait on a collection's browser at once."""
    calls_per_second: int = Field(Limits.calls_per_second, ge=1)
    """Calls to a collection's browser in any second."""
    calls_per_minute: int = Field(Limits.calls_per_minute, ge=1)
    """Calls to a collection's browser in any minute."""
    embedding_model: str = DEFAULT_MODEL
    """What memory finds meaning with: a name on Hugging Face, a folder, or `none`."""
    model: str | None = None
    """The assistant's model, for members who have set none in the console."""
    model_url: str | None = None
    """Its server, with or without `/v1`. For a `claude` model, Anthropic's by default."""
    model_key: str | None = Field(None, repr=False)
    """Its key, where it needs one. It is sent to that server alone."""
    model_provider: str | None = None
    """`anthropic` or `openai`: the API that the server speaks. By default the hub finds it out."""
    sites_without: Annotated[list[Literal["brief", "fixes", "capture", "api", "procedures"]], NoDecode] = (
        Field(default_factory=list)
    )
    """Layers of site memory to switch off: `brief`, `fixes`, `capture`, `api`, `procedures`."""

    @field_validator("allowed_hosts", "sites_without", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("public_url")
    @classmethod
    def _origin(cls, value: str | None) -> str | None:
        if value is None:
            return None
        if not (
            match := re.fullmatch(r"(https?://(?:[\w.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?)/?", value.lower())
        ):
            raise PydanticCustomError(
                "origin", "should be an address with no path, such as https://hub.example"
            )
        # Browsers leave out a default port.
        return match[1].removesuffix(":443" if match[1].startswith("https") else ":80")

    def model_choice(self) -> Choice | None:
        """Raises `ValueError`, which names the variable."""
        try:
            return (
                chosen(self.model, self.model_url, self.model_provider, self.model_key)
                if self.model
                else None
            )
        except BadChoice as bad:
            name = "PILLION_MODEL" if bad.setting == "model" else f"PILLION_MODEL_{bad.setting.upper()}"
            raise ValueError(f"{name} {bad.reason}.") from None

    @property
    def limits(self) -> Limits:
        return Limits(self.max_concurrent_calls, self.calls_per_second, self.calls_per_minute)
