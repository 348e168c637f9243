"""Double Dealer's command. Its flags, settings and JSON output are public; of the code, only `main` is."""

from door.cli import main

__all__ = ["main"]
