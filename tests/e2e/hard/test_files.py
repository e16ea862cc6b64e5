"""Files go into pages and come out of them, and never by the person's disk."""

import base64
import json

import pytest

from bench.rig.site import Response, redirect
from tests.e2e.hard.pages import GO, cases, frame, verdict
from tests.e2e.rig import code

BYTES = bytes(range(256)) * 40
FILE = {"name": "résumé 1.bin", "mimeType": "application/pdf", "base64": base64.b64encode(BYTES).decode()}
SEND = """<script>const send = files => [...files].forEach(file =>
  fetch(`/file?name=${file.name}&type=${file.type}`, {method: 'POST', body: file}))</script>"""
TAKERS = {
    "input": "<input type=file aria-label=Attach onchange='send(files)'>",
    "label": "<label>Attach <input type=file hidden onchange='send(files)'></label>",
    "button": """<button onclick='it.click()'>Attach</button>
        <input id=it type=file hidden onchange='send(files)'>""",
    "detached": """<button onclick='Object.assign(document.createElement(`input`),
        {type: `file`, onchange() { send(this.files) }}).click()'>Attach</button>""",
    "late picker": """<button onclick='setTimeout(() => it.showPicker(), 500)'>Attach</button>
        <input id=it type=file hidden onchange='send(files); value = ``'>""",
    "drop zone": """<div role=group aria-label=Attach ondragover='event.preventDefault()'
        ondrop='event.preventDefault(); send(event.dataTransfer.files)'>Drop here</div>""",
}


@cases("taker", TAKERS)
@pytest.mark.parametrize("host", [None, "other.example"])
@pytest.mark.sampled
async def test_an_upload_arrives(agent, site, taker, host):
    await agent.visit(frame(site, SEND + taker, host) if host else SEND + taker)
    await agent.ok("upload", locator={"name": "Attach"}, files=[FILE])
    (got,) = site.got("/file")
    assert (got.query, got.body) == ({"name": FILE["name"], "type": "application/pdf"}, BYTES)


async def test_an_upload_that_cannot_arrive_says_so(agent, site):
    await agent.visit(f"{SEND}{TAKERS['input']}<button>Go</button>")
    two = await agent.call("upload", locator={"name": "Attach"}, files=[FILE, FILE])
    assert verdict(two) == ("INVALID_ARGUMENT", "not_run")
    assert verdict(await agent.call("upload", locator=GO, files=[FILE])) == ("VERIFICATION_FAILED", "failed")
    unknown = await agent.call("upload", locator={"name": "Attach"}, files=[{"fileId": "f_none"}])
    assert verdict(unknown) == ("INVALID_ARGUMENT", "not_run")
    assert not site.got("/file")


async def fetched(agent, data):
    reply = await agent.rig.http.get(
        f"/v1/files/{data['fileId']}", headers={"Authorization": f"Bearer {agent.key}"}
    )
    assert len(reply.content) == data["size"]
    return reply.content


def serve_report(site):
    def report(request):
        if request.cookie("who") != "ada":
            return Response("Who are you?", 403)
        headers = (
            {} if "inline" in request.query else {"Content-Disposition": "attachment; filename=report.pdf"}
        )
        return Response(BYTES, content_type="application/pdf", headers=headers)

    site.route("/report.pdf", report)
    site.route("/latest", redirect("/report.pdf"))
    return "<script>document.cookie = 'who=ada; SameSite=Strict'</script>"


BLOB = """window.URL.createObjectURL(new Blob([Uint8Array.from({length: 10240}, (_, n) => n)],
    {type: `application/pdf`}))"""
SAVE = """Object.assign(document.createElement(`a`), {href, download: `report.pdf`}).click();
    window.URL.revokeObjectURL(href)"""
SOURCES = {
    "attachment": "<a role=button href=/report.pdf>Go</a>",
    "redirect": "<a role=button href=/latest>Go</a>",
    "download attribute": "<a role=button href=/report.pdf?inline=1 download>Go</a>",
    "inline pdf": "<a role=button href=/report.pdf?inline=1>Go</a>",
    "pdf in a new tab": "<a role=button href=/report.pdf?inline=1 target=_blank>Go</a>",
    "script": "<button onclick='location = `/report.pdf`'>Go</button>",
    "hidden frame": "<iframe id=it hidden></iframe><button onclick='it.src = `/report.pdf`'>Go</button>",
    "posted form": "<form method=post action=/report.pdf><button>Go</button></form>",
    "blob": f"<button onclick='const href = {BLOB}; {SAVE}'>Go</button>",
    "fetched blob": f"""<button onclick='fetch(`/report.pdf`).then(r => r.blob()).then(blob => {{
        const href = window.URL.createObjectURL(blob); {SAVE} }})'>Go</button>""",
    "data address": f"""<a role=button download=report.pdf
        href='data:application/pdf;base64,{FILE["base64"]}'>Go</a>""",
}


@cases("source", SOURCES)
@pytest.mark.sampled
async def test_a_download_is_reported_and_importable(agent, site, source):
    await agent.visit(serve_report(site) + source)
    download = (await agent.ok("click", locator=GO))["download"]
    assert download["name"] == "report.pdf"
    assert await fetched(agent, await agent.ok("import", url=download["url"])) == BYTES
    assert len(site.got("/report.pdf")) <= 1
    data = await agent.ok("import", locator=GO)
    assert (data["name"], await fetched(agent, data)) == ("report.pdf", BYTES)
    assert len((await agent.ok("tabs", action="list"))["tabs"]) == 1


async def test_a_file_is_imported_by_address_and_uploaded_by_id(agent, site):
    await agent.visit(serve_report(site) + SEND + TAKERS["input"])
    assert "download" in await agent.ok("navigate", url=site.url("/report.pdf?inline=1"))
    data = await agent.ok("import", url=site.url("/latest"))
    await agent.ok("upload", locator={"name": "Attach"}, files=[{"fileId": data["fileId"]}])
    (got,) = site.got("/file")
    assert (got.query, got.body) == ({"name": "report.pdf", "type": "application/pdf"}, BYTES)


async def test_an_import_that_gets_no_file_fails(agent, site):
    serve_report(site)
    await agent.visit("<button onclick='this.after(`Nothing to export`)'>Go</button>")
    refused = await agent.call("import", url=site.url("/report.pdf", "other.example"))
    assert (code(refused), "403" in refused["error"]["message"]) == ("NAVIGATION_FAILED", True)
    assert verdict(await agent.call("import", locator=GO, timeoutMs=2500)) == (
        "VERIFICATION_FAILED",
        "failed",
    )


async def test_an_import_waits_for_a_file_that_takes_a_while_to_make(agent):
    make = f"this.after(`Preparing`); setTimeout(() => {{ const href = {BLOB}; {SAVE} }}, 1500)"
    await agent.visit(f"<button onclick='{make}'>Go</button>")
    assert await fetched(agent, await agent.ok("import", locator=GO)) == BYTES


async def test_only_a_saved_import_reaches_the_downloads(agent, rig, site, tmp_path):
    await rig.cdp.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))
    await agent.visit(serve_report(site) + SOURCES["attachment"] + SOURCES["blob"])
    for nth in (0, 1):
        await agent.ok("click", locator={**GO, "nth": nth})
    await agent.ok("import", url=site.url("/report.pdf"), save=True)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [BYTES]


CARD = "4242 4242 4242 4242"


@cases(
    ("kind", "body"),
    {
        "html": ("text/html", f"<p>Kept<p>{CARD}<input type=hidden name=csrf value=hunter2x>"),
        "json": ("application/json", json.dumps({"note": "Kept", "card": CARD, "password": "hunter2x"})),
        "text": ("text/plain", f"Kept\ncard {CARD}\npassword: hunter2x\n"),
        "csv": ("text/csv", f"note,password,card\nKept,hunter2x,{CARD}\n"),
    },
)
async def test_imported_text_is_redacted(agent, site, kind, body):
    url = site.route("/export", Response(body, content_type=kind))
    text = (await fetched(agent, await agent.ok("import", url=url))).decode()
    assert "Kept" in text
    assert CARD not in text
    assert "hunter2x" not in text


async def test_a_page_is_imported_as_markdown(agent):
    await agent.visit(
        f"<h1>Notes</h1><p>{CARD}</p>{'<p>Many words here.' * 2000}<p>The end", title="My notes"
    )
    data = await agent.ok("import")
    text = (await fetched(agent, data)).decode()
    assert data["name"] == "My notes.md"
    assert ("# Notes" in text, "The end" in text, CARD in text) == (True, True, False)
