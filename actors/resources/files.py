"""Files on their way between a browser and an agent."""

from actors.agents.arguments import Import
from actors.agents.call import Action
from actors.agents.caller import Caller
from actors.faults import forbidden, not_found
from actors.part import Part
from actors.views import File, FileReceipt


class FilesPart(Part):
    async def file(self, caller: Caller, file_id: str) -> File:
        if self.hub.permit(caller, "reach").content and (file := self.hub.files.get(caller, file_id)):
            return file
        raise not_found("This file has expired, or is not this key's.")

    async def put_browser_file(self, token: str | None, action_id: str, file: File) -> FileReceipt:
        """From a running `browser_import`."""
        action = self._running(token, action_id)
        if not isinstance(action.arguments, Import):
            raise forbidden("Only a running browser_import can store a file.")
        return self.hub.files.put(action.call.caller, file)

    async def browser_file(self, token: str | None, action_id: str, file_id: str) -> File:
        """For a running `browser_upload`."""
        if file := self._running(token, action_id).files.get(file_id):
            return file
        raise not_found("This action has no such file.")

    def _running(self, token: str | None, action_id: str) -> Action:
        row = self.hub.permits.pairing(token)
        if row.extension != "agent":
            raise forbidden("Only the Agent extension moves files.")
        browser = self.hub.collection(row.collection_id).browsers.get(row.browser_id)
        if browser and (action := browser.running(action_id)):
            return action
        raise not_found("This browser is running no action with this id.")
