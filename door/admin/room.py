"""Running the room: who is on, what they are told, who may come in, and the tables."""

import time
from contextlib import suppress
from sqlite3 import Connection

from ansi.cells import cells
from ansi.frame import WIDTH
from door.admin.install import Install, message
from door.catalog import GAMES
from door.errors import Failure
from door.log import board_time
from door.play import library
from door.presence.orders import closed, closing
from door.store import boasts, names, presence, room
from door.store.errors import StoreError
from door.store.tables import chat, reading, seating
from door.store.tables.model import Need, Seat, SeatState, Stage, Table
from door.store.tables.timing import table_time
from door.text import plural, printable
from door.ui import art

PIN_COLUMNS = WIDTH - 9  # after a margin and "Sysop: "

_LOOK_SECONDS = 0.02
_ARRIVAL_SECONDS = 0.12  # a door that has just shown its first screen is not in the store until it answers
_LISTING_SECONDS = 0.5  # nor is the name of a caller who has only just come in


def who(install: Install) -> tuple[list[presence.Entry], room.Closure | None]:
    """The calls in every process, and the closing that is in force or due."""
    with suppress(StoreError):  # a store that can only be read still has the list
        _ask_for_idle_times(install)
    with install.reading() as db:
        return presence.everyone(db, install.now()), room.closure(db)


def _ask_for_idle_times(install: Install) -> None:
    """Each process writes its callers' down. One that was killed will not."""
    with install.writing() as db:
        asked = install.now()
        room.call_the_roll(db, asked)
    deadline = time.monotonic() + room.ROLL_CALL_SECONDS
    time.sleep(_ARRIVAL_SECONDS)
    while time.monotonic() < deadline:
        with install.reading() as db:
            if presence.have_answered(db, asked):
                return
        time.sleep(_LOOK_SECONDS)


def place_text(call: presence.Entry) -> str:
    return ", ".join(filter(None, (call.board, call.node and f"node {call.node}", call.address)))


def say(install: Install, text: str) -> str:
    if not (text := message(text)):
        raise Failure("There is nothing to say.")
    with install.writing() as db:
        room.announce(db, install.now(), text)
        hearers = presence.count(db, install.now())
    return install.done(f"Said to {plural(hearers, 'caller')}: {text}")


def kick(install: Install, wanted: str, reason: str) -> str:
    """`wanted` is a name, a player's id as in "#12", or a call's number as in "@7"."""
    reason = message(reason)
    call = _kick(install, wanted, reason)
    if not call:
        time.sleep(_LISTING_SECONDS)
        call = _kick(install, wanted, reason)
    if not call:
        raise Failure(f'Nobody called "{printable(wanted)}" is on. `doubledealer who` shows who is.')
    # What a guest typed for a name stays out of the log.
    logged = f"{call.name} (#{call.player})" if call.player else f"a guest from {call.address}"
    return install.done(f"Kicked {_named(call)}.", f"Kicked {logged}. {reason}".strip())


def _kick(install: Install, wanted: str, reason: str) -> presence.Entry | None:
    with install.writing() as db:
        calls = _matching(db, wanted, install.now())
        if len(calls) > 1:
            choices = ", ".join(f"@{call.number} {_named(call)}" for call in calls[:10])
            raise Failure(
                f'"{printable(wanted)}" could be any of {choices}. Give the call, as in @{calls[0].number}.'
            )
        for call in calls:
            presence.kick(db, call.number, reason)
    return calls[0] if calls else None


def _matching(db: Connection, wanted: str, now: float) -> list[presence.Entry]:
    """Numbers come first, so that nobody can hide behind a name like "@7"."""
    calls, key = presence.everyone(db, now), names.key(wanted)
    numbered = [call for call in calls if wanted in (f"@{call.number}", f"#{call.player}")]
    return numbered or [call for call in calls if key in _answers_to(call)]


def _answers_to(call: presence.Entry) -> list[str]:
    others = [str(call.player)] if call.player else ["guest", call.name.removesuffix(" (guest)")]
    return [names.key(name) for name in (call.name, *others)]


def _named(call: presence.Entry) -> str:
    return printable(f"{call.name} (#{call.player})" if call.player else f"{call.name} from {call.address}")


def closure_text(closure: room.Closure, now: float) -> str:
    return closing(closure, now) if closure.began > now else closed(closure)


def close(install: Install, minutes: int, text: str) -> str:
    text = message(text)
    with install.writing() as db:
        now = install.now()
        closure = room.close(db, now, minutes * 60, text)
    return install.done(closure_text(closure, now))


def reopen(install: Install) -> str:
    with install.writing() as db:
        was_closed = room.reopen(db, install.now())
    return install.done("Double Dealer is open.") if was_closed else "Double Dealer is open already."


def orders(install: Install) -> room.Orders:
    """What is in force: the closing, the pinned line and the bans on addresses."""
    with install.reading() as db:
        return room.orders(db, install.now())


def pin(install: Install, text: str) -> str:
    """With no text, the line is taken down."""
    text = message(text)
    if (width := len(cells(text))) > PIN_COLUMNS:
        raise Failure(f"That takes {width} columns, and a notice has {PIN_COLUMNS}. Nothing was changed.")
    with install.writing() as db:
        room.pin(db, text)
    return install.done(f"Pinned: {text}" if text else "Nothing is pinned now.")


def reload(install: Install) -> str:
    try:
        art.check(library.pictures(GAMES).values(), install.settings.games.art)
    except Failure as failure:
        raise not_reloaded(failure) from None
    with install.writing() as db:
        room.reload(db, install.now())
    return install.done("Reloaded the settings and the art.")


def not_reloaded(cause: Failure) -> Failure:
    return Failure(f"{cause}\nNothing was reloaded.", cause.exit_code)


def until(ban: room.AddressBan) -> str:
    return f"{board_time(ban.expires):%Y-%m-%d %H:%M}" if ban.expires else "removed"


def ban_address(install: Install, network: str, seconds: int | None, reason: str) -> str:
    reason = message(reason)
    with install.writing() as db:
        now = install.now()
        ban = room.AddressBan(network, now + seconds if seconds else None, reason)
        room.ban(db, now, ban)
    return install.done(f"Banned {ban.network} until {until(ban)}. {ban.reason}".strip())


def unban_address(install: Install, network: str) -> str:
    with install.writing() as db:
        if not room.unban(db, install.now(), network):
            raise Failure(f"There is no ban on {network}. `doubledealer bans` lists them.")
    return install.done(f"Lifted the ban on {network}.")


def tables(install: Install) -> list[Table]:
    """Those that are not over."""
    with install.reading() as db:
        return [reading.get(db, each) for each in reading.unfinished(db)]


def stage_text(table: Table) -> str:
    return "forming" if table.stage is Stage.FORMING else f"round {max(1, table.round)}"


def seats_text(table: Table) -> str:
    return ", ".join(map(_seat_text, table.seats))


def _seat_text(seat: Seat) -> str:
    if seat.state is not SeatState.TAKEN:
        return f"{seat.name} ({seat.state})".lstrip()
    marks = {" (bot)": seat.bot, " (gave up)": seat.given_up, "*": seat.need is Need.TURN}
    return seat.name + "".join(mark for mark, applies in marks.items() if applies)


def close_table(install: Install, table: int) -> str:
    with install.writing() as db:
        seating.close(db, table, table_time(db).at(install.now()), install.today())
        rated = reading.get(db, table).rated
    ratings = "Its ratings were settled when all but one had given up." if rated else "It is not rated."
    return install.done(f"Closed table {table}. {ratings}")


def table_chat(install: Install, table: int) -> list[chat.Line]:
    with install.reading() as db:
        reading.get(db, table)  # which refuses a table that there is not
        return chat.latest(db, table, -1)


def latest_chat(install: Install, most: int) -> list[tuple[int, chat.Line]]:
    with install.reading() as db:
        return chat.at_any_table(db, most)


def remove_chat(install: Install, table: int, line: int | None) -> str:
    """With no `line`, all of it."""
    with install.writing() as db:
        reading.get(db, table)
        gone = chat.remove(db, table, line)
    if line and not gone:
        raise Failure(f"Table {table} has no line {line}. `doubledealer tables chat {table}` shows them.")
    return install.done(f"Removed {plural(gone, 'line')} of chat from table {table}.")


def every_boast(install: Install) -> list[boasts.Boast]:
    with install.reading() as db:
        return boasts.every(db)


def remove_boast(install: Install, boast: int) -> str:
    with install.writing() as db:
        if not (gone := boasts.remove(db, boast)):
            raise Failure(f"There is no boast {boast}. `doubledealer gazette boasts` lists them.")
    return install.done(f"Removed boast {boast}, by {printable(gone.name)} (#{gone.player}).")
