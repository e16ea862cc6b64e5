import subprocess
import sys

PROGRAM = """
import logging, sys, warnings, structlog
from hub import logs

logs.configure("debug")
typed = sys.argv[1]
try:
    try:
        raise KeyError(typed)
    except KeyError as cause:
        raise ExceptionGroup(typed, [cause]) from None
except Exception as error:
    structlog.get_logger().exception("ours")
    structlog.get_logger().error("ours too", exc_info=error)
    logging.getLogger("mcp").exception(f"failed on {typed} and %s", typed)
warnings.warn(typed)
"""


def test_a_fault_is_logged_by_its_place_and_never_its_text():
    done = subprocess.run(
        [sys.executable, "-c", PROGRAM, "hunter2"], capture_output=True, text=True, check=True
    )
    ours, ours_too, library, warning = done.stderr.splitlines()
    assert all("KeyError at <string>:9" in line for line in (ours, ours_too, library))
    assert "library=mcp" in library and "library=py.warnings" in warning
    assert (done.stdout, "hunter2" in done.stderr) == ("", False)
