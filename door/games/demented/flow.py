"""A game of Demented Dealer, from its opening page to its summary."""

from collections.abc import Awaitable, Callable, Sequence
from functools import cached_property, partial

from ansi.keys import ENTER, ESC
from door.games.demented import cheers, coaching, pages
from door.games.demented.field import Field, LastBands
from door.games.demented.match import DementedMatch
from door.matches import solo
from door.play.ending import Next
from door.play.playing import Playing
from door.play.session import Session
from door.store import games
from door.ui.lettering import style_for
from door.ui.step import Asking, Choice, Step
from engine.demented.coach import Slip
from engine.demented.rules import BOXES, Game

Action = Callable[[], Awaitable[object]]
_Answer = tuple[str, ...] | Action | None  # boxes to fill, something else to do, or nothing

_PLACES = {box: Choice(box, "", (box,), button=f"Box {box}") for box in BOXES}
_LEGEND = (("1-9", "Place"),)
_COACH = "demented#The coach"


async def play(session: Session, daily: bool, kept: games.Game | None, practice: bool = False) -> None:
    resources, player = session.services.resources, session.player
    if kept and player:
        match = await session.patiently(solo.resume, DementedMatch, resources, player, kept)
    elif await _wants_a_deal(session, daily):
        match = await session.patiently(
            solo.start, DementedMatch, resources, player, daily=daily, practice=practice
        )
    else:
        return
    while await Demented(session, match).run() is Next.AGAIN:
        match = await session.patiently(solo.start, DementedMatch, resources, player, practice=match.practice)


async def _wants_a_deal(session: Session, daily: bool) -> bool:
    choices = [Choice(ENTER, "Deal", True), Choice(" ", "", True), Choice(ESC, "Back", False)]
    page = pages.opening(session.picture("demented"), style_for(session.charset), daily)
    return await session.ask(Step(page, "Press Enter to deal.", choices, help="demented"))


class Demented(Playing[DementedMatch]):
    """A duel adds its rivals and chat to `scene`, and its keys to `asides`. Both are asked afresh on news."""

    cost_of_hints = "a hinted game is not ranked"

    _won = 0  # by the last card
    _hint: dict[str, float] | None = None

    @cached_property
    def _drawn(self) -> LastBands:
        return LastBands()

    @property
    def cost_of_ending(self) -> str:
        ranked = self.match.ranked(self.seat)
        return "You keep what you have won." if ranked else "It is not ranked yet."

    def scene(self) -> Field:
        match, session = self.match, self.session
        view = match.view(self.seat)
        title = "Daily " * match.daily + "Demented Dealer" + " (hinted)" * match.hinted
        title += " (practice)" * match.practice
        notes = coaching.hint_notes(self._hint, view.stake) if self._hint else None
        cheer = session.picture("meld") if self._won else ()
        return Field(view, title, style_for(session.charset), notes, self._won, cheer, drawn=self._drawn)

    def asides(self) -> Sequence[Choice[Action]]:
        """Keys that leave the position as it is."""
        if self.match.table or self.match.between_rounds(self.seat):
            return ()
        return (Choice("H", "Hint", self._give_hint),)

    async def carry_on(self) -> None:
        if self.match.between_rounds(self.seat):
            await self.end_round()
            if not self.match.finished(self.seat):
                await self.act(self.match.next_round)
            return
        turn: Asking[_Answer] = partial(self._turn, self.match.mark(self.seat))
        answer = await self.session.ask(turn)
        if isinstance(answer, tuple):
            await self._place(answer)
        elif answer:
            await answer()

    def _turn(self, mark: int) -> Step[_Answer] | None:
        if self.match.mark(self.seat) != mark:
            return None  # the clock has ended the game
        field = self.scene()
        view, boxes = field.view, field.view.moves()
        choices: list[Choice[_Answer]] = [*map(_PLACES.__getitem__, boxes), *self.asides()]
        prompt = f"Which box for the {view.red}?"
        if len(boxes) == 1:
            choices.append(Choice(ENTER, "", tuple(boxes)))
        elif view.is_settled:
            choices.append(Choice(ENTER, "Place the rest", tuple(boxes)))
            prompt += " Any will do: no meld is left to make."
        if self._hint:
            prompt = coaching.hint_prompt(self._hint, view)
        return Step(field, prompt, choices, _LEGEND, "demented", _why_not, field.areas, your_turn=True)

    async def _place(self, boxes: tuple[str, ...]) -> None:
        before = self.match.view(self.seat).total
        await self.act(self.match.play, *boxes)
        view = self.match.view(self.seat)
        self._won, self._hint = view.total - before, None
        if self.session.preferences.animations and cheers.are_due(view, self._won):
            for beat in cheers.beats(self.scene()):
                if not await self.session.linger(*beat):
                    break

    async def _give_hint(self) -> None:
        if await self.agrees_to_hints():
            self._hint = await self.act(self.match.hint)

    async def end_round(self) -> None:
        reviews = await self.match.reviews(self.seat)
        verdict = coaching.verdict(self.match.view(self.seat), reviews[-1])
        onward = "Summary" if self.match.finished(self.seat) else "Next round"
        choices: list[Choice[Action | None]] = [
            Choice(ENTER, onward, None),
            *(Choice(key, "", None) for key in (" ", ESC)),
            *self._offer(coaching.worst(reviews[-1:], len(reviews))),
        ]
        mark = self.match.mark(self.seat)

        def step() -> Step[Action | None] | None:
            if self.match.mark(self.seat) != mark:
                return None  # the clock or the sysop has ended the game
            field = self.scene()._replace(caption=verdict)
            return Step(field, "Round over. Press Enter.", [*choices, *self.asides()], help=_COACH)

        self.session.call.drop_keys()
        asking: Asking[Action | None] = step
        while action := await self.session.ask(asking):
            await action()
        self._won = 0

    async def sum_up(self) -> Next:
        if not self.match.was_quit(self.seat):
            await self.end_round()
        return await self.show_summary()

    async def show_summary(self) -> Next:
        match, session, game = self.match, self.session, Game()
        game.rounds, reviews = match.finished_rounds(self.seat), await match.reviews(self.seat)
        art = session.picture("win" if match.earned.bests or match.earned.records else "demented")
        page = pages.summary(art, style_for(session.charset), game, reviews, await self.ranking())
        more = self._offer(coaching.worst(reviews))
        while not isinstance(answer := await self.close(page, more, _COACH), Next):
            await answer()
        return answer

    async def ranking(self) -> list[str]:
        if self.match.kept and not self.match.ranked(self.seat):
            return ["You placed no card, so this game is not ranked."]
        return await super().ranking()

    def _offer(self, worst: tuple[int, Slip] | None) -> list[Choice[Action]]:
        return [Choice("W", "Worst placement", partial(self._show_slip, *worst))] if worst else []

    async def _show_slip(self, number: int, slip: Slip) -> None:
        field = coaching.replayed(self.scene(), self.match.finished_rounds(self.seat), number, slip)
        await self.session.pause(
            field, f"Round {number}, card {slip.turn}: your worst placement.", "Back", _COACH
        )


def _why_not(key: str) -> str | None:
    return f"Box {key} is taken. Pick an empty one." if key in BOXES else None
