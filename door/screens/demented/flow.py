"""A game of Demented Dealer, from its opening page to its summary."""

from ansi.keys import ENTER, ESC
from door.games import solo
from door.games.demented import DementedMatch
from door.screens.demented import pages
from door.screens.demented.field import Field, best_boxes
from door.screens.playing import Playing
from door.screens.session import Session
from door.store import games
from door.ui import theme
from door.ui.step import Choice, Step
from engine.demented.rules import BOXES, Game, View

_HINT = Choice("H", "Hint", "hint")
_FINISH = Choice(ENTER, "Place the rest", "finish")
_PLACES = {box: Choice(box, "", box) for box in BOXES}
_LEGEND = (("1-9", "Place the card"),)


async def play(session: Session, daily: bool, kept: games.Game | None) -> None:
    means, player = session.services.means, session.player
    if kept and player:
        await _Demented(
            session, await session.patiently(solo.resume, DementedMatch, means, player, kept)
        ).run()
        return
    choices = [Choice(ENTER, "Deal", True), Choice(" ", "", True), Choice(ESC, "Back", False)]
    page = pages.opening(session.picture("demented"), daily)
    if await session.ask(Step(page, "Press Enter to deal.", choices, help="demented")):
        match = await session.patiently(solo.start, DementedMatch, means, player, daily=daily)
        await _Demented(session, match).run()


class _Demented(Playing[DementedMatch]):
    cost_of_ending = "You keep what you have won."
    cost_of_hints = "a hinted game is not ranked"

    _melded = False  # the last card made a meld
    _hint: dict[str, float] | None = None

    def scene(self) -> Field:
        title = "Daily " * self.match.daily + "Demented Dealer" + " (hinted)" * self.match.hinted
        return Field(
            self.match.view(self.seat),
            title,
            self._hint,
            self.session.picture("meld") if self._melded else (),
        )

    async def carry_on(self) -> None:
        if self.match.between_rounds(self.seat):
            await self._end_round()
            await self.act(self.match.next_round)
            return
        field = self.scene()
        view = field.view
        choices = [*(_PLACES[box] for box in view.moves()), *[_FINISH] * view.is_settled, _HINT]
        box = await self.session.ask(Step(field, self._prompt(view), choices, _LEGEND, "demented", _why_not))
        if box == _HINT.result:
            await self._give_hint(view)
            return
        await self.act(self.match.play, *(view.moves() if box == _FINISH.result else [box]))
        self._melded, self._hint = self.match.view(self.seat).melds != view.melds, None

    async def sum_up(self) -> None:
        if not self.match.was_quit(self.seat):
            await self._end_round()
        art = self.session.picture(
            "win" if self.match.earned.bests or self.match.earned.records else "demented"
        )
        game = Game()
        game.rounds = self.match.finished_rounds(self.seat)
        page = pages.summary(art, game, await self.match.reviews(self.seat), self.standing())
        await self.session.pause(page, "Game over.", "Menu", "demented#The coach")

    def _prompt(self, view: View) -> str:
        if self._hint:
            best = best_boxes(self._hint)
            worth = f"{self._hint[best[0]]:.3f} melds"
            return f"Best for the {view.red}: box {theme.listed(best, 'or')}. Expect {worth} this round."
        return f"Which box for the {view.red}?" + " Any will do: no meld is left to make." * view.is_settled

    async def _give_hint(self, view: View) -> None:
        if view.red and await self.agrees_to_hints():
            self._hint = await self.act(self.match.hint)

    async def _end_round(self) -> None:
        field = self.scene()
        field = field._replace(
            verdict=pages.verdict(
                field.view,
                self.match.finished_rounds(self.seat)[-1],
                (await self.match.reviews(self.seat))[-1],
            )
        )
        self.session.call.drop_keys()
        label = "Summary" if self.match.over else "Next round"
        await self.session.pause(field, "Round over. Press Enter.", label, "demented#The coach")
        self._melded = False


def _why_not(key: str) -> str | None:
    return f"Box {key} is taken. Pick an empty one." if key in BOXES else None
