"""A match of Dallas: views, take-back, hints and the bots' turns."""

from collections.abc import Mapping, Sequence
from random import Random

from door.games.dallas.state import DallasState, Place
from door.matches.match import Match
from door.matches.turn_clock import TurnClock
from door.store.errors import Refused
from door.store.events import Event, Kind
from door.store.games import Result
from door.store.tables.changes import AT_ONCE
from door.store.tables.saving import Standing
from engine.dallas import ladder
from engine.dallas.bots import Advice, advise, plan
from engine.dallas.cards import Card
from engine.dallas.game import Game
from engine.dallas.moves import Add, Buy, Form, Move, Steal, Trade
from engine.dallas.view import Played, View
from engine.records import to_record

DAILY_BOTS = ("wildcatter", "wildcatter")

_BUSY = 4  # with this many bots thinking, those of a game that is not kept think less


def can_take_back(view: View) -> bool:
    """Wheeling and drawing turn up a hidden card, so they stand."""
    own_turn = view.turn == view.seat and view.drawn and not view.over
    return own_turn and isinstance(view.history[-1].move, Form | Add | Buy | Trade | Steal)


class DallasMatch(Match[DallasState]):
    name = "dallas"
    state_class = DallasState

    def view(self, seat: int, round: int | None = None) -> View:
        """For a seat or WATCHER: the latest round as it stands, or an earlier one (from 1) as it ended."""
        if round and round != self.round():
            return self._state.game().rounds[round - 1].view(seat)
        return self._state.view(seat)

    @property
    def bots(self) -> Sequence[str | None]:
        """By seat; None for a human."""
        return self._state.setup.bots

    @property
    def turn(self) -> int | None:
        """None between rounds."""
        return self._state.turn

    @property
    def bot_to_move(self) -> str | None:
        """The bot that `advance` would play, whether in its own seat or standing in."""
        return self._state.bot_to_move

    @property
    def scores(self) -> Sequence[Sequence[int]]:
        """By seat, for each finished round."""
        return self._state.game().scores

    @property
    def totals(self) -> Sequence[int]:
        return self._state.game().totals

    @property
    def winner(self) -> int | None:
        return self._state.game().winner

    @property
    def cut(self) -> Card | None:
        return self._state.cut

    @property
    def clock(self) -> TurnClock | None:
        return self._state.clock

    @property
    def stood_in(self) -> Sequence[Place]:
        return self._state.stood_in

    @property
    def taken_back(self) -> Sequence[tuple[Place, Played]]:
        return self._state.taken_back

    def record(self) -> dict[str, object]:
        """It holds every card."""
        if not self._state.over:
            raise Refused("The game is not over yet.")
        return to_record(self._state.game())

    async def take_back(self, seat: int) -> None:
        def event(state: DallasState) -> Event:
            self._check_turn(state, seat)
            if not can_take_back(state.game().view(seat)):
                raise Refused("Only this turn's forming, adding, buying, trading and stealing can be undone.")
            return Event(Kind.TAKE_BACK, seat)

        await self._act(seat, event)

    async def hint(self, seat: int) -> Advice:
        await self._allow_hint()
        rng = self._rng(self._state.game(), "hint")
        return await self._resources.bot_pool.think(advise, self.view(seat), rng, self._effort())

    async def stop_waiting(self, seat: int, *, stand_in: bool) -> None:
        """One of those present chooses what to do about a player who has been gone too long."""

        def event(state: DallasState) -> Event:
            if not (state.clock and state.clock.undecided and seat in state.staying):
                raise Refused("That has been settled.")
            return Event(Kind.COVER if stand_in else Kind.SLOW, state.game().turn)

        await self._act(seat, event)

    async def _bots_turn(self, state: DallasState) -> Event | None:
        bot, seat = state.bot_to_move, state.turn
        if bot is None or seat is None:
            return None
        game, made = state.game().copy(), list[Move]()
        while not game.between_rounds and game.turn == seat:
            asked = (bot, game.view(seat), self._rng(game, "bot"), self._effort())
            searches = ladder.RUNGS[bot].searches
            for move in await self._resources.bot_pool.think(plan, *asked) if searches else plan(*asked):
                game.play(move)
                made.append(move)
        return Event(Kind.MOVES if self.bots[seat] else Kind.STAND_IN, seat, "\n".join(map(str, made)))

    async def _result(self, state: DallasState, seat: int) -> Result:
        game = state.game()
        return Result(game.totals[seat], game.winner == seat, given_up=seat in self._leavers(state))

    async def _ranks(self, state: DallasState) -> Mapping[int, tuple[float, ...]] | None:
        if not state.over and (len(state.staying) > 1 or not state.gave_up):
            return None
        leavers = self._leavers(state)
        ranks: dict[int, tuple[float, ...]] = {seat: (1, state.score(seat)) for seat in state.seats}
        # The last caller, who chose to stop, has won whatever the bots had by then.
        ranks |= {seat: (0, leavers.index(seat)) if seat in leavers else (2,) for seat in state.gave_up}
        return ranks

    def _standing(self, state: DallasState) -> Standing:
        assert state.clock
        slowed = state.setup.live and not state.clock.live
        return Standing(
            AT_ONCE if state.bot_to_move else state.deadline, state.waits_on, slowed, over=state.over
        )

    @staticmethod
    def _leavers(state: DallasState) -> Sequence[int]:
        """The last of several humans has outlasted the rest, and may stop with no loss."""
        return state.gave_up[: max(1, len(state.humans) - 1)]

    def _rng(self, game: Game, purpose: str) -> Random:
        """Fixed by the game and the position, so that hanging up never buys a different reply."""
        round = game.rounds[-1]
        return Random(f"{self._state.setup.seed} {purpose} {round.number} {len(round.moves)}")

    def _effort(self) -> float:
        return 0.25 if not (self.kept or self.table) and self._resources.bot_pool.busy >= _BUSY else 1.0
