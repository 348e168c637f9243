"""The ways in which the store says no. A write that raises has changed nothing."""

from pathlib import Path

from door.errors import NO_STORE, Failure


class StoreError(Failure):
    """The file cannot be used. `cause` is fit for a caller; the whole message is for the sysop."""

    def __init__(self, path: Path, cause: str, advice: str) -> None:
        super().__init__(f"{path}: {cause}. {advice}", NO_STORE)
        self.path = path
        self.cause = cause
        self.apology = f"Sorry: {cause}. Please tell the sysop."


class Lost(StoreError):
    """What this process has written is no longer the store: it was moved, deleted, replaced or restored."""

    def __init__(self, path: Path, cause: str, advice: str, *, reopen: bool = False) -> None:
        super().__init__(path, cause, advice)
        self.reopen = reopen  # another store is there, and it is safe to use


class Refused(Failure):
    """A rule forbids what was asked. The message says which, in words fit for whoever asked."""


class Banned(Refused):
    """The sysop has shut this player out."""


class TakenOver(Exception):
    """This call may no longer write: a newer one has signed in, or the sysop has stepped in."""


class DayClosed(Exception):
    """Midnight has closed this try at the Daily Deal."""


class Stale(Exception):
    """The game has had another event since this writer last looked."""
