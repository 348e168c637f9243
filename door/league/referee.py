"""A score is worked out, not believed: the day's cards are dealt here, and each try's moves made again."""

from collections import Counter
from itertools import accumulate
from typing import NamedTuple

from door.league.packets import FINISHED, HINTED, Day, Try, deal_id
from door.matches.dailies import play_house, replay
from door.matches.kind import Games, scorebook_of
from door.store import dailies
from door.store.dailies import Daily
from door.store.league import Result

MOST_MOVES = 2_000  # of one try. A long one has a hundred.


class Verdict(NamedTuple):
    results: list[Result]
    void: Counter[str]  # how many tries count for nothing, by cause


class _Void(Exception):
    pass


class Referee:
    def __init__(self, games: Games, secret: bytes) -> None:
        self._games = games
        self._book = scorebook_of(games)
        self._secret = secret
        self._house_money: dict[Daily, int] = {}

    def judge(self, packet: Day) -> Verdict:
        """A bad try does not spoil the others."""
        verdict = Verdict([], Counter())
        tried = Counter((each.player, each.game) for each in packet.tries)
        for each in packet.tries:
            try:
                if tried[each.player, each.game] > 1:
                    raise _Void("one player has two tries")
                if result := self._result(packet, each):
                    verdict.results.append(result)
            except _Void as void:
                verdict.void[str(void)] += 1
        return verdict

    def _result(self, packet: Day, tried: Try) -> Result | None:
        """None for a try that is on no table: a hinted one, or a solitaire with no card placed."""
        if not (kind := self._games.get(tried.game)):
            raise _Void("the game is unknown here")
        daily = dailies.from_secret(self._book, self._secret, tried.game, packet.day)
        if tried.deal != deal_id(daily):
            raise _Void("the cards or terms are not that day's")
        if tried.ending == HINTED or not (tried.moves or daily.terms.bots):
            return None
        if len(tried.moves) > MOST_MOVES:
            raise _Void(f"there are more than {MOST_MOVES:,} moves")
        try:
            outcome = replay(kind.match, daily, tried.moves)
        except Exception as fault:  # however a stranger's move fails, it must not stop the league's mail
            raise _Void("a move is illegal") from fault
        who = (str(packet.day), packet.board, tried.player, tried.name, tried.game)
        if tried.ending != FINISHED:
            # The replay lets the bots reply, and they may end a round that the player did not stay for.
            money = outcome.money if tried.money is None else tried.money
            if money not in (outcome.money, *accumulate(outcome.rounds, initial=0)):
                raise _Void("the moves never made that money")
            return Result(*who, money, False, None, None, 0)
        if not outcome.finished:
            raise _Void("the moves stop before the game's end")
        if daily not in self._house_money:
            self._house_money[daily] = play_house(kind.match, daily).money
        house_point = int(outcome.money >= self._house_money[daily])
        points = self._book.week_points(tried.game, outcome.place, outcome.inaccuracy) + house_point
        inaccuracy = None if outcome.inaccuracy is None else abs(round(outcome.inaccuracy, 3))
        won = bool(daily.terms.bots) and outcome.place == 1
        return Result(*who, outcome.money, won, inaccuracy, points, house_point)
