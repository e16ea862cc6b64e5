"""The limits, read from where they are enforced."""

from actors import documents, files, frames, guesses, history, open_tasks, pairings, task
from actors.agents.caller import MCP_PATIENCE, REST_PATIENCE
from actors.agents.limits import Limits
from actors.agents.rendering import MAX_ANSWER_CHARACTERS
from hub.api import approvals, bodies
from hub.cli import launcher

LIMITS = {
    "Request body": f"{bodies.MAX_BODY_BYTES >> 20} MiB, within {bodies.BODY_SECONDS} s",
    "Body of `POST /v1/memory/import`": f"{bodies.MAX_IMPORT_BYTES >> 20} MiB",
    "Nesting of a body": f"{documents.MAX_NESTING} levels",
    "Frame on the extension's socket": f"{frames.MAX_FRAME_BYTES >> 20} MiB, {documents.MAX_NESTING} levels",
    "Imported file": f"{files.MAX_FILE_BYTES >> 20} MiB, kept for {files.LIFETIME // 60} minutes",
    "Answer": f"{MAX_ANSWER_CHARACTERS:,} characters",
    "Calls to a collection's browser": (
        f"{Limits.max_concurrent_calls} at once, {Limits.calls_per_second} a second, "
        f"{Limits.calls_per_minute} a minute"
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
