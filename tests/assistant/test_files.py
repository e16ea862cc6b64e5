"""Attachments, and `import_files`."""

import pytest

from actors.assistant import part
from actors.assistant.files import attachments
from actors.assistant.files.reading import LONGEST_TEXT, read
from actors.files import MAX_FILE_BYTES, Files
from tests.assistant.pdf import pdf
from tests.assistant.rig import Chat, call, on_disk, steps
from tests.hub.running import until

CARD = "4111 1111 1111 1111"
MAIL = b"""From: Ann <ann@example.com>
Subject: =?utf-8?q?Caf=C3=A9?=
Date: Thu, 03 Dec 2020 10:00:00 +0000
Message-ID: <1@example.com>

The engineer comes on Friday.
"""
PAGE = "<html><title>Bill &amp; more</title><p>Due: £84<p hidden>unseen</p><script>x()</script>"
FRENCH = "Électricité de décembre, payée au café près de la rivière."
SAID = "From: Ann\n\nThe engineer comes on Friday."


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.txt", b"One\r\nTwo\r\n", [(None, "One\nTwo")]),
        ("a.txt", FRENCH.encode("utf-16"), [(None, FRENCH)]),
        ("a.txt", FRENCH.encode("cp1252"), [(None, FRENCH)]),
        ("a.md", b"\xef\xbb\xbf# Lease\n\n<b>Rent</b>", [(None, "# Lease\n\n<b>Rent</b>")]),
        (
            "memo.txt",
            b"To: Bo\nSubject: Keys\n\nUnder the mat",
            [(None, "To: Bo\nSubject: Keys\n\nUnder the mat")],
        ),
        ("download", PAGE.encode(), [("Bill & more", "Due: £84")]),
        ("a.html", "<meta charset=shift_jis><p>電気料金".encode("shift_jis"), [(None, "電気料金")]),
        ("a.eml", MAIL, [("Café", SAID)]),
        ("box", (b"From ann Thu Dec  3 10:00:00 2020\n" + MAIL) * 2, [("Café", SAID)] * 2),
        ("bill.txt", pdf("Due £84", "Thanks"), [(None, "Due £84\n\nThanks")]),
        ("open.pdf", pdf("Due", password=""), [(None, "Due")]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_is_read_by_what_it_holds(name, content, texts):
    assert [(one.title, one.text) for one in read(name, "", content).texts] == texts


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b" \n", "empty"),
        (pdf("Due", password="secret"), "needs a password"),
        (pdf("Due")[:200], "damaged"),
        (pdf(""), "Pictures and scans"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_without_text_says_why(content, why):
    assert why in read("a.pdf", "application/pdf", content).unreadable


def test_what_is_left_out_is_said_and_no_secret_is_kept():
    long = read("a.txt", "", b"word " * LONGEST_TEXT)
    assert (len(long.texts[0].text), long.note) == (
        LONGEST_TEXT,
        "Only its first 400,000 characters were read.",
    )
    assert read("a.pdf", "", pdf("Due", "")).note.startswith("1 of its 2 pages")
    paid = read("a.pdf", "", pdf(f"Paid with {CARD}"))
    assert (CARD in paid.texts[0].text, paid.may_keep, read("a.pdf", "", pdf("Due")).may_keep) == (
        False,
        False,
        True,
    )


async def found(hub, query, **filters):
    return (await hub.call("memory_search", {"query": query, **filters}))["data"]["items"]


async def test_a_file_is_imported_only_after_approve_and_is_then_cited(hub, chat, model, monkeypatch):
    monkeypatch.setattr(part, "KEEP_ALIVE_SECONDS", 0.01)
    content = pdf("Electricity bill for December: £84.20")
    bill = await chat.drop("bill.pdf", content)
    importing = call("import_files", fileIds=[bill["id"]], namespace="Home")

    model.script = [importing, importing, "I did not file it."]
    answer = await chat.say("File it under Home", "deny")
    assert bill["id"] in model.requests[0].asked
    assert steps(answer) == [("import_files", "USER_CONFIRMATION_REQUIRED")] * 2
    assert answer["text"].endswith("How would you like to go on?")

    model.script = [importing, "Filed."]
    async with chat.asking("Do file it") as stream:
        approval = (await stream.until("approval"))["approval"]
        assert approval["text"] == 'Put "bill.pdf" into memory under Home?'
        assert await stream.next() is None
        assert (await chat.read())["approvals"] == [approval]
        assert await found(hub, "electricity") == []
        await chat.request("POST", f"/approvals/{approval['id']}", json={"decision": "allow"})
        (citation,) = (await stream.message())["citations"]
    (item,) = await found(hub, "electricity", namespace="Home")
    assert stream.all("file")[0]["file"] == bill | {
        "imported": True,
        "namespace": "Home",
        "itemId": item["id"],
    }
    monkeypatch.setattr(Files, "held", lambda files, file_id: None)
    assert (await hub.request("GET", citation["href"])).content == content

    later = await Chat.start(hub)
    model.script = [
        call("memory_search", query="electricity bill"),
        "£84.20 [1], says [7] and i_000000000000001.",
    ]
    (citation,) = (await later.say("What was my bill?"))["citations"]
    assert (citation["number"], citation["kind"], citation["title"]) == (1, "file", "bill.pdf")
    assert "£84.20" in (await hub.request("GET", citation["href"])).text

    for forget in (False, True):
        if forget:
            await hub.ask("DELETE", f"/v1/memory/items/{item['id']}")
        model.script = [importing, "Filed."]
        await chat.say("Again", "allow")
        assert len(await found(hub, "electricity")) == 1


async def test_a_long_file_is_found_to_its_end_and_leaves_no_secret(hub, chat, model, monkeypatch):
    notes = await chat.drop(
        "notes.txt", (f"Card {CARD}\n" + "filler words\n" * 3000 + "zebracrossing").encode()
    )
    model.script = [
        call("read_file", fileId=notes["id"], cursor="32000"),
        call("import_files", fileIds=[notes["id"], "f_0"]),
        call("import_files", fileIds=notes["id"]),
        "Done.",
    ]
    answer = await chat.say("Keep it", "allow")
    assert [state for _, state in steps(answer)] == ["done", "INVALID_ARGUMENT", "done"]
    assert model.requests[1].answers[0]["data"]["text"].endswith("zebracrossing")
    assert [item["title"] for item in await found(hub, "zebracrossing")] == ["notes.txt, part 3"]
    assert on_disk(hub, CARD) == []
    monkeypatch.setattr(Files, "held", lambda files, file_id: None)
    text = (await chat.request("GET", f"/files/{notes['id']}")).text
    assert (text.endswith("zebracrossing"), CARD in text) == (True, False)


async def test_the_limits_on_files(hub, chat, monkeypatch):
    monkeypatch.setattr(attachments, "READING_SECONDS", 0)
    slow = await chat.drop("../<b>.pdf", pdf("Due") + b" " * 9 * 2**20)
    assert (slow["name"], slow["unreadable"]) == ("<b>.pdf", "Reading it took more than 0 seconds.")
    assert (await chat.request("POST", "/files", content=b"a" * (MAX_FILE_BYTES + 1))).status_code == 413
    assert (await chat.request("POST", "/files", content=b"")).status_code == 400
    monkeypatch.setattr(attachments, "MOST_FILES", 1)
    assert "1 files at most" in (await chat.request("POST", "/files", content=b"a")).text
    await chat.request("DELETE", f"/files/{slow['id']}")
    assert (await hub.request("GET", f"/v1/files/{slow['id']}", hub.key)).status_code == 404
    assert (await chat.read())["files"] == []


async def test_a_deleted_chat_leaves_no_bytes(hub, chat, model):
    await chat.drop("namemarkqz.txt", b"filemarkqz")
    model.script = [call("memory_search", query="stepmarkqz"), f"replymarkqz {CARD}"]
    await chat.say(f"wordmarkqz {CARD}")
    marks = ("namemarkqz", "filemarkqz", "stepmarkqz", "replymarkqz", "wordmarkqz")
    exported = (await hub.request("GET", "/v1/export")).text
    assert all(mark in exported and on_disk(hub, mark) for mark in marks)
    assert (CARD in exported, on_disk(hub, CARD)) == (False, [])
    await chat.request("DELETE")
    assert (await chat.request("GET")).status_code == 404

    async def erased():
        return not list(hub.data.rglob("*.stale"))

    await until(erased)
    assert [mark for mark in marks if on_disk(hub, mark)] == []
