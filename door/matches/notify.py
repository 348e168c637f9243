"""The sysop's `notify` command, for a player whom a table needs and who is not on."""

import json
from sqlite3 import Connection

from door.matches.kind import Games
from door.matches.resources import Resources
from door.store import names, presence
from door.store.tables import changes, reading
from door.store.tables.model import Need
from door.workers.detached import start_detached
from door.workers.threads import in_thread

_BATCH = 20
_WORDS = {
    Need.INVITED: "You are invited to play {}",
    Need.TURN: "It is your turn at {}",
    Need.READY: "A live game of {} waits for you",
}


async def tell_the_absent(resources: Resources) -> None:
    settings = resources.settings()
    if not settings.tables.notify:
        return
    while await resources.store.read(changes.any_unnotified):
        if facts := await resources.store.write(_claim, resources.clock.now(), resources.games):
            await in_thread(
                start_detached, settings.tables.notify, list(map(json.dumps, facts)), settings.data
            )


def _claim(db: Connection, now: float, games: Games) -> list[dict[str, object]]:
    absent = (
        each for each in changes.claim_unnotified(db, _BATCH) if not presence.is_on(db, each.player, now)
    )
    return [_facts(db, each, games) for each in absent]


def _facts(db: Connection, wanted: changes.Needed, games: Games) -> dict[str, object]:
    table = reading.get(db, wanted.table)
    board, number = db.execute(
        "SELECT board, number FROM callers WHERE player = ? ORDER BY id DESC", (wanted.player,)
    ).fetchone() or (None, None)
    words = _WORDS[wanted.need].format(games[table.game].title)
    return {
        "event": Need.TURN if wanted.need is Need.READY else wanted.need,
        "player": wanted.player,
        "name": names.label(db, wanted.player),
        "board": board,
        "user_number": number,
        "table": table.id,
        "game": table.game,
        "others": [seat.name for seat in table.seats if seat.human and seat.player != wanted.player],
        # No caller wrote any of it, so it is safe to hand to a board as it is.
        "message": f"{words} in Double Dealer.",
    }
