"""The arguments of the tools that move a file or a request's body."""

import json
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from actors.agents.arguments.bases import Address, WriteArguments, at_most_one
from actors.agents.arguments.targets import Target
from actors.agents.hosts import web_address
from actors.agents.leniency import Lenient

LONGEST_BASE64 = 8 * 2**20


def _download(value: str) -> str:
    """A file that a page made itself has that page's origin after `blob:`."""
    return f"blob:{web_address(value[5:])}" if value.startswith("blob:") else web_address(value)


def _upper(value: Any) -> Any:
    return value.strip().upper() if isinstance(value, str) else value


class UploadFile(Lenient):
    keeps_empty = frozenset({"base64"})

    file_id: str | None = None
    name: str | None = None
    mime_type: str | None = None
    base64: str | None = Field(None, max_length=LONGEST_BASE64)

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        at_most_one(self.base64 is None, fileId=self.file_id, base64=self.base64 or None)
        if self.file_id is None and self.name is None:
            raise ValueError("name: is required with base64")
        return self


class Upload(WriteArguments, Target):
    needs_target = True

    files: list[UploadFile] = Field(min_length=1, max_length=20)


class Import(WriteArguments, Target):
    url: Annotated[str, AfterValidator(_download)] | None = None
    save: bool | None = None

    @model_validator(mode="after")
    def _has_at_most_one_source(self) -> Self:
        at_most_one(False, url=self.url, elementRef=self.element_ref, locator=self.locator)
        return self


class Fetch(WriteArguments):
    url: Address
    method: Annotated[Literal["GET", "POST", "PUT", "PATCH", "DELETE"], BeforeValidator(_upper)] | None = None
    body: str | None = Field(None, max_length=200_000)

    @model_validator(mode="before")
    @classmethod
    def _body_as_text(cls, given: Any) -> Any:
        if isinstance(given, dict) and isinstance(body := given.get("body"), dict | list):
            filler = not body and str(given.get("method") or "GET").upper() == "GET"
            return given | {"body": None if filler else json.dumps(body, ensure_ascii=False)}
        return given

    @model_validator(mode="after")
    def _has_no_body_to_get(self) -> Self:
        if self.body and self.method in (None, "GET"):
            raise ValueError("body: needs a method such as POST")
        return self
