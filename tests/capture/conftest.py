"""One real hub and one real Chromium, capturing at `reading`, serve the tests of a file."""

import pytest
import trio

from actors.memory.settings import CaptureSettings
from bench.rig.site import serve_site
from bench.rig.up import running
from tests.capture.person import at_the_browser, capturing


@pytest.fixture(scope="session")
def capturing_up(tmp_path_factory):
    with running(capturing(tmp_path_factory.mktemp("capture") / "data", "reading")) as started:
        yield started


@pytest.fixture
def site():
    with serve_site() as served:
        yield served


@pytest.fixture
async def person(capturing_up, site):
    async with at_the_browser(capturing_up, site) as browsing:
        try:
            yield browsing
        finally:
            with trio.CancelScope(shield=True):
                rules = (await browsing.rig.admin("GET", f"{browsing.path}/capture"))["siteRules"]
                defaults = CaptureSettings(level="reading").model_dump()
                await browsing.set(**defaults | {"siteRules": dict.fromkeys(rules)})
