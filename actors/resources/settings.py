"""A collection's agent settings."""

from actors.access.rights import Grant, Need
from actors.agents.caller import Caller
from actors.agents.settings import AgentSettings
from actors.agents.settings_changes import loosens, patched
from actors.faults import forbidden
from actors.part import Exported, Part


class SettingsPart(Part):
    exported = (Exported("settings", file="collection"),)

    async def read(self, caller: Caller) -> AgentSettings:
        collection = self.hub.collection(self._permit(caller, "look").collection_id)
        return await collection.ask(collection.current_settings)

    async def change(self, caller: Caller, patch: object) -> AgentSettings:
        grant = self._permit(caller, "manage")
        collection = self.hub.collection(grant.collection_id)

        # One message, so that nothing changes between the check and the change.
        def checked() -> AgentSettings:
            looser = loosens(collection.settings, patched(collection.settings, patch))
            if looser and not grant.may("decide"):
                raise forbidden(
                    f"{', '.join(looser)}: a browser is its person's. Others can only tighten its settings."
                )
            by = collection.browsers.get(grant.browser_id) if grant.browser_id else None
            return collection.change_settings(patch, by)

        settings = await collection.ask(checked)
        await self.hub.commit(collection.id)
        return settings

    async def tighten_to_defaults(self, collection_id: str) -> None:
        collection, defaults = self.hub.collection(collection_id), AgentSettings()

        def tighten() -> None:
            looser = loosens(defaults, collection.settings)
            collection.change_settings(
                {name: defaults.model_dump()[name] for name in looser if name != "browserId"}
            )

        await collection.ask(tighten)
        await self.hub.commit(collection_id)

    def _permit(self, caller: Caller, need: Need) -> Grant:
        is_agent = (
            caller.key.kind == "extension" and self.hub.permits.pairing(caller.secret).extension == "agent"
        )
        return self.hub.permit(caller, need, extensions=is_agent)
