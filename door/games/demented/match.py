"""A match of Demented Dealer: what its events add up to, and views, hints and the coach's verdicts."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from door.games.demented.feats import feats
from door.matches.duels import DuelState
from door.matches.match import Match
from door.matches.state import QUIT, Setup
from door.matches.storage import Update
from door.store.errors import Refused
from door.store.events import Event
from door.store.feats import Feat
from door.store.games import Result
from engine.demented import bots, coach, solver
from engine.demented.rules import Deal, Game, Round, View
from engine.records import to_record


class DementedState(DuelState[Game]):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._views: dict[int, View] = {}  # a key asks for the same one several times

    def view(self, seat: int) -> View:
        if seat not in self._views:
            self._views[seat] = self.game(seat).view()
        return self._views[seat]

    def score(self, seat: int) -> int | None:
        game = self.game(seat)
        return self.view(seat).total if game.rounds and game.rounds[0].moves not in ([], [QUIT]) else None

    def record(self, seat: int) -> dict[str, Any]:
        return to_record(self.game(seat))

    def automatic_moves(self) -> Sequence[str]:
        return [bots.best_box(self.view(0))]

    def inaccuracy(self) -> float:
        return sum(
            coach.review(bots.solved(solver.pattern_of(round.deal.blue)), round.deal, round.moves).given_up
            for round in self.game().rounds
        )

    def feats(self) -> Iterable[Feat]:
        return [feat for seat in self.seats for feat in feats(self.game(seat), seat)]

    def _new_game(self) -> Game:
        return Game()

    def _shuffled(self, rng: Random) -> dict[str, object]:
        return Deal.shuffled(rng).to_record()

    def _open_round(self, game: Game, deal: dict[str, Any]) -> None:
        game.deal(Deal.from_record(deal))

    def _play(self, event: Event) -> None:
        self._views = {}
        super()._play(event)


class Rival(NamedTuple):
    """Another seat of a duel, as far as the viewer may know it."""

    seat: int
    round: int  # the one that they are in, from 1
    placed: int  # cards of that round
    finished: bool
    rounds: Sequence[View]  # those that the viewer has finished too; the last may still be in play

    @property
    def money(self) -> int:
        return self.rounds[-1].total if self.rounds else 0


class DementedMatch(Match[DementedState]):
    state_class = DementedState

    _reviews: Mapping[int, tuple[coach.Review, ...]] = {}  # by seat
    _solving = 0  # how many rounds' cards have gone to the solver

    def view(self, seat: int = 0) -> View:
        return self._state.view(seat)

    def finished_rounds(self, seat: int = 0) -> list[Round]:
        """The seat's own. Those of a game that was quit hold cards that never came up."""
        return [round for round in self._state.game(seat).rounds if round.over]

    def deadline(self, seat: int) -> float | None:
        return self._state.deadlines.get(seat)

    @property
    def entry_closes(self) -> float | None:
        return self._state.entry_closes

    def rivals(self, seat: int | None) -> list[Rival]:
        """With no seat, for a watcher, who gets nothing until the duel is over."""
        state = self._state
        if seat is None and not state.over:
            return []
        # A round that was quit has not been played: its later cards are still unknown to the viewer.
        played = (
            [round for round in self.finished_rounds(seat) if None not in round.green]
            if seat is not None
            else []
        )
        known = None if state.over else len(played)
        return [
            _rival(other, state.game(other), known)
            for other in sorted(state.joined)
            if other != seat and state.game(other).rounds
        ]

    async def hint(self, seat: int = 0) -> dict[str, float]:
        """The melds to expect from each empty box."""
        view = self.view(seat)
        if view.red is None:
            raise Refused("The round is over.")
        await self._allow_hint()
        return coach.box_values(await self._solution(view.blue), view.blue, view.green, view.red)

    async def reviews(self, seat: int = 0) -> Sequence[coach.Review]:
        """One for each of the seat's finished rounds."""
        self._reviews = {**self._reviews, seat: await self._reviewed(self._state, seat)}
        return self._reviews[seat]

    def take_in(self, update: Update) -> None:
        super().take_in(update)
        for seat in self._state.waits_on:
            if len(rounds := self._state.game(seat).rounds) > self._solving:
                # So that it is ready when the round is over.
                self._solving, pattern = len(rounds), solver.pattern_of(rounds[-1].deal.blue)
                self._resources.bot_pool.start_solving(solver.solve, pattern)

    async def _solution(self, blue: Sequence[str]) -> solver.Solution:
        return await self._resources.bot_pool.solved(solver.solve, solver.pattern_of(blue))

    async def _reviewed(self, state: DementedState, seat: int) -> tuple[coach.Review, ...]:
        reviews = self._reviews.get(seat, ())
        for round in state.game(seat).rounds[len(reviews) :]:
            if round.over:
                solution = await self._solution(round.deal.blue)
                reviews += (coach.review(solution, round.deal, round.moves),)
        return reviews

    async def _result(self, state: DementedState, seat: int) -> Result:
        game = state.game(seat)
        return Result(
            game.totals[0],
            given_up=game.quit,
            tally=sum(len(round.melds) for round in game.rounds),
            inaccuracy=None if game.quit else sum(r.given_up for r in await self._reviewed(state, seat)),
            ranked=state.score(seat) is not None,
        )

    async def _ranks(self, state: DementedState) -> Mapping[int, tuple[float, ...]] | None:
        """Money, and then accuracy as it is shown."""
        if not state.over:
            return None
        results = {seat: await self._result(state, seat) for seat in state.joined}
        return {
            seat: (each.money, 0) if each.inaccuracy is None else (each.money, 1, -round(each.inaccuracy, 3))
            for seat, each in results.items()
        }


def _rival(seat: int, game: Game, known: int | None) -> Rival:
    views = []
    for count in range(1, len(game.rounds[:known]) + 1):
        so_far = Game()
        so_far.rounds = game.rounds[:count]
        views.append(so_far.view())
    placed = sum(card is not None for card in game.rounds[-1].green)
    return Rival(seat, len(game.rounds), placed, game.over, views)
