"""Faults that are reported in one line, and the exit codes that docs/sysops/guide.md lists."""

BAD_INPUT = 1
BAD_USAGE = 2  # argparse's own
BAD_SETTINGS = 3
NO_STORE = 4
NO_LINE = 5
CRASHED = 6


class Failure(Exception):
    """Something a sysop can put right. The message names the cause."""

    apology = ""  # what a caller may be told of it, if anything

    def __init__(self, message: str, exit_code: int = BAD_INPUT) -> None:
        super().__init__(message)
        self.exit_code = exit_code
