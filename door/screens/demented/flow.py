"""A game of Demented Dealer, from its opening page to its summary."""

import asyncio
from random import Random

from ansi.keys import ENTER, ESC
from door.screens.demented import pages
from door.screens.demented.field import Field, best_boxes
from door.screens.session import Session
from door.screens.sitting import Sitting, load
from door.store import games
from door.ui import theme
from door.ui.step import Choice, Step
from engine.demented import coach
from engine.demented.rules import BOXES, Deal, Game, View
from engine.demented.solver import Solution

_HINT = Choice("H", "Hint", "hint")
_FINISH = Choice(ENTER, "Place the rest", "finish")
_PLACES = {box: Choice(box, "", box) for box in BOXES}
_LEGEND = (("1-9", "Place the card"),)


async def play(session: Session, daily: bool, kept: games.Game | None) -> None:
    if kept:
        game = await load(session, kept)
        assert isinstance(game, Game)
        await _Demented(session, game, kept).run()
        return
    choices = [Choice(ENTER, "Deal", True), Choice(" ", "", True), Choice(ESC, "Back", False)]
    page = pages.opening(session.picture("demented"), daily)
    if await session.ask(Step(page, "Press Enter to deal.", choices, help="demented")):
        sitting = _Demented(session, Game())
        await sitting.begin(daily)
        await sitting.run()


class _Demented(Sitting[Game]):
    name = "demented"
    cost_of_ending = "You keep what you have won."
    cost_of_hints = "a hinted game is not ranked"

    _melded = False  # the last card made a meld
    _reviewed: tuple[coach.Review, ...] = ()
    _hint: dict[str, float] | None = None

    def shuffle(self, rng: Random) -> None:
        deal = Deal.shuffled(rng)
        self.game.deal(deal)
        self.session.services.solved(deal.blue)  # ready by the time the round is over

    def score(self) -> int:
        return sum(self.game.winnings)

    def scene(self) -> Field:
        title = "Daily " * self.daily + "Demented Dealer" + " (hinted)" * self.hinted
        return Field(
            self.game.view(), title, self._hint, self.session.picture("meld") if self._melded else ()
        )

    async def advance(self) -> None:
        if self.game.between_rounds:
            await self._end_round()
            await self.deal_next()
            return
        field = self.scene()
        view = field.view
        choices = [*(_PLACES[box] for box in view.moves()), *[_FINISH] * view.is_settled, _HINT]
        box = await self.session.ask(Step(field, self._prompt(view), choices, _LEGEND, "demented", _why_not))
        if box == _HINT.result:
            await self._give_hint(view)
            return
        await self.play(*(view.moves() if box == _FINISH.result else [box]))
        self._melded, self._hint = self.game.rounds[-1].melds != view.melds, None

    async def result(self) -> games.Result:
        game = self.game
        melds = sum(len(round.melds) for round in game.rounds)
        given_up = None if game.quit else sum(review.given_up for review in await self._reviews())
        return games.Result(game.totals[0], given_up=game.quit, melds=melds, given_up_melds=given_up)

    async def sum_up(self) -> None:
        if not self.game.quit:
            await self._end_round()
        art = self.session.picture("win" if self.earned.bests or self.earned.records else "demented")
        page = pages.summary(art, self.game, await self._reviews(), self.standing())
        await self.session.pause(page, "Game over.", "Menu", "demented#The coach")

    def _prompt(self, view: View) -> str:
        if self._hint:
            best = best_boxes(self._hint)
            worth = f"{self._hint[best[0]]:.3f} melds"
            return f"Best for the {view.red}: box {theme.listed(best, 'or')}. Expect {worth} this round."
        return f"Which box for the {view.red}?" + " Any will do: no meld is left to make." * view.is_settled

    async def _give_hint(self, view: View) -> None:
        if view.red and await self.agrees_to_hints():
            self._hint = coach.box_values(await self._table(view.blue), view.blue, view.green, view.red)

    async def _end_round(self) -> None:
        field = self.scene()
        field = field._replace(
            verdict=pages.verdict(field.view, self.game.rounds[-1], (await self._reviews())[-1])
        )
        self.session.call.drop_keys()
        label = "Summary" if self.game.over else "Next round"
        await self.session.pause(field, "Round over. Press Enter.", label, "demented#The coach")
        self._melded = False

    async def _table(self, blue: tuple[str, ...]) -> Solution:
        table = self.session.services.solved(blue)
        return table.result() if table.done() else await asyncio.shield(table)

    async def _reviews(self) -> list[coach.Review]:
        """For a game whose last round is over."""
        for round in self.game.rounds[len(self._reviewed) :]:
            self._reviewed += (coach.review(await self._table(round.deal.blue), round.deal, round.moves),)
        return list(self._reviewed)


def _why_not(key: str) -> str | None:
    return f"Box {key} is taken. Pick an empty one." if key in BOXES else None
