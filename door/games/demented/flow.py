"""A game of Demented Dealer, alone or in a duel, from its opening page to its summary."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from ansi.keys import ENTER, ESC
from door.games.demented import cheers, coaching, pages
from door.games.demented.duel import Duel
from door.games.demented.field import Field
from door.games.demented.match import DementedMatch
from door.matches.kind import GameKind
from door.matches.match import Overtaken
from door.play.ending import Next
from door.play.playing import WATCHER, Playing
from door.play.session import Session
from door.play.visit import Action, Visit, table_notice
from door.store.games import Mode
from door.store.standings import SoloTerms
from door.ui.lettering import style_for
from door.ui.step import Choice, Scene, Step
from engine.demented.coach import Slip
from engine.demented.rules import BOXES, Game

Boxes = tuple[str, ...]

_PLACES: dict[str, Choice[Boxes]] = {box: Choice(box, "", (box,), button=f"Box {box}") for box in BOXES}
_LEGEND = (("1-9", "Place"),)
_COACH = "demented#The coach"


class PlayingDemented(Playing[DementedMatch]):
    def __init__(self, session: Session, match: DementedMatch, seat: int, visit: Visit | None = None) -> None:
        super().__init__(session, match, seat, visit)
        self._duel = Duel(visit, match) if visit else None
        self._came_to_play = not self.done
        self._resigned = False
        self._won = 0  # by the last card
        self._hint: dict[str, float] | None = None

    @classmethod
    async def opening(cls, session: Session, kind: GameKind, mode: Mode) -> SoloTerms | None:
        choices = [Choice(ENTER, "Deal", True), Choice(" ", "", True), Choice(ESC, "Back", False)]
        page = pages.opening(
            session.picture("demented"),
            style_for(session.charset),
            mode is Mode.DAILY,
            by_touch=session.by_touch,
        )
        return (
            SoloTerms()
            if await session.ask(
                Step(page, session.worded("Press Enter to deal.", "Ready?"), choices, help="demented")
            )
            else None
        )

    async def arrive(self) -> None:
        await super().arrive()
        if self.visit and not self.visit.table.private:
            self.session.doing = "playing a duel"

    def scene(self) -> Field:
        session, view = self.session, self.match.view(self.seat)
        notes = coaching.hint_notes(self._hint, view.stake) if self._hint else None
        cheer = session.picture("meld") if self._won else ()
        style = style_for(session.charset)
        field = Field(view, self.title(), style, notes, self._won, cheer)
        return self._duel.with_rivals(field) if self._duel else field

    def side_keys(self) -> Sequence[Choice[Action]]:
        if self._duel:
            return [*self._duel.fields_key(), *super().side_keys()]
        return (
            ()
            if self.match.between_rounds(self.seat)
            else (Choice("H", "Hint", self._give_hint, corner=True),)
        )

    async def carry_on(self) -> None:
        if not self.match.between_rounds(self.seat):
            await self._place(await self.ask(self._turn))
            return
        await self._end_round()
        if not self.match.finished(self.seat):
            await self.act(self.match.next_round)

    async def gave_up(self) -> None:
        self._resigned = True

    async def sum_up(self) -> Next:
        if not self.match.was_quit(self.seat):
            await self._end_round()
        page, more = await self._summary(await self.ranking())
        while not isinstance(answer := await self.close(page, more, _COACH), Next):
            await answer()
        return answer

    async def sum_up_at(self, visit: Visit) -> None:
        assert self._duel
        if self._came_to_play and self.seat != WATCHER:
            if not self.match.was_quit(self.seat):
                await self._end_round()
            elif not self._resigned:
                table_notice(self.session, "Your duel has been ended, and scores as it stood.")
            await self._show_own_game()
        await self._duel.show_standings(self._show_own_game)

    async def ranking(self) -> list[str]:
        if self.match.saved and not self.match.ranked(self.seat):
            return ["You placed no card, so this game is not ranked."]
        return await super().ranking()

    def _turn(self) -> Step[Boxes]:
        field = self.scene()
        view, boxes = field.view, field.view.moves()
        choices = [_PLACES[box] for box in boxes]
        prompt = f"Which box for the {view.red}?"
        if len(boxes) == 1:
            choices.append(Choice(ENTER, "", tuple(boxes)))
        elif view.is_settled:
            choices.append(Choice(ENTER, "Place the rest", tuple(boxes)))
            prompt += " Any will do: no meld is left to make."
        if self._hint:
            prompt = coaching.hint_prompt(self._hint, view)
        return Step(field, prompt, choices, _LEGEND, "demented", _why_not, your_turn=True)

    async def _place(self, boxes: Boxes) -> None:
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

    async def _end_round(self) -> None:
        reviews = await self.match.reviews(self.seat)
        verdict = coaching.verdict(self.match.view(self.seat), reviews[-1])
        onward = "Summary" if self.match.finished(self.seat) else "Next round"
        choices: list[Choice[Action | None]] = [
            Choice(ENTER, onward, None),
            Choice(" ", "", None),
            *([] if self.session.by_touch else [Choice(ESC, "", None)]),  # a phone's Back must not deal
            *self._offer(coaching.worst(reviews[-1:], len(reviews))),
        ]

        def step() -> Step[Action | None]:
            field = self.scene()._replace(caption=verdict)
            return Step(
                field, self.session.worded("Round over. Press Enter.", "Round over."), choices, help=_COACH
            )

        self.session.call.drop_keys()
        with suppress(Overtaken):  # the clock or the sysop has ended the game
            while action := await self.ask(step):
                await action()
        self._won = 0

    async def _summary(self, ranking: Sequence[str]) -> tuple[Scene, list[Choice[Action]]]:
        match, session, game = self.match, self.session, Game()
        game.rounds, reviews = match.finished_rounds(self.seat), await match.reviews(self.seat)
        art = session.picture("win" if match.earned.bests or match.earned.records else "demented")
        page = pages.summary(
            art, style_for(session.charset), game, reviews, ranking, by_touch=session.by_touch
        )
        return page, self._offer(coaching.worst(reviews))

    async def _show_own_game(self) -> None:
        """In a duel."""
        page, more = await self._summary([])
        choices: list[Choice[Action | None]] = [
            *more,
            Choice(ENTER, "Standings", None),
            Choice(ESC, "", None),
        ]
        self.session.call.drop_keys()
        while action := await self.session.ask(
            Step(page, "You have played your cards.", choices, help=_COACH)
        ):
            await action()

    def _offer(self, worst: tuple[int, Slip] | None) -> list[Choice[Action]]:
        return [Choice("W", "Worst placement", partial(self._show_slip, *worst))] if worst else []

    async def _show_slip(self, number: int, slip: Slip) -> None:
        field = coaching.replayed(self.scene(), self.match.finished_rounds(self.seat), number, slip)
        await self.session.pause(
            field, f"Round {number}, card {slip.turn}: your worst placement.", "Back", _COACH
        )


def _why_not(key: str) -> str | None:
    return f"Box {key} is taken. Pick an empty one." if key in BOXES else None
