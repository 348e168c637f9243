"""A match of Dallas: what its events add up to, and views, take-back, hints and the bots' moves."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from door.games.dallas.feats import feats
from door.matches.state import Setup
from door.matches.turns import TurnMatch, TurnState
from door.store.errors import Refused
from door.store.events import Event, Kind
from door.store.feats import Feat
from door.store.games import Mode
from engine.dallas import ladder
from engine.dallas.bots import Advice, advise, plan
from engine.dallas.cards import CARDS, Card
from engine.dallas.deal import Deal, cut
from engine.dallas.game import TARGET, Game
from engine.dallas.moves import Add, Buy, Form, Move, Steal, Trade
from engine.dallas.view import WATCHER, Played, View
from engine.errors import IllegalMove
from engine.records import Place, to_record

MOST_TAKE_BACKS = 40  # in one turn

_BUSY = 4  # with this many bots thinking, those of a game that is not kept think less


def can_take_back(view: View) -> bool:
    """Wheeling and drawing turn up a hidden card, so they stand."""
    own_turn = view.turn == view.seat and view.drawn and not view.over
    return own_turn and isinstance(view.history[-1].move, Form | Add | Buy | Trade | Steal)


class DallasState(TurnState[Game]):
    stand_in = "greenhorn"
    house = "wildcatter"

    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self.cut: Card | None = None  # the card that won the first deal
        self.take_backs = 0  # in this turn
        self.taken_back: tuple[tuple[Place, Played], ...] = ()  # as everyone saw them
        self._undo: tuple[Game, ...] = ()  # the game before each move of this turn
        self._views: dict[int, View] = {}  # a key asks for the same one many times

    def view(self, seat: int) -> View:
        if seat not in self._views:
            self._views[seat] = self._game.rounds[-1].view(seat)
        return self._views[seat]

    def bots_moves(self, bot: str, game: Game, rng: Random) -> Sequence[Move]:
        return plan(bot, game.view(game.turn), rng)

    def feats(self) -> Iterable[Feat]:
        bots = [seat for seat in self.seats if self.setup.bots[seat]]
        callers = [seat for seat in self.seats if seat not in (*bots, *self.gave_up)]
        return feats(self._game, callers, bots, {place.round for place in self.stood_in})

    def _new_game(self) -> Game:
        return Game(len(self.setup.bots), self.setup.target or TARGET)

    def _shuffled(self, rng: Random) -> dict[str, object]:
        game = self._game
        dealer, extra = game.next_dealer, {}
        if dealer is None and self.setup.mode is Mode.DAILY:
            dealer = game.players - 1
        elif dealer is None:
            tries, dealer = cut(game.players, rng)
            extra = {"cut": str(tries[-1][dealer])}
        return Deal.shuffled(dealer, rng).to_record() | extra

    def _open_round(self, game: Game, deal: dict[str, Any]) -> None:
        game.deal(Deal.from_record(deal))
        self.cut = self.cut or CARDS.get(deal.get("cut", ""))

    def _record(self) -> dict[str, Any]:
        return to_record(self._game)

    def _change_game(self, event: Event) -> None:
        self._views = {}
        if event.kind is not Kind.TAKE_BACK:
            super()._change_game(event)
            return
        if not self._undo:
            raise IllegalMove("There is nothing to take back.")
        undone = self._game.view(WATCHER).history[-1]
        self._game, self._undo = self._undo[-1], self._undo[:-1]
        self.take_backs += 1
        if self.take_backs <= MOST_TAKE_BACKS:  # a game stored before there was a limit may have thousands
            self.taken_back += ((self.place, undone),)

    def _play(self, move: str) -> None:
        before = self._game
        super()._play(move)
        if self.turn == before.turn:
            self._undo += (before,)
        else:
            self._undo, self.take_backs = (), 0


class DallasMatch(TurnMatch[DallasState]):
    state_class = DallasState

    def view(self, seat: int, round: int | None = None) -> View:
        """For a seat or WATCHER: the latest round as it stands, or an earlier one (from 1) as it ended."""
        if round and round != self.round():
            return self._state.game().rounds[round - 1].view(seat)
        return self._state.view(seat)

    @property
    def scores(self) -> Sequence[Sequence[int]]:
        """By seat, for each finished round."""
        return self._state.game().scores

    @property
    def cut(self) -> Card | None:
        return self._state.cut

    @property
    def taken_back(self) -> Sequence[tuple[Place, Played]]:
        return self._state.taken_back

    async def take_back(self, seat: int) -> None:
        def event(state: DallasState) -> Event:
            self._check_turn(state, seat)
            if not can_take_back(state.view(seat)):
                raise Refused("Only this turn's forming, adding, buying, trading and stealing can be undone.")
            if state.take_backs >= MOST_TAKE_BACKS:
                raise Refused(f"That move stands: you have taken back {MOST_TAKE_BACKS} in this turn.")
            return Event(Kind.TAKE_BACK, seat)

        await self._act(seat, event)

    async def hint(self, seat: int) -> Advice:
        await self._allow_hint()
        rng = self._state.rng(self._state.game(), "hint")
        return await self._resources.bot_pool.think(advise, self.view(seat), rng, self._effort())

    async def _bots_moves(self, bot: str, game: Game, rng: Random) -> Sequence[object]:
        if ladder.RUNGS[bot].searches:
            return await self._resources.bot_pool.think(plan, bot, game.view(game.turn), rng, self._effort())
        return await super()._bots_moves(bot, game, rng)

    def _effort(self) -> float:
        return 0.25 if not (self.saved or self.table) and self._resources.bot_pool.busy >= _BUSY else 1.0
