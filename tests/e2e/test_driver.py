"""The tests' own hand: every browser test trusts it to press what it was told to."""

SHIFTING = """<button id=other hidden onclick="document.title += ' other'" style="height: 80px">Other</button>
    <div><button id=wanted onclick="document.title += ' wanted'">Wanted</button></div>
    <script>
      const look = document.elementFromPoint.bind(document);
      document.elementFromPoint = (x, y) => (queueMicrotask(() => (other.hidden = false)), look(x, y));
    </script>"""


async def test_a_press_follows_a_control_that_moves_after_it_was_found(rig):
    page = await rig.cdp.open(rig.site.page(SHIFTING, title="Pressed:"))
    await page.press("#wanted")
    assert await page.eval("document.title") == "Pressed: wanted"
