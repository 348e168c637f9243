"""What a drop file says, and why one was refused."""

from typing import Literal, NamedTuple

Encoding = Literal["cp437", "utf-8", "ascii"]


class DropFile(NamedTuple):
    """The caller and the call. Passwords, phones and birth dates are never read."""

    format: str
    name: str
    alias: str | None = None
    user_number: str | None = None
    """Digits, except in BBSDEV.DRP, where it is any key that the board likes."""
    node: int | None = None
    seconds_left: int | None = None
    """As the board wrote it, so perhaps huge, zero or negative. None when blank."""
    ansi: bool = True
    socket: int | None = None
    """An inherited socket that the door should use in place of stdio."""
    raw_telnet: bool = False
    """An inherited socket from this board is the caller's own telnet stream, commands and all."""
    encoding: Encoding | None = None
    board_name: str | None = None
    columns: int | None = None
    rows: int | None = None
    untimed: bool = False
    """The board says that the call has no limit, which is not the same as leaving the time out."""

    @property
    def lasting_number(self) -> bool:
        """The user number is this caller's for good, whatever they come to be called."""
        return self.format == "BBSDEV.DRP" and self.user_number is not None


class Counted(DropFile):
    """From a board known to count the time, so that 0 is not "no limit". DropFile's fields are a promise."""

    __slots__ = ()


class EitherLine(DropFile):
    """From a board that names its socket even when it keeps reading that, and gives the door a pty."""

    __slots__ = ()


class DropFileError(ValueError):
    """A file that cannot be used. The cause never quotes it: any line might be a password."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")
        self.line = line
        self.cause = cause
