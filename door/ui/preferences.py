"""What a player has chosen, kept from call to call."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Preferences(NamedTuple):
    charset: str = "auto"  # or a name in ansi.charsets
    screen: str = "auto"  # or "full", "plain", "narrow"
    cards: str = "auto"  # or "large", "small"
    animations: bool = True
    mouse: bool = True
    banter: bool = True  # the bots' table talk
    offered_guide: bool = False
    opponents: int = 1
    level: str = ""  # the first opponent's bot; with none, the foot of the ladder
    mix: str = ""  # every opponent's, with spaces between, if they differ
    target: int | None = None  # of a solo game; None for the usual one

    def updated(self, stored: Mapping[str, Any]) -> "Preferences":
        """Names that another version stored are passed over."""
        return self._replace(**{name: stored[name] for name in self._fields if name in stored})
