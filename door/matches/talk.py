"""Who may say and hear what at a table."""

from collections.abc import Collection
from enum import Enum, auto
from typing import Any

from door.matches.match import Match
from door.matches.tables import Tables
from door.store.errors import Refused
from door.store.players import Player
from door.store.tables import chat


class Voice(Enum):
    NONE = auto()
    PHRASES = auto()
    FREE = auto()


def voice(tables: Tables, match: Match[Any], player: Player | None) -> Voice:
    setting = tables.resources.settings().tables.chat
    if not player or setting == "off":
        return Voice.NONE
    return Voice.PHRASES if setting == "phrases" or _has_cards_to_see(match, player) else Voice.FREE


def heard(
    tables: Tables, match: Match[Any], player: Player | None, muted: Collection[int]
) -> list[chat.Line]:
    """Oldest first."""
    setting = tables.resources.settings().tables.chat
    blind = _has_cards_to_see(match, player)

    def allowed(line: chat.Line) -> bool:
        if not line.reaches(player.id if player else None):
            return False
        return line.stock or (setting == "free" and (line.earlier or not blind))

    return [line for line in match.chat if setting != "off" and line.player not in muted and allowed(line)]


async def say(tables: Tables, match: Match[Any], player: Player | None, text: str) -> None:
    """Raises Refused."""
    allowed = voice(tables, match, player)
    if not player or not match.table or allowed is Voice.NONE:
        raise Refused("Chat is off at this board." if player else "Guests do not chat.")
    if allowed is Voice.PHRASES and text not in chat.PHRASES:
        later = " until you have finished" if _has_cards_to_see(match, player) else ""
        raise Refused(f"Only the stock phrases can be said here{later}.")
    await tables.write(chat.say, player, match.table.id, text, tables.resources.clock.now())
    await match.catch_up()


def _has_cards_to_see(match: Match[Any], player: Player | None) -> bool:
    """A rival who is ahead in a duel could give them away."""
    if not match.table or not match.table.duel or match.over:
        return False
    seat = match.table.seat_of(player.id if player else None)
    return not (seat and match.finished(seat.number))
