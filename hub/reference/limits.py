"""The limits, read from where they are enforced."""

from actors import browser, documents, files, frames, guesses, history, keys, open_tasks, pairings, task
from actors.access import live
from actors.agents.caller import MCP_PATIENCE, REST_PATIENCE
from actors.agents.limits import Flood, Limits
from actors.agents.rendering import MAX_ANSWER_CHARACTERS
from actors.assistant import part as chats
from actors.assistant.views import LONGEST_MESSAGE
from actors.executors import part as sessions
from hub import connections
from hub.api import admission, approvals, bodies, guard
from hub.cli import launcher
from hub.cli.imports import sizes

LIMITS = {
    "Request body": f"{bodies.MAX_BODY_BYTES >> 20} MiB, within {bodies.BODY_SECONDS} s",
    "Body of `POST /v1/memory/import`": f"{bodies.MAX_IMPORT_BYTES >> 20} MiB",
    "Body sent without a key": f"{admission.SMALL_BODY_BYTES >> 10} KiB",
    "Bodies held at once": (
        f"{admission.MOST_BYTES_PER_MEMBER >> 20} MiB for a member, {admission.MOST_BYTES >> 20} MiB in all"
    ),
    "Address and headers": f"{guard.MAX_HEAD_BYTES >> 10} KiB",
    "Nesting of a body": f"{documents.MAX_NESTING} levels",
    "Values in a body or a frame": f"{documents.MOST_VALUES:,}",
    "Connections": f"{connections.MOST_CONNECTIONS:,}, or as many as the limit on open files allows",
    "Open requests of a key in a collection": (
        f"{admission.MOST_OPEN_REQUESTS}; past {Limits.max_concurrent_calls}, "
        f"reads and REST calls begin in turn, {admission.TURNS_PER_CALL * Limits.calls_per_second} a second"
    ),
    "Messages that wait for an extension": f"{browser.OUTBOX_SIZE:,}; one more closes its socket",
    "Keys and apps of a member": f"{keys.MOST_KEYS:,}",
    "Live streams of a member": f"{live.MOST_LISTENERS}",
    "Browser sessions of a member": f"{sessions.MOST_SESSIONS}; one more closes the one silent longest",
    "Chats of a member": f"{chats.MOST_CHATS:,}, of which {chats.MOST_ANSWERS} answer at once",
    "Chat message": f"{LONGEST_MESSAGE:,} characters",
    "History file": f"{sizes.MOST_BYTES >> 20:,} MiB unpacked, {sizes.MOST_VISITS:,} visits",
    "Frame on the extension's socket": f"{frames.MAX_FRAME_BYTES >> 20} MiB, {documents.MAX_NESTING} levels",
    "Imported file": f"{files.MAX_FILE_BYTES >> 20} MiB, kept for {files.LIFETIME // 60} minutes",
    "Answer": f"{MAX_ANSWER_CHARACTERS:,} characters",
    "Calls to a collection's browser": (
        f"{Limits.max_concurrent_calls} at once, {Limits.calls_per_second} a second, "
        f"{Limits.calls_per_minute} a minute"
    ),
    "`RATE_LIMITED` answers to one key": (
        f"{Flood.AT_ONCE} at once and {Flood.PER_SECOND} a second; "
        f"more are held for up to {Flood.LONGEST_HOLD:g} s"
    ),
    "A whole call": f"{REST_PATIENCE.total:g} s, so give a REST client a time-out of 90 s",
    "Silence until a question counts as declined": (
        f"{REST_PATIENCE.silence:g} s by REST, {MCP_PATIENCE.silence:g} s by MCP"
    ),
    "`GET /v1/approvals?wait=`": f"{approvals.MAX_WAIT_SECONDS} s",
    "Open tasks of a key": f"{open_tasks.MOST_OPEN_PER_KEY}; one more ends the oldest",
    "Idle task": f"ends after {task.IDLE_SECONDS // 60} minutes",
    "Page of tasks or activity": f"{history.PAGE_SIZE} rows",
    "Pairing code": (
        f"valid once, for {pairings.CODE_SECONDS // 60} minutes; "
        f"{guesses.GUESSES_PER_MINUTE} guesses a minute"
    ),
    "Restarts of a crashed browser": f"{launcher.MAX_RESTARTS} in {launcher.RESTART_WINDOW_SECONDS} s",
}
