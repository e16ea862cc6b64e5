"""Why the data folder cannot be used."""

from pathlib import Path


class StorageError(Exception):
    """Its message is for the operator, and fit to print as it is."""

    advice: str | None = None
    """What any caller may be told. It names no path."""


class DiskFull(StorageError):
    advice = "The hub's disk is full. Once its operator has made room, it goes on by itself."

    def __init__(self, path: Path) -> None:
        super().__init__(
            f"The disk that holds {path} is full: make room on it, and the hub goes on by itself."
        )


class Unreadable(StorageError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} is damaged or is not Pillion's: run `pillion restore BACKUP --replace`, or move it away."
        )


class Damaged(StorageError):
    advice = (
        "A file of this collection's was damaged, and has been set aside, so the collection goes on without "
        "what it held. The hub's operator can restore it from a backup."
    )

    def __init__(self, path: Path, aside: Path) -> None:
        super().__init__(
            f"{path} was damaged, and has been set aside as {aside.name}. To get it back, stop the "
            f"hub and run `pillion restore BACKUP --only {path.parent.name}/{path.name}`."
        )
