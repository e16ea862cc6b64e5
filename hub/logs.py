"""Logs, to standard error.

A library's message and an exception's text may quote what was typed or what a page said. So both are
dropped, and only where they arose is kept.
"""

import logging
import sys
import traceback
from collections.abc import Iterator
from pathlib import PurePath
from typing import Any

import structlog
from structlog.typing import EventDict

MAX_LINKED_EXCEPTIONS = 10


def configure(level: str, form: str = "logfmt") -> None:
    threshold = logging.getLevelNamesMapping()[level.upper()]
    structlog.configure(
        processors=[
            structlog.processors.TimeStamper(fmt="iso"),
            structlog.processors.add_log_level,
            _without_exception_text,
            structlog.processors.JSONRenderer()
            if form == "json"
            else structlog.processors.LogfmtRenderer(key_order=["timestamp", "level", "event"]),
        ],
        wrapper_class=structlog.make_filtering_bound_logger(threshold),
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
    )
    logging.basicConfig(handlers=[_LibraryHandler()], level=max(threshold, logging.WARNING), force=True)
    logging.captureWarnings(True)


class _LibraryHandler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        structlog.get_logger().log(
            logging.ERROR if record.levelno >= logging.ERROR else logging.WARNING,
            "a library reported a fault",
            library=record.name,
            at=_place(record.pathname, record.lineno),
            exc_info=record.exc_info,
        )


def _without_exception_text(logger: Any, method: str, event: EventDict) -> EventDict:
    found = event.pop("exc_info", None)
    error = sys.exception() if found is True else found[1] if isinstance(found, tuple) else found
    if isinstance(error, BaseException):
        event["exception"] = "; ".join(_frames(linked) for linked in _linked(error))
    return event


def _linked(first: BaseException) -> Iterator[BaseException]:
    waiting = [first]
    for _ in range(MAX_LINKED_EXCEPTIONS):
        if not waiting:
            return
        error = waiting.pop(0)
        yield error
        if isinstance(error, BaseExceptionGroup):
            waiting.extend(error.exceptions)
        elif cause := error.__cause__ or error.__context__:
            waiting.append(cause)


def _frames(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__, limit=-8)
    places = " < ".join(_place(frame.filename, frame.lineno) for frame in reversed(frames))
    return f"{type(error).__name__} at {places}"


def _place(path: str, line: int | None) -> str:
    return f"{'/'.join(PurePath(path).parts[-2:])}:{line}"
