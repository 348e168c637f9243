"""What this board has to tell the league of each closed date, and whether that has changed."""

import hmac
import json
from collections.abc import Iterator
from datetime import date, timedelta
from sqlite3 import Connection

from door.league import packets
from door.league.packets import Day, Try
from door.matches.dailies import own_moves
from door.rankings.scoring import Scorebook
from door.store import dailies, events, games, league, public_names
from door.store.dailies import Daily
from door.store.database import install_secret
from door.store.games import Game
from door.store.league import Membership
from door.store.standings import SoloTerms

_Key = tuple[str, str]  # a player's id in the league, and a game
_HEAD_ROOM = 4096  # bytes of a packet that are not its tries


def player_id(db: Connection, player: int) -> str:
    """Lasting, and telling nothing of the player."""
    return hmac.digest(install_secret(db), f"league player {player}".encode(), "sha256").hex()[:16]


class OwnDays:
    def __init__(self, db: Connection, book: Scorebook, member: Membership, name: str) -> None:
        self._db = db
        self._book = book
        self._member = member
        self._name = name
        self._shown: dict[int, tuple[str, str]] = {}

    def changed(self, first: date, last: date, now: float) -> Iterator[Day]:
        """A new revision of each date for which the packet that is held no longer tells the truth."""
        db, member = self._db, self._member
        outlines = league.outlines(db, member.board)
        for day in (first + timedelta(n) for n in range((last - first).days + 1)):
            local = self._local(day)
            outline = packets.outline(
                self._name, ((who, name, game) for (who, game), (name, _) in local.items())
            )
            if outline == outlines.get(day) or not (local or day in outlines):
                continue
            tries = _within_limits(self._tries(day, local))
            if packets.outline(self._name, (each[:3] for each in tries)) != outlines.get(day):
                revision = max(int(now), league.revision(db, member.board, day) + 1)
                yield Day(member.board, self._name, day, revision, tries)

    def _local(self, day: date) -> dict[_Key, tuple[str, Game]]:
        """Each try at the league's cards, with its player's name."""
        seeds = {
            dailies.from_secret(self._book, self._member.secret, key, day).seed for key in self._book.games
        }
        players = dict(
            self._db.execute(
                """SELECT games.id, player FROM games CROSS JOIN seats ON game_id = games.id AND seat = 0
                   CROSS JOIN players ON players.id = player WHERE daily = ? AND NOT banned""",
                (str(day),),
            )
        )
        found = {}
        for game in games.select(self._db, "daily = ?", str(day)):
            if game.seed in seeds and game.id in players:
                who, name = self._as_shown(players[game.id])
                found[who, game.game] = name, game
        return found

    def _tries(self, day: date, local: dict[_Key, tuple[str, Game]]) -> list[Try]:
        tries = dict(self._told_before(day))
        for (who, key), (name, game) in local.items():
            moves = own_moves(events.since(self._db, game.id))
            told = tries.get((who, key))
            # A backup may have been made while the try was in play.
            if not (told and len(told.moves) > len(moves) and told.moves[: len(moves)] == moves):
                deal = packets.deal_id(Daily(day, key, game.seed, SoloTerms(game.bots, game.target)))
                ending = _ending(game)
                money = game.score if ending in (packets.QUIT, packets.CUT_OFF) else None
                tries[who, key] = Try(who, name, key, deal, moves, ending, money)
        return [tries[key] for key in sorted(tries)]

    def _told_before(self, day: date) -> Iterator[tuple[_Key, Try]]:
        """The tries in the packet that is held, as their players are now. A restore may have lost them."""
        db, content = self._db, league.content(self._db, self._member.board, day)
        too_soon = db.execute("SELECT 1 FROM redealt_days WHERE day = ?", (str(day),)).fetchone()
        if not content or too_soon:
            return
        packet = packets.read(content, self._member.secret)
        assert isinstance(packet, Day)
        banned = dict(db.execute("SELECT id, banned FROM players"))
        merged = dict(db.execute("SELECT id, merged_into FROM removed_players"))
        known = {player_id(db, player): player for player in (*banned, *merged)}
        for tried in packet.tries:
            if tried.player in known:
                player = known[tried.player]
                while player in merged:
                    player = merged[player]
                if banned.get(player, True):
                    continue
                who, name = self._as_shown(player)
                tried = tried._replace(player=who, name=name)
            yield (tried.player, tried.game), tried

    def _as_shown(self, player: int) -> tuple[str, str]:
        if player not in self._shown:
            self._shown[player] = player_id(self._db, player), packets.tidy(public_names.of(self._db, player))
        return self._shown[player]


def _ending(game: Game) -> str:
    if game.hinted:
        return packets.HINTED
    if not game.ended:
        return packets.CUT_OFF
    return packets.QUIT if game.given_up else packets.FINISHED


def _within_limits(tries: list[Try]) -> list[Try]:
    """Of more than a packet holds, those that were finished go first."""
    kept, room = [], packets.MOST_BYTES - _HEAD_ROOM
    for tried in sorted(tries, key=lambda each: each.ending != packets.FINISHED)[: packets.MOST_TRIES]:
        if (size := len(json.dumps(tried._asdict()))) <= room:
            kept.append(tried)
            room -= size
    return kept
