"""What a restore does not take back: who may come in and how, and cards that have been seen.

`old` is the store being replaced, and `new` the backup that is to take its place. Both are one install's.
"""

import sqlite3
from collections.abc import Callable
from functools import partial
from sqlite3 import Connection

from door.clock import Clock
from door.store import careers, errors, games, league, room, standings, sysop
from door.store.errors import Refused
from door.store.standings import Rules

_PLAY = """SELECT kind, seat, text FROM events WHERE game_id = ?
           AND kind IN ('deal', 'moves', 'stand-in', 'take back') ORDER BY number"""


def carry_over(
    old: Connection | None, new: Connection, rules: Rules, clock: Clock, *, overwritten: bool
) -> list[str]:
    """Inside a transaction on `new`. Returns sentences that tell the sysop what was carried.

    `overwritten`: `old` is only a copy that was put over the store, so it has not heard the latest.
    """
    report: list[str] = []
    unreadable: list[str] = []
    moved = None

    def attempt(subject: str, step: Callable[[], dict[str, int]]) -> None:
        """A damaged store gives what it can."""
        new.execute("SAVEPOINT step")
        try:
            report.extend(f"{what}: {count}" for what, count in step().items() if count)
        except sqlite3.DatabaseError as error:
            if not errors.is_damage(error):
                raise
            new.execute("ROLLBACK TO step")
            unreadable.append(subject)
        new.execute("RELEASE step")

    def find_moved(old: Connection) -> dict[str, int]:
        nonlocal moved
        moved = [table for table in _rated_tables(new) if _has_moved(old, new, table)]
        return {}

    if old:
        if not overwritten:
            attempt("tables", partial(find_moved, old))
        attempt("deletions and merges", partial(_removals, old, new, rules, clock))
        attempt("bans, passwords and keys", partial(_access, old, new, rules, clock))
        attempt("Daily tries", partial(_daily_tries, old, new, rules, clock))
        attempt("saved games", partial(_saved_games, old, new, rules))
        attempt("the league", partial(_league, old, new))
        sentences = [f"Carried over from the replaced store: {', '.join(report) or 'nothing'}."]
        if overwritten:
            sentences.append(
                "A copy had been put over the store, so bans, passwords and Daily tries since that copy "
                'are lost. The log\'s "sysop:" lines show what to do again.'
            )
        if unreadable:
            sentences.append(f"It was too damaged to carry over: {'; '.join(unreadable)}.")
    else:
        sentences = [
            "There was no readable store of this install to carry bans, passwords or Daily tries from."
        ]
    return sentences + _unrate(new, _rated_tables(new) if moved is None else moved, certain=moved is not None)


def _removals(old: Connection, new: Connection, rules: Rules, clock: Clock) -> dict[str, int]:
    counts = {"deletions": 0, "merges": 0}
    removed = {player: rest for player, *rest in old.execute("SELECT * FROM removed_players")}
    for player, (registered, kept) in removed.items():
        # After a store is lost its last ids are given out again, to players who registered later.
        if not _has(new, "players WHERE id = ? AND registered >= ?", player, registered):
            continue
        while kept in removed:
            kept = removed[kept][1]
        if kept is None:
            sysop.delete(new, player, clock)
            counts["deletions"] += 1
        elif _bring(old, new, kept):
            try:
                sysop.merge(new, rules, player, kept, clock)
                _drop_doubled_callers(new, kept)
                counts["merges"] += 1
            except Refused:  # the backup has both at one table, so the sysop must merge them again
                counts["merges to do again"] = counts.get("merges to do again", 0) + 1
    for player, rest in removed.items():
        if not _has(new, "players WHERE id = ?", player):
            new.execute("INSERT OR IGNORE INTO removed_players VALUES (?, ?, ?)", (player, *rest))
    return counts


def _drop_doubled_callers(db: Connection, player: int) -> None:
    db.execute(
        """DELETE FROM callers WHERE player = :player AND id NOT IN
           (SELECT max(id) FROM callers WHERE player = :player GROUP BY board, number, name_key)""",
        {"player": player},
    )


def _access(old: Connection, new: Connection, rules: Rules, clock: Clock) -> dict[str, int]:
    counts = dict.fromkeys(
        ("bans", "bans lifted", "silences", "silences lifted", "passwords", "revoked browsers and keys"), 0
    )
    query = "SELECT id, lease, banned, ban_reason, silenced, password FROM players"
    before = {player: rest for player, *rest in new.execute(query)}
    ways_in, ways_in_before = _ways_in(old), _ways_in(new)
    signed_in_before = _signed_in(new)
    same = set()
    for player, lease, banned, reason, silenced, password in old.execute(query).fetchall():
        if player not in before:
            if not (banned or silenced) or not _bring(old, new, player):
                continue
            before[player] = [lease, False, "", False, password]
        elif not ways_in.get(player, set()) & ways_in_before.get(player, set()):
            continue
        lease_before, was_banned, reason_before, was_silenced, password_before = before[player]
        if lease >= lease_before:
            same.add(player)
        else:  # the backup has heard of them more lately, so it is only added to
            banned, silenced, password = banned or was_banned, silenced or was_silenced, password_before
            reason = reason_before or reason
        if banned != was_banned:
            sysop.set_banned(new, rules, player, banned, clock)
            counts["bans" if banned else "bans lifted"] += 1
        if silenced != was_silenced:
            counts["silences" if silenced else "silences lifted"] += 1
        if password != password_before:
            counts["passwords"] += 1
        new.execute(
            "UPDATE players SET ban_reason = ?, silenced = ?, password = ? WHERE id = ?",
            (reason, silenced, password, player),
        )
    for player in same & room.sysops(old):
        new.execute("UPDATE players SET sysop = 1 WHERE id = ?", (player,))
    for player in same:
        for table in ("tokens", "ssh_keys"):
            new.execute(f"DELETE FROM {table} WHERE player = ?", (player,))
            _copy(old, new, table, "player", player)
    counts["revoked browsers and keys"] = len(signed_in_before - _signed_in(new))
    return counts


def _daily_tries(old: Connection, new: Connection, rules: Rules, clock: Clock) -> dict[str, int]:
    """Each comes whole, so one that was under way goes on from where it was."""
    _copy(old, new, "revealed_days")
    for day, times in old.execute("SELECT * FROM redealt_days").fetchall():
        if not _has(new, "redealt_days WHERE day = ? AND times >= ?", day, times):
            # The backup has the cards that were seen.
            new.execute("DELETE FROM dailies WHERE day = ?", (day,))
    _copy(old, new, "redealt_days")
    _copy(old, new, "dailies")
    count = 0
    for game_id, game, day, player in old.execute(
        """SELECT id, game, daily, player FROM games CROSS JOIN seats ON game_id = id AND seat = 0
           WHERE daily >= ?""",
        (clock.today().isoformat(),),
    ).fetchall():
        if not _bring(old, new, player):
            continue
        same_try = (
            "SELECT id FROM seats JOIN games ON id = game_id WHERE player = ? AND game = ? AND daily = ?"
        )
        if row := new.execute(same_try, (player, game, day)).fetchone():
            if not _has_gone_on(old, game_id, new, row[0]):
                continue
            new.execute("DELETE FROM games WHERE id = ?", row)
        if _has(new, "games WHERE id = ?", game_id):
            continue
        _copy_solo_game(old, new, rules, game_id, player)
        count += 1
    return {"Daily tries": count}


def _saved_games(old: Connection, new: Connection, rules: Rules) -> dict[str, int]:
    """A ranked game is not wound back to cards that its player has since seen. One that has ended counts."""
    same_game = "games JOIN seats ON game_id = id AND seat = 0 WHERE id = ? AND seed = ? AND player = ?"
    count = 0
    for game_id, seed, player in new.execute(
        """SELECT id, seed, player FROM games CROSS JOIN seats ON game_id = id AND seat = 0
           WHERE mode = 'ranked' AND games.ended IS NULL"""
    ).fetchall():
        if _has(old, same_game, game_id, seed, player) and _has_gone_on(old, game_id, new, game_id):
            was_booked = _has(new, "results WHERE game_id = ?", game_id)  # by a hint
            new.execute("DELETE FROM games WHERE id = ?", (game_id,))
            _copy_solo_game(old, new, rules, game_id, player)
            if not was_booked and _has(new, "results WHERE game_id = ?", game_id):
                game = games.get(new, game_id)
                careers.count_against(new, player, set(game.bots), game.won and not game.hinted)
            count += 1
    return {"saved games": count}


def _has_gone_on(old: Connection, game_id: int, new: Connection, earlier: int) -> bool:
    """Whether a solo game has had a move, a hint or its end since it stood as `earlier` does."""
    marks = ("games WHERE id = ? AND ended IS NOT NULL", "seats WHERE game_id = ? AND hinted")
    marked = any(_has(old, mark, game_id) and not _has(new, mark, earlier) for mark in marks)
    return marked or _has_moved(old, new, game_id)


def _copy_solo_game(old: Connection, new: Connection, rules: Rules, game_id: int, player: int) -> None:
    _copy(old, new, "games", "id", game_id)
    for table in ("seats", "events", "results", "feats"):
        _copy(old, new, table, "game_id", game_id, but="id")
    new.execute("UPDATE results SET season = (SELECT max(id) FROM seasons) WHERE game_id = ?", (game_id,))
    standings.rebuild(new, rules, player)


def _league(old: Connection, new: Connection) -> dict[str, int]:
    """Whether the board is in one, and all that it has had from it and told it."""
    for table in (*league.TABLES, "league_self", "short_gaps"):
        new.execute(f"DELETE FROM {table}")
        _copy(old, new, table)
    _copy(old, new, "league_deals")
    return {"league packets": new.execute("SELECT count(*) FROM league_packets").fetchone()[0]}


def _rated_tables(db: Connection) -> list[int]:
    """Those whose cards are out."""
    rows = db.execute("SELECT id FROM tables WHERE stage = 'playing' AND rated AND NOT settled")
    return [table for (table,) in rows]


def _has_moved(old: Connection, new: Connection, game_id: int) -> bool:
    played = old.execute(_PLAY, (game_id,)).fetchall()
    # An earlier restore may have found that it had.
    unrated = _has(old, "tables WHERE id = ? AND stage = 'playing' AND NOT rated", game_id)
    return unrated or played != new.execute(_PLAY, (game_id,)).fetchall()[: len(played)]


def _unrate(db: Connection, tables: list[int], *, certain: bool) -> list[str]:
    db.executemany("UPDATE tables SET rated = 0 WHERE id = ?", [(table,) for table in tables])
    if not tables:
        return []
    had = "had" if certain else "may have"
    which = ", ".join(f"table {table}" for table in tables)
    return [f"Tables that {had} moved since the backup play on unrated: {which}."]


def _bring(old: Connection, new: Connection, player: int) -> bool:
    """Add a player who came after the backup, without their games. Returns whether `new` now has them."""
    if _has(new, "players WHERE id = ?", player):
        return bool(_ways_in(old, player).get(player, set()) & _ways_in(new, player).get(player, set()))
    ways_in = _ways_in(old, player).get(player)
    accounts = old.execute("SELECT name_key FROM accounts WHERE player = ?", (player,)).fetchall()
    if not ways_in or _has(new, "removed_players WHERE id = ?", player):
        return False
    _copy(old, new, "players", "id", player)
    for (name_key,) in accounts:  # one that came with a merge is still the other player's here
        new.execute("INSERT OR IGNORE INTO accounts VALUES (?, ?)", (name_key, player))
    _copy(old, new, "callers", "player", player, but="id")
    return True


def _ways_in(db: Connection, player: int | None = None) -> dict[int, set[tuple[str, ...]]]:
    """One id in two stores is one person only if they share one of these."""
    only = "" if player is None else f"WHERE player = {player:d}"
    ways: dict[int, set[tuple[str, ...]]] = {}
    for whose, *way in db.execute(
        f"""SELECT player, 'account', '', name_key FROM accounts {only}
            UNION ALL SELECT player, 'name', board, name_key FROM callers {only}
            UNION ALL SELECT player, 'number', board, coalesce(number, name_key) FROM callers {only}"""
    ):
        ways.setdefault(whose, set()).add(tuple(way))
    return ways


def _signed_in(db: Connection) -> set[object]:
    return set(db.execute("SELECT hash FROM tokens UNION ALL SELECT fingerprint FROM ssh_keys"))


def _has(db: Connection, rows: str, *values: object) -> bool:
    return bool(db.execute(f"SELECT 1 FROM {rows}", values).fetchone())


def _copy(
    old: Connection, new: Connection, table: str, column: str = "1", value: int = 1, but: str = ""
) -> None:
    """The rows that have this value in this column: by default all. `but` is a column to leave out."""
    rows = old.execute(f"SELECT * FROM {table} WHERE {column} = ?", (value,))
    names = [name for name, *_ in rows.description]
    wanted = [name for name in names if name != but]
    new.executemany(
        f"INSERT OR REPLACE INTO {table} ({', '.join(wanted)}) VALUES ({', '.join('?' * len(wanted))})",
        ([each for name, each in zip(names, row, strict=True) if name != but] for row in rows),
    )
