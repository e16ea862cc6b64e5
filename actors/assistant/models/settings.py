"""Each member's choice of model: their own from the console, or else the operator's from the environment."""

import base64
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

import structlog
import trio
from pydantic import ValidationError

from actors.access.rights import manages
from actors.agents.caller import Caller
from actors.assistant.models.choice import BadChoice, Choice, chosen, model_name
from actors.assistant.models.client import connected
from actors.assistant.models.faults import ModelFault, unreachable
from actors.assistant.views import ChatFault, Dialect, ModelChange, ModelList, ModelSettings
from actors.faults import RequestFault, describe, forbidden, invalid
from storage.chats import ChatTables, ModelRow

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

    from actors.hub import Hub

LISTING_SECONDS = 15
MOST_LISTED = 500

HOW_TO_SET = (
    "No model is set. Choose one in the console, under Assistant, or start the hub with PILLION_MODEL, "
    "PILLION_MODEL_URL (Ollama, llama.cpp, vLLM or any OpenAI-compatible server) and PILLION_MODEL_KEY."
)


class ModelChoices:
    def __init__(self, hub: "Hub") -> None:
        self.operators: Choice | None = None
        self._help = HOW_TO_SET
        self._hub = hub
        self._changing = trio.Lock()

    def take_operators(self, read: Callable[[], Choice | None]) -> None:
        """A faulty variable leaves the rest of the hub working, and the panel says what is wrong."""
        try:
            self.operators = read()
        except ValueError as error:
            self._help = f"No model is set: {error} Mend that, or choose a model in the console."
            structlog.get_logger().warning("no_model", reason=str(error))

    async def read(self, caller: Caller) -> ModelSettings:
        own = await self._own(caller)
        if (choice := own or self.operators) is None:
            return ModelSettings(configured=False, help=self._help)
        return ModelSettings(
            configured=True,
            model=choice.model,
            url=choice.url,
            provider=choice.provider,
            has_key=self._with_operators_key(choice).key is not None,
            source="console" if own else "environment",
        )

    async def choice(self, caller: Caller, model: str | None = None) -> Choice:
        if (choice := await self._own(caller) or self.operators) is None:
            raise RequestFault(409, "NO_MODEL", self._help)
        try:
            return self._with_operators_key(replace(choice, model=model_name(model)) if model else choice)
        except BadChoice as bad:
            raise invalid(str(bad)) from None

    async def listed(self, caller: Caller) -> ModelList:
        if not (await self.read(caller)).configured:
            return ModelList(models=[], problem=ChatFault(code="NO_MODEL", message=self._help))
        choice = await self.choice(caller)
        try:
            with trio.move_on_after(LISTING_SECONDS):
                async with connected(choice) as client:
                    names = [name[:200] for name in (await client.models())[:MOST_LISTED]]
                return ModelList(models=list(dict.fromkeys([choice.model, *names])))
            raise unreachable(choice)
        except ModelFault as fault:
            return ModelList(models=[choice.model], problem=ChatFault(code=fault.code, message=fault.message))

    async def change(self, caller: Caller, body: dict[str, object]) -> ModelSettings:
        """An agent's key may not: whoever sets the address gets all that the assistant reads."""
        self._hub.permit(caller, "read")
        try:
            change = ModelChange.model_validate(body)
        except ValidationError as error:
            raise invalid(describe(error)) from None
        tables, member_id = self._tables(caller)
        async with self._changing:
            new = self._changed(caller, await self._own(caller) or self._keyless_operators(), change)
            # Deleted first, so that the file is rewritten without the old key.
            await tables.delete_model(member_id)
            if new:
                sealed = new.key and self._cipher(new.url).encrypt(new.key.encode()).decode()
                tables.note(ModelRow(member_id, new.model, new.url, new.provider, sealed))
                await tables.commit()
        self._hub.assistant.changed(self._hub.permit(caller, "reach").collection_id)
        return await self.read(caller)

    def _changed(self, caller: Caller, old: Choice | None, change: ModelChange) -> Choice | None:
        given = change.model_dump(exclude_unset=True)
        if "model" in given and not (change.model or "").strip():
            return None
        before = {"model": old.model, "url": old.url, "provider": old.provider} if old else {"model": ""}
        fields: dict[str, Any] = {"url": None, "provider": None, "key": None} | before | given
        try:
            new = chosen(**fields)
        except BadChoice as bad:
            raise invalid(str(bad)) from None
        moved = old is None or new.url != old.url
        leads = manages(self._hub.directory.members[caller.key.member_id or ""].role)
        is_operators = self.operators and new.url == self.operators.url
        if moved and not (leads or is_operators) and (new.is_local or not new.url.startswith("https:")):
            raise forbidden(
                "url: only an admin or an owner may name a server that is not public, or not https."
            )
        if moved or old is None:
            return replace(new, provider=change.provider)
        return new if "key" in given else replace(new, key=old.key)

    def _keyless_operators(self) -> Choice | None:
        return self.operators and replace(self.operators, key=None)

    def _with_operators_key(self, choice: Choice) -> Choice:
        shares = self.operators is not None and self.operators.url == choice.url
        return (
            replace(choice, key=self.operators.key)
            if self.operators and shares and not choice.key
            else choice
        )

    async def _own(self, caller: Caller) -> Choice | None:
        tables, member_id = self._tables(caller)
        if (row := await tables.model(member_id)) is None:
            return None
        return Choice(row.model, row.url, cast(Dialect | None, row.provider), self._opened(row))

    def _opened(self, row: ModelRow) -> str | None:
        """None also where the file has come to another hub, whose secret does not open it."""
        if row.sealed_key is None:
            return None
        from cryptography.fernet import InvalidToken

        try:
            return self._cipher(row.url).decrypt(row.sealed_key).decode()
        except InvalidToken:
            return None

    def _cipher(self, url: str) -> "Fernet":
        from cryptography.fernet import Fernet

        return Fernet(base64.urlsafe_b64encode(bytes.fromhex(self._hub.seals.derived("model key", url))))

    def _tables(self, caller: Caller) -> tuple[ChatTables, str]:
        collection_id, member_id = self._hub.assistant.admitted(caller)
        return ChatTables(self._hub.store, collection_id), member_id
