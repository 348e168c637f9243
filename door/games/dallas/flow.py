"""A game of Dallas from one seat or a watcher's place, from its deal to its summary."""

from collections.abc import Mapping, Sequence
from enum import Enum, auto
from functools import partial

from ansi.frame import Strip
from ansi.keys import ENTER
from door.games.dallas import advice, moments, turn
from door.games.dallas.asker import Asker, Clock, Side
from door.games.dallas.characters import Character, cast
from door.games.dallas.match import DallasMatch
from door.games.dallas.opening import choose_opponents, remember
from door.games.dallas.portraits import portrait
from door.games.dallas.score_sheet import score_sheet
from door.games.dallas.summary import summary
from door.games.dallas.tableau import Tableau
from door.matches import solo
from door.play.ending import Next
from door.play.playing import Playing
from door.play.session import Session
from door.store import games
from door.ui.step import Choice, Page, Step
from engine.dallas.ladder import RUNGS, above
from engine.dallas.moves import Connect, Draw, Swap
from engine.dallas.view import View

_BOT_SECONDS = 0.9


class _Ending(Enum):
    REVIEW = auto()
    CLIMB = auto()


async def play(session: Session, daily: bool, kept: games.Game | None, practice: bool = False) -> None:
    resources, player = session.services.resources, session.player
    start = partial(solo.start, DallasMatch, resources, player, practice=practice)
    if kept and player:
        match = await session.patiently(solo.resume, DallasMatch, resources, player, kept)
    elif bots := await choose_opponents(session, daily, practice):
        match = await session.patiently(start, bots, daily=daily)
    else:
        return
    playing = PlayingDallas(session, match, fresh=not kept)
    while await playing.run() is Next.AGAIN:
        playing = PlayingDallas(session, await session.patiently(start, playing.next_bots), fresh=True)


def _face(bot: str) -> list[Strip]:
    return [Strip(), Strip(), *(row.centre() for row in portrait(bot))]


class PlayingDallas(Playing[DallasMatch]):
    """A solo game. A shared table overrides the methods from `names` to `wait_for_others`."""

    cost_of_ending = "Ending it counts as a loss."
    cost_of_hints = "a hinted game counts as a loss, even if you win"

    def __init__(
        self, session: Session, match: DallasMatch, seat: int = solo.SEAT, *, fresh: bool = False
    ) -> None:
        """`fresh` if the caller has yet to see the cards dealt."""
        super().__init__(session, match, seat)
        bots = {at: bot for at, bot in enumerate(match.bots) if bot}
        self.characters = dict(zip(bots, cast([*bots.values()]), strict=True))
        self.next_bots = [*bots.values()]  # for the game after this
        self.sheets_seen = match.round() - 1
        self._fresh = fresh
        self._note = ""  # stays on the table until the next move
        self._receipt = ""

    def names(self) -> Sequence[str]:
        return [
            each.name if (each := self.characters.get(at)) else "You" for at in range(len(self.match.bots))
        ]

    def title(self) -> str:
        match = self.match
        levels = {bot for bot in match.bots if bot}
        level = f": {levels.pop()} level" if len(levels) == 1 else ""
        unranked = " (practice)" if match.practice else " (hinted)" * match.hinted
        return f"{'Daily ' * match.daily}Dallas{level}{unranked}"

    def remarks(self) -> Mapping[int, str]:
        return {}

    def chat(self) -> Sequence[tuple[str, str]]:
        return ()

    def sides(self) -> Sequence[Side]:
        return ()

    def clock(self) -> Clock:
        return "", None

    async def wait_for_others(self) -> None:
        """Until the position has changed."""
        view, bot = self.match.view(self.seat), self.match.bot_to_move
        name, speaker = self.names()[view.turn], self._speakers.get(view.turn)
        if speaker and view.round_number == 1 and all(each.seat != view.turn for each in view.history):
            await self.session.linger(self.scene(), speaker.says(speaker.hello), moments.SECONDS)
        else:
            await self.session.linger(self.scene(), f"{name}'s turn.", _BOT_SECONDS)
        if bot and RUNGS[bot].searches:
            self.session.show(self.scene(), f"{name} is thinking...")
        await self.session.patiently(self.match.advance)

    def scene(self, round: int | None = None) -> Tableau:
        view = self.match.view(self.seat, round)
        return Tableau(
            view, self.names(), self.title(), self._note, self.remarks(), self.chat(), self._earlier
        )

    def asker(self, round: int | None = None) -> Asker:
        return Asker(self.session, partial(self.scene, round), self.sides, self.clock)

    async def carry_on(self) -> None:
        match = self.match
        if self.sheets_seen < len(match.scores):
            await self._score_round()
        elif match.between_rounds():
            await self.act(match.next_round)
        elif self._fresh:
            await self._show_deal()
        else:
            before = match.view(self.seat)
            await (self._own_move() if match.waits_on(self.seat) else self.wait_for_others())
            await self._show_since(before)

    async def sum_up(self) -> Next:
        await self.show_last_sheets()
        page = self.summary(await self.ranking())
        higher = [(above(bot) or RUNGS[bot]).bot for bot in self.next_bots]
        more = [Choice("R", "Review", _Ending.REVIEW)]
        if self.match.winner == self.seat and higher != self.next_bots and not self.match.daily:
            more.insert(0, Choice("N", f"Next rung: {cast(higher)[0].name}", _Ending.CLIMB))
        while (answer := await self.close(page, more, "dallas#Scoring")) is _Ending.REVIEW:
            await self.review()
        if isinstance(answer, Next):
            return answer
        self.next_bots = higher
        await remember(self.session, higher)
        return Next.AGAIN

    async def review(self) -> None:
        """Of this seat's turns, once the match is over."""
        from door.games.dallas import review  # it plays rounds on through this class

        await review.show_match(self.session, self.match, self.seat, self.names())

    async def show_last_sheets(self) -> None:
        while self.match.winner is not None and self.sheets_seen < len(self.match.scores):
            await self._score_round()

    def summary(self, ranking: Sequence[str]) -> Page:
        match, winner = self.match, self.match.winner
        won, remark = winner == self.seat, ""
        if winner is not None and (speakers := self._speakers):
            speaker = speakers.get(winner) or next(iter(speakers.values()))
            remark = speaker.says(speaker.beaten if won else speaker.gloating)
        bot = None if winner is None else match.bots[winner]
        art = _face(bot) if bot else self.session.picture("win" if won else "dallas")
        return summary(art, match.view(self.seat), self.names(), match.scores, winner, [*ranking, remark])

    @property
    def _speakers(self) -> Mapping[int, Character]:
        return self.characters if self.session.preferences.banter else {}

    def _earlier(self) -> list[View]:
        return [self.match.view(self.seat, round) for round in range(1, self.match.round())]

    async def _show_deal(self) -> None:
        """Once a game, since the table under a picture has to be sent twice."""
        self._fresh = False
        view, names, cut = self.match.view(self.seat), self.names(), self.match.cut
        if cut and not self.match.table:
            first = "You go" if view.turn == self.seat else f"{names[view.turn]} goes"
            self._note = f"{names[view.dealer]} cut the highest card, {cut.label}, and dealt. {first} first."
        scene = self.scene()._replace(moment=self.session.picture("deal"))
        await self.session.linger(scene, "The cards are dealt.", moments.SECONDS)

    async def _score_round(self) -> None:
        number = self.sheets_seen + 1
        view, scores = self.match.view(self.seat, number), self.match.scores[number - 1]
        is_last = self.match.over and number == self.match.round()
        best, remark = scores.index(max(scores)), ""
        # Each has one boast, and keeps it for a comeback.
        if (speaker := self._speakers.get(best)) and not is_last and view.totals[best] < max(view.totals):
            remark = speaker.says(speaker.gloating)
        self.session.call.drop_keys()
        choices = [Choice(ENTER, "Result" if is_last else "Next round", None), Choice(" ", "", None)]
        step = Step(
            score_sheet(view, self.names(), remark),
            "Round over. Press Enter.",
            choices,
            help="dallas#Scoring",
        )
        await self.asker(number).ask(lambda scene: step)
        self.sheets_seen = number

    async def _own_move(self) -> None:
        receipt, self._receipt = self._receipt, ""
        match await turn.choose(self.asker(), hints=not self.match.table, receipt=receipt):
            case turn.Wish.HINT:
                await self._give_hint()
            case turn.Wish.TAKE_BACK:
                await self.act(self.match.take_back)
                self._receipt = "Taken back."
            case (Connect() | Swap() as wheel,):  # only the draw can follow, so the table repaints once
                await self.act(self.match.play, wheel, Draw())
            case moves:
                await self.act(self.match.play, *moves)

    async def _show_since(self, before: View) -> None:
        view = self.match.view(self.seat, before.round_number)
        if view != before:
            self._note = ""
        moves = view.history[len(before.history) :]
        if any(each.stolen for each in moves):
            await moments.show_moment(self.session, self.scene(before.round_number), moves, self._speakers)

    async def _give_hint(self) -> None:
        if await self.agrees_to_hints():
            self.session.show(self.scene(), "Thinking it over...")
            hint = await self.act(self.match.hint)
            self._note = f"*Hint: {advice.suggest(hint.move, self.match.view(self.seat))}* {hint.reason}"
