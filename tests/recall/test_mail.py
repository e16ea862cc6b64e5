import subprocess
from email.message import EmailMessage
from urllib.parse import quote

import pytest

from actors.memory.mail import item_of
from hub.cli.imports.mailboxes import Mbox
from hub.cli.terminal import Problem
from tests.hub.running import command_running, read_until, sentence
from tests.journeys.rig import files_with
from tests.recall.dovecot import PASSWORD, USER, dovecot
from tests.recall.rig import search, titles

SEPARATOR = b"From ann@mail.example Sat Mar 14 15:09:00 2026\n"


def mail(subject, body="Hello.", subtype="plain", charset="utf-8", **headers):
    message = EmailMessage()
    usual = {"From": "Ann Åberg <ann@mail.example>", "To": "bob@mail.example", "Subject": subject}
    for name, value in (usual | {"Date": "Sat, 14 Mar 2026 16:09:00 +0100"} | headers).items():
        message[name] = value
    message.set_content(body, subtype=subtype, charset=charset)
    return message


def test_a_message_keeps_what_its_reader_saw():
    hidden = "<style>p{}</style><div style='display: none'><div>a</div>preview</div>"
    message = mail(
        "契約の更新",
        f"{hidden}<p>更新します&amp;</p><blockquote type=cite>old</blockquote>",
        "html",
        "iso-2022-jp",
    )
    message.add_attachment(b"%PDF", maintype="application", subtype="pdf", filename="lease.pdf")
    assert item_of(message.as_bytes(), "INBOX") == {
        "source": "mail",
        "time": "2026-03-14T16:09:00+01:00",
        "title": "契約の更新",
        "text": "From: Ann Åberg\nTo: bob@mail.example\nAttached: lease.pdf\n\n更新します&",
        "namespace": "mail/INBOX",
        "key": None,
    }
    reply = mail("Re", "Yes.\n\nOn Friday, Bob wrote:\n> Will you?", **{"X-Gmail-Labels": "Archived,Sent"})
    item = item_of(reply.as_bytes(), "All")
    assert (item["text"][-6:], item["namespace"]) == ("\n\nYes.", "mail/Sent")
    assert item_of(mail("Pills", **{"X-Gmail-Labels": "Spam"}).as_bytes(), "All") is None


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_an_mbox_with_careless_messages(tmp_path, ending):
    careless = "Subject: Café\nFrom: <<@\nDate: never\n"
    careless += "Content-Type: text/plain; charset=what\n\nFrom here, à pied.\n"
    content = (
        b"\xef\xbb\xbf" + SEPARATOR + mail("One").as_bytes() + b"\n" + SEPARATOR + careless.encode("cp1252")
    )
    (tmp_path / "box").write_bytes(content.replace(b"\n", ending))
    one, two = (item_of(found.raw, found.folder, found.arrived) for found in Mbox(tmp_path / "box").unread())
    assert (one["title"], two["title"], two["time"]) == ("One", "Café", "2026-03-14T15:09:00+00:00")
    assert two["text"].endswith("From here, à pied.")


def test_another_kind_of_file_is_refused(tmp_path):
    (tmp_path / "box").write_text("url,time\n")
    with pytest.raises(Problem, match="is not an mbox file"):
        list(Mbox(tmp_path / "box").unread())


async def test_an_mbox_is_imported_once_and_redacted(hub, tmp_path):
    mails = mail("Lease", "Your verification code is 482913."), mail("Lunch")
    (tmp_path / "Sent.mbox").write_bytes(
        b"".join(SEPARATOR + message.as_bytes() + b"\n" for message in mails)
    )
    said = [(await hub.run("import-mail", str(tmp_path / "Sent.mbox"))).stdout for _ in range(2)]
    assert said == ["Imported 2 messages.\n", "Imported 0 messages. Left out: 2 already known.\n"]
    assert await titles(hub, "lease from Åberg", namespace="mail", limit=1) == ["Lease"]
    assert not files_with(hub.data, "482913", "bob@")


@pytest.fixture(scope="module")
def server():
    with dovecot() as running:
        yield running


async def test_following_a_server_brings_new_and_sent_mail_and_marks_none_as_read(hub, server):
    address = f"imaps://{quote(USER)}@127.0.0.1:{server.tls_port}/INBOX"
    variables = {"PILLION_IMAP_PASSWORD": PASSWORD, "SSL_CERT_FILE": str(server.certificate)}
    arguments = "import-mail", address, "--follow", "--interval", "0.1"
    with server.client() as client:
        client.append("INBOX", mail("Old parcel").as_bytes())
        async with command_running(
            hub.data, *arguments, variables=variables, stderr=subprocess.STDOUT
        ) as process:
            assert await read_until(process.stdout, b"\n") == "Imported 1 message.\n"
            for folder, subject in (("INBOX", "New parcel"), ("Gesendet", "Sent parcel")):
                client.append(folder, mail(subject).as_bytes())
                assert await read_until(process.stdout, b"\n") == "Imported 1 message.\n"
        client.select_folder("INBOX", readonly=True)
        assert client.search("SEEN") == []
    found = {item["title"]: item["namespace"] for item in (await search(hub, "parcel"))["items"]}
    assert found == {"Old parcel": "mail/INBOX", "New parcel": "mail/INBOX", "Sent parcel": "mail/Gesendet"}


async def test_a_server_that_cannot_be_used_gets_its_cause(hub, server):
    plain, right = f"imap://{quote(USER)}@127.0.0.1:{server.port}", {"PILLION_IMAP_PASSWORD": PASSWORD}
    for address, variables, cause in (
        (plain, {}, "Give the password in PILLION_IMAP_PASSWORD"),
        (plain, {"PILLION_IMAP_PASSWORD": "wrong"}, "refused the user name or the password"),
        (f"{plain}/Nowhere", right, "It has: Gesendet, INBOX"),
        (f"imaps://{quote(USER)}@127.0.0.1:{server.tls_port}", right, "is not trusted"),
    ):
        assert cause in sentence(await hub.run("import-mail", address, **variables))
