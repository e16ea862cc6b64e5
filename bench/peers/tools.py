"""Each tool's words for the same few steps, and how a ref is found in what it answers."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

import trio
from mcp import Client


class Tool(ABC):
    name: str
    ref_pattern: str
    """Finds the ref in a line of a look."""

    @abstractmethod
    async def open(self, url: str) -> str: ...

    @abstractmethod
    async def look(self, for_text: bool = False) -> str:
        """`for_text` asks for the page's text too, where the usual look leaves that out."""

    @abstractmethod
    async def click(self, ref: str) -> str: ...

    @abstractmethod
    async def fill(self, ref: str, value: str) -> str: ...

    @abstractmethod
    async def select(self, ref: str, label: str) -> str: ...

    def find(self, answer: str, role: str, name: str, nth: int) -> str | None:
        lines = [line for line in re.split(r"\n|\\n", answer) if re.search(rf'\b{role} \\?"?{name}', line)]
        refs = [found[1] for line in lines if (found := re.search(self.ref_pattern, line))]
        return refs[nth] if nth < len(refs) else None


class OverMcp(Tool):
    def __init__(self, client: Client, name: str) -> None:
        self.client, self.name = client, name

    async def call(self, tool: str, /, **arguments: Any) -> str:
        result = await self.client.call_tool(tool, arguments)
        text = "\n".join(block.text for block in result.content if block.type == "text")
        if result.is_error:
            raise RuntimeError(f"{self.name} failed in {tool}: {text[:500]}")
        return text

    async def tool_list(self, prefix: str = "") -> str:
        tools, cursor = [], None
        while True:
            page = await self.client.list_tools(cursor=cursor)
            tools += [
                {"name": tool.name, "description": tool.description, "inputSchema": tool.input_schema}
                for tool in page.tools
                if tool.name.startswith(prefix)
            ]
            if not (cursor := page.next_cursor):
                return json.dumps(tools, separators=(",", ":"), ensure_ascii=False)


class Pillion(OverMcp):
    ref_pattern = r"\[(\d+)\]"

    async def open(self, url: str) -> str:
        return await self.call("browser_navigate", url=url)

    async def look(self, for_text: bool = False) -> str:
        return await self.call("browser_observe_page")

    async def click(self, ref: str) -> str:
        return await self.call("browser_click", elementRef=int(ref))

    async def fill(self, ref: str, value: str) -> str:
        return await self.call("browser_fill", elementRef=int(ref), value=value)

    async def select(self, ref: str, label: str) -> str:
        return await self.call("browser_select_option", elementRef=int(ref), option=label)


class Playwright(OverMcp):
    ref_pattern = r"\[ref=(\w+)\]"

    async def open(self, url: str) -> str:
        return await self.call("browser_navigate", url=url)

    async def look(self, for_text: bool = False) -> str:
        return await self.call("browser_snapshot")

    async def click(self, ref: str) -> str:
        return await self.call("browser_click", target=ref)

    async def fill(self, ref: str, value: str) -> str:
        return await self.call("browser_type", target=ref, text=value)

    async def select(self, ref: str, label: str) -> str:
        return await self.call("browser_select_option", target=ref, values=[label])


class DevTools(OverMcp):
    ref_pattern = r"uid=(\w+)"

    async def open(self, url: str) -> str:
        return await self.call("navigate_page", pageId=1, url=url)

    async def look(self, for_text: bool = False) -> str:
        return await self.call("take_snapshot", pageId=1)

    async def click(self, ref: str) -> str:
        return await self.call("click", pageId=1, uid=ref)

    async def fill(self, ref: str, value: str) -> str:
        return await self.call("fill", pageId=1, uid=ref, value=value)

    async def select(self, ref: str, label: str) -> str:
        return await self.fill(ref, label)


class AgentBrowser(OverMcp):
    ref_pattern = r"ref=(e\d+)"

    async def open(self, url: str) -> str:
        return await self.call("agent_browser_open", url=url)

    async def look(self, for_text: bool = False) -> str:
        return await self.call("agent_browser_snapshot", interactive=not for_text)

    async def click(self, ref: str) -> str:
        return await self.call("agent_browser_click", selector=f"@{ref}")

    async def fill(self, ref: str, value: str) -> str:
        return await self.call("agent_browser_fill", selector=f"@{ref}", text=value)

    async def select(self, ref: str, label: str) -> str:
        return await self.call("agent_browser_select", selector=f"@{ref}", values=[label])


class AgentBrowserCommand(Tool):
    name = "agent-browser, command line"
    ref_pattern = AgentBrowser.ref_pattern

    def __init__(self, program: str, env: Mapping[str, str]) -> None:
        self.program, self.env = program, env

    async def run(self, *arguments: str) -> str:
        done = await trio.run_process([self.program, *arguments], env=self.env, capture_stdout=True)
        return done.stdout.decode()

    async def open(self, url: str) -> str:
        return await self.run("open", url)

    async def look(self, for_text: bool = False) -> str:
        return await self.run("snapshot", *([] if for_text else ["--interactive"]))

    async def click(self, ref: str) -> str:
        return await self.run("click", f"@{ref}")

    async def fill(self, ref: str, value: str) -> str:
        return await self.run("fill", f"@{ref}", value)

    async def select(self, ref: str, label: str) -> str:
        return await self.run("select", f"@{ref}", label)
