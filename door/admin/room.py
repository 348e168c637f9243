"""Running the room: who is on, what they are told, who may come in, and the tables."""

import time
from contextlib import suppress
from sqlite3 import Connection

from ansi.cells import cells
from ansi.frame import WIDTH
from door.admin.site import Site, message
from door.catalog import GAMES
from door.errors import Failure
from door.log import board_time
from door.play import library
from door.presence.orders import closed, closing
from door.settings import Settings
from door.store import boasts, names, presence, room
from door.store.errors import StoreError
from door.store.tables import chat, reading, seating
from door.store.tables.model import Need, Seat, SeatState, Stage, Table
from door.store.tables.timing import table_time
from door.text import plural, printable
from door.ui import art

PIN_COLUMNS = WIDTH - 9  # after a margin and "Sysop: "

_ANSWER_SECONDS, _LOOK_SECONDS = 1.0, 0.05
_ARRIVAL_SECONDS = 0.3  # a door that has only just shown its first screen is not yet in the store
_LISTING_SECONDS = 0.5  # nor is the name of a caller who has only just come in


def who(site: Site) -> tuple[list[presence.Entry], room.Closure | None]:
    """The calls in every process, and the closing that is in force or due."""
    with suppress(StoreError):  # a store that can only be read still has the list
        _ask_for_idle_times(site)
    with site.reading() as db:
        return presence.everyone(db, site.now()), room.closure(db)


def _ask_for_idle_times(site: Site) -> None:
    """Each process writes its callers' down. One that was killed will not."""
    with site.writing() as db:
        asked = site.now()
        room.call_the_roll(db, asked)
    deadline = time.monotonic() + _ANSWER_SECONDS
    time.sleep(_ARRIVAL_SECONDS)
    while time.monotonic() < deadline:
        with site.reading() as db:
            if presence.have_answered(db, asked):
                return
        time.sleep(_LOOK_SECONDS)


def place_text(call: presence.Entry) -> str:
    return ", ".join(filter(None, (call.board, call.node and f"node {call.node}", call.address)))


def say(site: Site, text: str) -> str:
    if not (text := message(text)):
        raise Failure("There is nothing to say.")
    with site.writing() as db:
        room.announce(db, site.now(), text)
        hearers = presence.count(db, site.now())
    return site.done(f"Said to {plural(hearers, 'caller')}: {text}")


def kick(site: Site, wanted: str, reason: str) -> str:
    """`wanted` is a name, a player's id as in "#12", or a call's number as in "@7"."""
    reason = message(reason)
    call = _kick(site, wanted, reason)
    if not call:
        time.sleep(_LISTING_SECONDS)
        call = _kick(site, wanted, reason)
    if not call:
        raise Failure(f'Nobody called "{printable(wanted)}" is on. `doubledealer who` shows who is.')
    # What a guest typed for a name stays out of the log.
    logged = f"{call.name} (#{call.player})" if call.player else f"a guest from {call.address}"
    return site.done(f"Kicked {_named(call)}.", f"Kicked {logged}. {reason}".strip())


def _kick(site: Site, wanted: str, reason: str) -> presence.Entry | None:
    with site.writing() as db:
        calls = _matching(db, wanted, site.now())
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


def close(site: Site, minutes: int, text: str) -> str:
    text = message(text)
    with site.writing() as db:
        now = site.now()
        closure = room.close(db, now, minutes * 60, text)
    return site.done(closure_text(closure, now))


def reopen(site: Site) -> str:
    with site.writing() as db:
        was_closed = room.reopen(db, site.now())
    return site.done("Double Dealer is open.") if was_closed else "Double Dealer is open already."


def orders(site: Site) -> room.Orders:
    """What is in force: the closing, the pinned line and the bans on addresses."""
    with site.reading() as db:
        return room.orders(db, site.now())


def pin(site: Site, text: str) -> str:
    """With no text, the line is taken down."""
    text = message(text)
    if (width := len(cells(text))) > PIN_COLUMNS:
        raise Failure(f"That takes {width} columns, and a notice has {PIN_COLUMNS}. Nothing was changed.")
    with site.writing() as db:
        room.pin(db, text)
    return site.done(f"Pinned: {text}" if text else "Nothing is pinned now.")


def check_art(settings: Settings) -> None:
    art.check(library.pictures(GAMES).values(), settings.games.art)


def reload(site: Site) -> str:
    try:
        check_art(site.settings)
    except Failure as failure:
        raise not_reloaded(failure) from None
    with site.writing() as db:
        room.reload(db, site.now())
    return site.done("Reloaded the settings and the art.")


def not_reloaded(cause: Failure) -> Failure:
    return Failure(f"{cause}\nNothing was reloaded.", cause.exit_code)


def until(ban: room.AddressBan) -> str:
    return f"{board_time(ban.expires):%Y-%m-%d %H:%M}" if ban.expires else "removed"


def ban_address(site: Site, network: str, seconds: int | None, reason: str) -> str:
    reason = message(reason)
    with site.writing() as db:
        now = site.now()
        ban = room.AddressBan(network, now + seconds if seconds else None, reason)
        room.ban(db, now, ban)
    return site.done(f"Banned {ban.network} until {until(ban)}. {ban.reason}".strip())


def unban_address(site: Site, network: str) -> str:
    with site.writing() as db:
        if not room.unban(db, site.now(), network):
            raise Failure(f"There is no ban on {network}. `doubledealer bans` lists them.")
    return site.done(f"Lifted the ban on {network}.")


def tables(site: Site) -> list[Table]:
    """Those that are not over."""
    with site.reading() as db:
        return [reading.get(db, each) for each in reading.unfinished(db)]


def stage_text(table: Table) -> str:
    return "forming" if table.stage is Stage.FORMING else f"round {max(1, table.round)}"


def seats_text(table: Table) -> str:
    return ", ".join(map(_seat_text, table.seats))


def _seat_text(seat: Seat) -> str:
    if seat.state is not SeatState.TAKEN:
        return f"{seat.name} ({seat.state})".lstrip()
    marks = {" (bot)": seat.bot, " (gave up)": seat.given_up, "*": seat.wants is Need.TURN}
    return seat.name + "".join(mark for mark, applies in marks.items() if applies)


def close_table(site: Site, table: int) -> str:
    with site.writing() as db:
        seating.close(db, table, table_time(db).at(site.now()), site.today())
        rated = reading.get(db, table).rated
    ratings = "Its ratings were settled when all but one had given up." if rated else "It is not rated."
    return site.done(f"Closed table {table}. {ratings}")


def table_chat(site: Site, table: int) -> list[chat.Line]:
    with site.reading() as db:
        reading.get(db, table)  # which refuses a table that there is not
        return chat.latest(db, table, -1)


def latest_chat(site: Site, most: int) -> list[tuple[int, chat.Line]]:
    with site.reading() as db:
        return chat.at_any_table(db, most)


def remove_chat(site: Site, table: int, line: int | None) -> str:
    """With no `line`, all of it."""
    with site.writing() as db:
        reading.get(db, table)
        gone = chat.remove(db, table, line)
    if line and not gone:
        raise Failure(f"Table {table} has no line {line}. `doubledealer tables chat {table}` shows them.")
    return site.done(f"Removed {plural(gone, 'line')} of chat from table {table}.")


def every_boast(site: Site) -> list[boasts.Boast]:
    with site.reading() as db:
        return boasts.every(db)


def remove_boast(site: Site, boast: int) -> str:
    with site.writing() as db:
        if not boasts.remove(db, boast):
            raise Failure(f"There is no boast {boast}. `doubledealer gazette boasts` lists them.")
    return site.done(f"Removed boast {boast}.")
