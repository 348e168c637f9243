"""The board's time, kept safe from a system clock that is wrong for up to a day.

Every process notes the time here as it starts, now and then, and when its system clock jumps.

A clock that goes ahead may be right: the board may have been quiet. So dates follow it at once, but the gap
is *held* for a day. It does not count at the tables or against a ban, and `trusted` leaves it out. If the
clock comes back meanwhile, whatever was dated in the future is dated again.

A clock that goes back is not believed for a day: the board's time runs on from where it was.
"""

from datetime import date
from sqlite3 import Connection
from types import SimpleNamespace
from typing import NamedTuple

from door.clock import DAY, HOUR, Calibration, Clock
from door.store import room, standings
from door.store.standings import Rules
from door.store.tables import timing
from door.text import span

NOTE_SECONDS = 600  # a running process notes the time at least so often
_SLACK_SECONDS = 10  # a smaller step is simply followed
_LONGEST_QUIET = 2 * DAY  # that is believed at once
_SHORTEST_GAP = 12 * HOUR  # that is remembered, in case the clock comes back

_MOMENTS = (
    ("chat", "at"),
    ("last_calls", "began"),
    ("league_refusals", "at"),
    ("league_waiting", "since"),
    ("presence", "began"),
    ("presence", "last_key"),
    ("processes", "roll_call"),
    ("tokens", "used"),
)
_DAYS = (
    ("boasts", "day"),
    ("feats", "day"),
    ("games", "ended"),
    ("players", "gazette_read"),
    ("players", "registered"),
    ("removed_players", "registered"),
    ("results", "day"),
    ("rivalries", "last_day"),
    ("seasons", "ended"),
    ("seats", "ended"),
    ("seats", "started"),
    ("ssh_keys", "used"),
)


class _Record(SimpleNamespace):
    """The row in `clock`. Moments are the board's time."""

    seen: float | None  # when the time was last noted
    jumped: float  # the sum of all jumps, which table time leaves out
    lead: float  # over a system clock that has gone back
    lead_since: float
    gap: float  # the jump ahead or long quiet spell that is held. Shorter spells are in `short_gaps`.
    gap_ended: float
    held: bool
    owed: float  # what the tables will count of a held gap: nothing, if the door was closed
    counted: float  # the sum of what they have counted


class Noted(NamedTuple):
    calibration: Calibration
    news: list[str]  # for the log
    moved: bool  # dates or deadlines have


def trusted(db: Connection, now: float) -> float:
    """The time as of which to do what cannot be undone, such as deleting, or revealing a Daily's cards."""
    record = _read(db)
    if record.seen is None:
        return now
    return min(now, record.seen + NOTE_SECONDS) - (record.gap if record.held else 0)


def without_gap(db: Connection, now: float) -> float:
    """As `trusted`, less the gaps too short to be held: a clock a day ahead looks like a quiet day."""
    seconds = sum(_short_gaps(db, now))
    return min(trusted(db, now) - seconds, now - _read(db).lead)  # the system's clock may be right


def before_held_gap(db: Connection) -> float | None:
    """The time if the gap that is held should prove wrong. None if no gap is held."""
    record = _read(db)
    return record.seen - record.gap if record.held and record.seen is not None else None


def has_jumped(clock: Clock) -> bool:
    """Whether the system's clock has, since this one was set. It asks nothing of the store."""
    return (
        not clock.calibration or abs(clock.system() + clock.calibration.lead - clock.now()) > _SLACK_SECONDS
    )


def tick(db: Connection, clock: Clock) -> float:
    """For a process's heartbeat: the board's time, even if this clock has not heard of the latest jump."""
    now, record = clock.now(), _read(db)
    if _is_in_step(clock, record):
        db.execute("UPDATE clock SET seen = max(seen, ?)", (now,))
    return now + (record.jumped - clock.calibration.jumped if clock.calibration else 0)


def current_calibration(db: Connection, clock: Clock) -> Calibration | None:
    """The clock's calibration, if that takes no `note`."""
    record = _read(db)
    now = clock.system()
    if record.seen is None or record.lead or not -_SLACK_SECONDS <= now - record.seen < NOTE_SECONDS:
        return None
    if (_is_in_step(clock, record) and has_jumped(clock)) or (record.gap and now >= record.gap_ended + DAY):
        return None
    if room.has_expired_bans(db, trusted(db, now)):
        return None
    return Calibration(now - clock.steady(), 0, record.jumped)


def note(db: Connection, clock: Clock, rules: Rules) -> Noted:
    """Settle what time it is. Give the clock its calibration once this is committed."""
    record, system = _read(db), clock.system()
    witnessed = _is_in_step(clock, record)  # this process has been running, and knows how long it has been
    before = clock.now() if witnessed else system if record.seen is None else record.seen
    news: list[str] = []
    counted = record.counted
    if record.gap and (before if witnessed else system + record.lead) >= record.gap_ended + DAY:
        _believe_gap(db, record, before if witnessed else min(system + record.lead, before + NOTE_SECONDS))
    if _SLACK_SECONDS < before - system <= record.gap + sum(_short_gaps(db, before)) + _SLACK_SECONDS:
        news.append(f"the clock has come back by {_span(before - system)}: dates ahead of it are corrected")
        before = _take_back_gap(db, record, clock, rules, before, system)
    if system < before - _SLACK_SECONDS:
        now = _run_on(db, record, before, system, witnessed, news)
    else:
        now = _follow(db, record, before, system, witnessed, news)
    record.seen = now
    _write(db, record)
    room.forget_expired_bans(db, trusted(db, now))
    db.execute("DELETE FROM short_gaps WHERE ended <= ?", (now - DAY,))
    calibration = Calibration(now - clock.steady(), record.lead, record.jumped)
    return Noted(calibration, news, bool(news) or record.counted != counted)


def restored(db: Connection, replaced: Connection | None, clock: Clock, rules: Rules) -> Noted:
    """A backup's age is no gap, and costs no turn. Call this once any closure has been carried over."""
    _write(db, _read(replaced) if replaced else _record(None, 0, 0, 0, 0, 0, False, 0, 0))
    noted = note(db, clock, rules)
    db.execute("UPDATE tables SET events_at_gap = NULL WHERE stage != 'over'")
    timing.restart_clocks(db, clock.steady() + noted.calibration.offset)
    return noted


def finding(db: Connection, clock: Clock) -> str | None:
    """What is amiss between the system's clock and the store, if anything is. It changes nothing."""
    record, system = _read(db), clock.system()
    if record.seen is not None and system < record.seen - _SLACK_SECONDS:
        return f"The system's clock is {_span(record.seen - system)} behind the store's last use."
    return None


def latest(db: Connection, clock: Clock) -> float:
    """The system's time, or the store's last use if that is later. It changes nothing."""
    return max(clock.system(), _read(db).seen or 0)


def doubt(db: Connection, clock: Clock) -> str | None:
    """Of a gap that is held, or that the next use will hold. It changes nothing."""
    record, system = _read(db), clock.system()
    if record.seen is not None and system - record.seen > _LONGEST_QUIET:
        return f"That is {_span(system - record.seen)} after the store's last use."
    if record.held and system < record.gap_ended + DAY:
        return f"The time has lately gone ahead by {_span(record.gap)}."
    return None


def _follow(
    db: Connection, record: _Record, before: float, now: float, witnessed: bool, news: list[str]
) -> float:
    """The system's clock is not behind the board's."""
    gap = now - before
    if record.lead:
        news.append("the clock is no longer behind")
        record.lead = 0
    if gap > (_SLACK_SECONDS if witnessed else _LONGEST_QUIET):
        what = "the clock has jumped ahead by" if witnessed else "by the clock, the store was not used for"
        news.append(f"{what} {_span(gap)}: in case that is wrong, nothing is lost to it for a day")
        _hold_gap(db, record, before, now, witnessed)
    elif gap > _SHORTEST_GAP:
        db.execute("INSERT INTO short_gaps VALUES (?, ?)", (now, gap))
    return now


def _run_on(
    db: Connection, record: _Record, before: float, system: float, witnessed: bool, news: list[str]
) -> float:
    """The system's clock is behind the board's."""
    step = system + record.lead - before
    if step < -_SLACK_SECONDS or (witnessed and step > _SLACK_SECONDS):
        news.append(f"the clock is {_span(before - system)} behind: the board keeps its own time for a day")
        record.lead, record.lead_since = before - system, record.lead_since if record.lead else before
    now = system + record.lead
    if now < record.lead_since + DAY:
        return now
    news.append(f"the clock has been {_span(record.lead)} behind for a day, and is now taken to be right")
    _jump(db, record, -record.lead)
    record.lead = 0
    return system


def _hold_gap(db: Connection, record: _Record, before: float, now: float, witnessed: bool) -> None:
    gap = now - before
    if not record.held:
        timing.mark_gap(db)
    if not room.closure(db):
        record.owed += gap
    record.gap, record.gap_ended, record.held = record.gap + gap, now, True
    _jump(db, record, gap)
    if not witnessed:  # a closing that was announced has most likely come
        db.execute("UPDATE closures SET began = min(began, ?) WHERE ended IS NULL", (now,))


def _believe_gap(db: Connection, record: _Record, moment: float) -> None:
    """It counts against the turns that ran through it. Those begun since, and by `moment`, start afresh."""
    owed = record.owed
    record.counted += owed
    record.gap, record.held, record.owed = 0, False, 0
    _write(db, record)
    if owed:
        timing.restart_clocks(db, moment, only_since_gap=True)


def _take_back_gap(
    db: Connection,
    record: _Record,
    clock: Clock,
    rules: Rules,
    before: float,
    now: float,
) -> float:
    """Returns the board's time as it would have been without the held gap, and what it takes of the rest."""
    behind, short = before - now, _short_gaps(db, before)
    in_all = record.gap + sum(short)
    # Any figure may include a quiet spell. A wrong clock is most often out by whole days.
    errors = [each for each in (record.gap, *short, in_all, behind) if each >= behind - _SLACK_SECONDS]
    days = min((each / DAY for each in errors), key=lambda each: abs(each - round(each)))
    earliest = clock.local(_first_gap_began(db, record, before)).date()
    _redate(db, rules, now, clock.local(now).date(), round(days), earliest)
    counted = behind > record.gap + _SLACK_SECONDS  # by the tables, as a short gap is
    back = behind if counted else record.gap
    _jump(db, record, -back)
    record.gap, record.held, record.owed, record.lead = 0, False, 0, 0
    if counted:
        db.execute("DELETE FROM short_gaps")
        if in_all > back:  # the clock may be ahead by this much still
            db.execute("INSERT INTO short_gaps VALUES (?, ?)", (now, in_all - back))
        _write(db, record)
        timing.restart_clocks(db, now)
    return before - back


def _short_gaps(db: Connection, now: float) -> list[float]:
    """The length of each that ended within the last day."""
    return [each for (each,) in db.execute("SELECT seconds FROM short_gaps WHERE ended > ?", (now - DAY,))]


def _first_gap_began(db: Connection, record: _Record, now: float) -> float:
    short = db.execute("SELECT ended - seconds FROM short_gaps WHERE ended > ?", (now - DAY,)).fetchall()
    return float(min([record.gap_ended if record.held else now, *(each for (each,) in short)]) - record.gap)


def _jump(db: Connection, record: _Record, seconds: float) -> None:
    """The board's time moves, though none has passed for tables, closures or the processes' leases."""
    record.jumped += seconds
    db.execute("UPDATE closures SET began = began + ? WHERE ended IS NULL", (seconds,))
    db.execute("UPDATE processes SET seen = seen + ?", (seconds,))
    db.execute("UPDATE short_gaps SET ended = ended + ?", (seconds,))
    room.publish(db)


def _redate(
    db: Connection,
    rules: Rules,
    now: float,
    today: date,
    days: int,
    earliest: date,
) -> None:
    """Bring back all that is dated in the future: a moment to now, and a day by so many days."""
    values = {"now": now, "today": str(today), "back": f"-{days} days", "earliest": str(earliest)}
    ahead = "SELECT DISTINCT player FROM seats WHERE player AND (started > :today OR ended > :today)"
    players = db.execute(ahead, values).fetchall()
    _redeal(db, today)
    for table, column in _MOMENTS:
        db.execute(f"UPDATE {table} SET {column} = :now WHERE {column} > :now", values)
    for table, column in _DAYS:
        day = f"min(:today, max(:earliest, date({column}, :back)))"
        db.execute(f"UPDATE {table} SET {column} = {day} WHERE {column} > :today", values)
    db.execute(
        "UPDATE address_bans SET expires = expires - made + :now, made = :now WHERE made > :now", values
    )
    db.execute("UPDATE league SET first_day = min(first_day, date(:today, '+1 day'))", values)
    db.execute("DELETE FROM announcements WHERE made > :now", values)
    db.execute("DELETE FROM link_codes WHERE expires > :now + :hour", values | {"hour": HOUR})
    for (player,) in players:
        standings.rebuild(db, rules, player)


def _redeal(db: Connection, today: date) -> None:
    """A Daily Deal that was played or revealed too soon gets other cards. Those tries were practice."""
    early = "SELECT id FROM games WHERE daily > :today"
    for statement in (
        """INSERT INTO redealt_days SELECT day, 1 FROM dailies WHERE day > :today
           UNION SELECT day, 1 FROM revealed_days WHERE day >= :today
           ON CONFLICT DO UPDATE SET times = times + 1""",
        "DELETE FROM dailies WHERE day > :today OR day = :today AND day IN revealed_days",
        "DELETE FROM revealed_days WHERE day >= :today",
        f"DELETE FROM results WHERE game_id IN ({early})",
        f"""UPDATE seats SET ended = started, given_up = 1
            WHERE game_id IN ({early}) AND bot IS NULL AND ended IS NULL""",
        """UPDATE games SET mode = 'practice', daily = NULL, ended = coalesce(ended, daily)
           WHERE daily > :today""",
    ):
        db.execute(statement, {"today": str(today)})


def _is_in_step(clock: Clock, record: _Record) -> bool:
    return clock.calibration is not None and clock.calibration.jumped == record.jumped


def _record(*row: object) -> _Record:
    return _Record(**dict(zip(_Record.__annotations__, row, strict=True)))


def _read(db: Connection) -> _Record:
    return _record(*db.execute("SELECT * FROM clock").fetchone())


def _write(db: Connection, record: _Record) -> None:
    db.execute("DELETE FROM clock")
    db.execute("INSERT INTO clock VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", tuple(vars(record).values()))


def _span(seconds: float) -> str:
    return span(seconds, least=1)
