"""A game of Dallas from one seat or a watcher's place, solo or shared, from its deal to its summary."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import TypeVar

from ansi.frame import Strip
from ansi.keys import ENTER
from door.games.dallas import ledger, moments, review, story, turn
from door.games.dallas.characters import Character, cast
from door.games.dallas.looks import shortened
from door.games.dallas.match import DallasMatch
from door.games.dallas.opening import choose_terms, remember
from door.games.dallas.portraits import portrait
from door.games.dallas.score_sheet import score_sheet, summary
from door.games.dallas.tableau import Tableau, art_for
from door.games.dallas.turn import Asker
from door.log import log
from door.matches import solo
from door.matches.kind import GameKind
from door.matches.match import Overtaken
from door.matches.state import Setup
from door.play import playing, result, turn_time
from door.play.ending import Next
from door.play.session import Session
from door.play.taking_turns import TakingTurns
from door.play.visit import TURN_NOTICE, Action, Visit
from door.store import games
from door.store.errors import Refused
from door.store.events import Event, Kind
from door.store.games import Mode
from door.store.standings import SoloTerms
from door.store.tables import saving
from door.store.tables.model import Seat
from door.ui.page import Page
from door.ui.step import Choice, Leave, Step
from engine.dallas.ladder import RUNGS, above
from engine.dallas.moves import Connect, Draw, Swap
from engine.dallas.review import rewound
from engine.dallas.view import WATCHER, View
from engine.money import short_dollars
from engine.records import Place

T = TypeVar("T")

_BOT_SECONDS = 0.9
_LATEST_TALK = 3  # as many as can come at once. The full screen shows two.
_SUBSTITUTE = "wildcatter"  # for another caller, when a round is played on


class _Ending(Enum):
    REVIEW = auto()
    CLIMB = auto()


class PlayingDallas(TakingTurns[DallasMatch]):
    cost_of_ending = "Ending it counts as a loss."
    cost_of_hints = "a hinted game counts as a loss, even if you win"

    def __init__(self, session: Session, match: DallasMatch, seat: int, visit: Visit | None = None) -> None:
        super().__init__(session, match, seat, visit)
        bots = {at: bot for at, bot in enumerate(match.bots) if bot}
        self.characters = dict(zip(bots, cast([*bots.values()]), strict=True))
        self.sheets_seen = match.round() - 1
        if visit:
            own = visit.seat
            self.sheets_seen = own.sheets_seen if own and not own.given_up else len(match.scores)
        self._note = ""  # stays on the table until the next move
        self._receipt = ""

    @classmethod
    async def opening(cls, session: Session, kind: GameKind, mode: Mode) -> SoloTerms | None:
        return await choose_terms(session, mode)

    def view(self, round: int | None = None) -> View:
        return self.match.view(WATCHER if self.seat == playing.WATCHER else self.seat, round)

    def names(self) -> Sequence[str]:
        if self.visit:
            return [seat.name for seat in self.visit.table.seats]
        return [
            each.name if (each := self.characters.get(at)) else "You" for at in range(len(self.match.bots))
        ]

    def title(self) -> str:
        title, levels = super().title(), {bot for bot in self.match.bots if bot}
        if self.visit or len(levels) != 1:
            return title
        return title.replace("Dallas", f"Dallas: {levels.pop()} level")

    def scene(self, round: int | None = None) -> Tableau:
        remarks, heard = (self._remarks(self.visit), self.visit.heard()) if self.visit else ({}, [])
        chat = [(line.name, line.text) for line in heard[-_LATEST_TALK:]]
        tableau = Tableau(
            self.view(round),
            self.names(),
            self.title(),
            self._note,
            remarks,
            chat,
            self._earlier,
            bots=self.match.bots,
            honours={seat.number: self.visit.honours(seat) for seat in self.visit.table.seats}
            if self.visit
            else {},
            art=art_for(self.session),
            banter=self.session.preferences.banter,
        )
        return tableau if self.match.waits_on(self.seat) else tableau._replace(over_hand="")

    def asker(self, round: int | None = None) -> Asker:
        """For questions about the position as it is, or about a round that is over."""
        asked_in = self.position()

        def scene() -> Tableau:
            if not (round and self.session.is_plain):  # whose score sheet has no clock
                self.session.withdraw(TURN_NOTICE)
            if not round and self.position() != asked_in:
                raise Overtaken
            return self.scene(round)

        return Asker(self.session, scene, self.side_keys, self.clock)

    async def ask(self, make: Callable[[], Step[T]]) -> T:
        """With the ledger among its keys."""
        return await self.asker().ask(lambda scene: make())

    async def arrive(self) -> None:
        await super().arrive()
        own = self.visit.seat if self.visit else None
        if own and not own.given_up and (own.need or not self.match.over):
            await ledger.show_what_was_missed(self.session, self.match, self.scene(), self.sheets_seen)

    async def carry_on(self) -> None:
        if self.sheets_seen < len(self.match.scores):
            await self._score_round()
            if self.visit and self.visit.seat:
                await self.visit.change(saving.seen, self.visit.table.id, self.sheets_seen)
        elif self.just_dealt:
            await self._show_deal()
        else:
            before = self.view()
            with suppress(Overtaken):
                await super().carry_on()
            await self._show_since(before)

    async def bots_turn(self) -> None:
        view, bot = self.view(), self.match.bot_to_move
        name, speaker = self.names()[view.turn], self._speakers.get(view.turn)
        if speaker and view.round_number == 1 and all(each.seat != view.turn for each in view.history):
            await self.session.linger(self.scene(), speaker.says(speaker.hello), moments.SECONDS)
        else:
            await self.session.linger(self.scene(), f"{name}'s turn.", _BOT_SECONDS)
        if bot and RUNGS[bot].searches:
            self.session.show(self.scene(), f"{name} is thinking...")
        await super().bots_turn()

    def news_of_the_turn(self) -> str:
        view = self.view()
        for place, played in self.match.taken_back[-1:]:
            if place == Place(view.round_number - 1, len(view.history)):
                return ledger.taken_back(played, view, shortened(self.names()))
        return ""

    async def gave_up(self) -> None:
        self.sheets_seen = len(self.match.scores)
        await super().gave_up()

    async def sum_up_at(self, visit: Visit) -> None:
        async def look_back() -> None:
            with suppress(Leave):
                await self._review()

        await self._show_last_sheets()
        more: list[Choice[Action]] = [Choice("R", "Review", look_back)] if visit.seat else []
        await result.show_result(visit, self.match.final_scores, more, self.sheets_seen)

    async def sum_up(self) -> Next:
        await self._show_last_sheets()
        page = self._summary(await self.ranking())
        higher = [(above(bot) or RUNGS[bot]).bot for bot in self.next_bots]
        more = [Choice("R", "Review", _Ending.REVIEW)]
        if self.match.winner == self.seat and higher != self.next_bots and self.match.mode is not Mode.DAILY:
            more.insert(0, Choice("N", f"Next rung: {cast(higher)[0].name}", _Ending.CLIMB))
        while (answer := await self.close(page, more, "dallas#Scoring")) is _Ending.REVIEW:
            await self._review()
        if isinstance(answer, Next):
            return answer
        self.next_bots = higher
        await remember(self.session, SoloTerms(tuple(higher), self.match.target))
        return Next.AGAIN

    async def _review(self) -> None:
        """Of this seat's turns, once the match is over."""
        await review.show(self.session, await review.of_match(self.match, self.seat, self.names()), _play_on)

    async def _show_last_sheets(self) -> None:
        while self.match.winner is not None and self.sheets_seen < len(self.match.scores):
            await self._score_round()

    def _summary(self, ranking: Sequence[str]) -> Page:
        match, winner = self.match, self.match.winner
        won, remark = winner == self.seat, ""
        if winner is not None and (speakers := self._speakers):
            speaker = speakers.get(winner) or next(iter(speakers.values()))
            remark = speaker.says(speaker.beaten if won else speaker.gloating)
        bot = self.names()[winner] if winner is not None and match.bots[winner] else None
        art = _face(bot) if bot else self.session.picture("win" if won else "dallas")
        return summary(art, self.view(), self.names(), match.scores, winner, [*ranking, remark])

    @property
    def _speakers(self) -> Mapping[int, Character]:
        return self.characters if self.session.preferences.banter else {}

    def _remarks(self, visit: Visit) -> Mapping[int, str]:
        remarks = {seat.number: self._remark(seat) for seat in visit.table.seats}
        if self.session.is_plain and (turn := self.match.turn) is not None and not self.match.bots[turn]:
            time = turn_time.spoken(self.match, visit.tables.now())
            remarks[turn] = ", ".join(filter(None, [remarks[turn], time]))
        return remarks

    def _remark(self, seat: Seat) -> str:
        clock, number = self.match.clock, seat.number
        if seat.bot:
            return "bot"
        if number in self.match.gave_up:
            return "gave up"
        if clock and (
            (clock.live and number in clock.covered) or (clock.out_of_time and clock.seat == number)
        ):
            return "stand-in"
        return "" if seat.here or number == self.seat else "away"

    def _earlier(self) -> list[View]:
        return [self.view(round) for round in range(1, self.match.round())]

    async def _show_deal(self) -> None:
        """Once a game, since the table under a picture has to be sent twice."""
        self.just_dealt = False
        view, names, cut = self.view(), self.names(), self.match.cut
        if cut:
            first = "You go" if view.turn == self.seat else f"{names[view.turn]} goes"
            self._note = f"{names[view.dealer]} cut the highest card, {cut.label}, and dealt. {first} first."
        scene = self.scene()._replace(moment=self.session.picture("deal"))
        await self.session.linger(scene, "The cards are dealt.", moments.SECONDS)

    async def _score_round(self) -> None:
        number = self.sheets_seen + 1
        view, scores = self.view(number), self.match.scores[number - 1]
        is_last = self.match.over and number == self.match.round()
        best, remark = scores.index(max(scores)), ""
        if (speaker := self._speakers.get(best)) and not is_last and view.totals[best] < max(view.totals):
            remark = speaker.says(speaker.gaining[number % len(speaker.gaining)])
        self.session.call.drop_keys()
        choices = [Choice(ENTER, "Result" if is_last else "Next round", None), Choice(" ", "", None)]
        step = Step(
            score_sheet(view, self.names(), remark),
            self.session.worded("Round over. Press Enter.", "Round over."),
            choices,
            help="dallas#Scoring",
        )
        await self.asker(number).ask(lambda scene: step)
        self.sheets_seen = number

    async def own_move(self) -> None:
        receipt, self._receipt = self._receipt, ""
        match await turn.choose(self.asker(), hints=not self.match.table, receipt=receipt):
            case turn.Command.HINT:
                await self._give_hint()
            case turn.Command.TAKE_BACK:
                self._receipt = "Taken back."
                try:
                    await self.act(self.match.take_back)
                except Refused as refused:
                    self._receipt = str(refused)
            case (Connect() | Swap() as wheel,):  # only the draw can follow, so the table repaints once
                await self.act(self.match.play, wheel, Draw())
            case moves:
                await self.act(self.match.play, *moves)

    async def _show_since(self, before: View) -> None:
        view = self.view(before.round_number)
        if view != before:
            self._note = ""
        moves = view.history[len(before.history) :]
        if any(each.stolen for each in moves):
            await moments.show_moment(self.session, self.scene(before.round_number), moves, self._speakers)

    async def _give_hint(self) -> None:
        if await self.agrees_to_hints():
            self.session.show(self.scene(), "Thinking it over...")
            hint = await self.act(self.match.hint)
            names = self.names()
            self._note = f"*Hint: {story.advise(hint.move, self.view(), shortened(names))}* {hint.reason}"


async def review_stored(session: Session, stored: games.Game) -> None:
    try:
        finished = await review.of_stored(session, stored)
    except ValueError as fault:
        log.error("game %d cannot be reviewed: %s", stored.id, fault.__cause__ or fault)
        await session.notice("Review", "This game's record is damaged, so it cannot be reviewed.")
    else:
        await review.show(session, finished, _play_on)


async def _play_on(session: Session, finished: review.Finished, place: Place) -> None:
    """The rest of a round, as a practice match that is never stored."""
    game, seat, resources = finished.game, finished.seat, session.services.resources
    history = []
    for round in rewound(game, place).rounds:
        history.append(Event(Kind.DEAL, seat, json.dumps(round.deal.to_record())))
        history.append(Event(Kind.MOVES, seat, "\n".join(map(str, round.moves))))
    bots = tuple(None if at == seat else bot or _SUBSTITUTE for at, bot in enumerate(finished.bots))
    setup = Setup(bots, games.new_seed(resources.shuffler), Mode.PRACTICE, game.target)
    match = solo.unsaved(resources.games["dallas"], resources, setup, history)
    assert isinstance(match, DallasMatch)
    again = PlayingDallas(session, match, seat)
    with suppress(Leave):
        while again.sheets_seen <= place.round:
            await again.carry_on()
        words = f"This time you scored *{short_dollars(match.scores[place.round][seat])}* in the round."
        if place.round < len(game.scores):
            words += f" In the game it was *{short_dollars(game.scores[place.round][seat])}*."
        await session.notice("Review", words)


def _face(name: str) -> list[Strip]:
    return [Strip(), Strip(), *portrait(name)]
