"""A table's code: the end of its link, and what a terminal's caller types."""

import re

from door.play import table_text
from door.play.session import Session
from door.store.errors import Refused
from door.store.tables import reading, seating
from door.store.tables.model import Stage, Table

NO_TABLE = "That link or code leads to no table here."

_LENGTH = 2 * seating.CODE_BYTES
_MISREAD = str.maketrans("oil", "011")
_HOST = 24


def shown(code: str) -> str:
    """As in 3F9A-07BC-D21E."""
    return "-".join(re.findall(".{1,4}", code.upper()))


def read(typed: str) -> str | None:
    """The code in a whole link, or one typed in any case and spacing. None if it could not be one."""
    code = re.sub(r"[\W_]", "", typed.rpartition("table=")[2]).lower().translate(_MISREAD)
    return code if re.fullmatch(f"[0-9a-f]{{{_LENGTH}}}", code) else None


async def find(session: Session, typed: str) -> Table:
    """Raises Refused. After too many wrong codes, a right one is refused too."""
    wrong, code = session.services.wrong_codes, read(typed)
    caller = f"player {session.player.id}" if session.player else session.call.line.origin
    if not wrong.allows(caller):
        raise Refused("That is too many wrong codes. Try again in a few minutes.")
    if code and (table := await session.read(reading.by_code, code)):
        session.waiting.codes[table.id] = table.code
        return table
    wrong.spend(caller)
    raise Refused(NO_TABLE)


async def greeting(session: Session) -> str:
    """For the screens before signing in: where the caller's link leads. Empty if they followed none."""
    if not session.wanted_table:
        return ""
    try:
        table = await find(session, session.wanted_table)
    except Refused as refused:
        return str(refused)
    game = session.services.games[table.game].table_title
    host = table_text.names([seat for seat in table.seats if seat.human and seat.player == table.host], _HOST)
    if table.open_seats:
        return f"{host or 'A caller'} has a seat for you: {game}."
    return f"Your link leads to a table of {game}{', which has ended' if table.stage is Stage.OVER else ''}."
