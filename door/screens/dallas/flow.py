"""A game of Dallas, from choosing opponents to its summary. The caller has seat 0."""

from contextlib import suppress

from ansi.keys import ENTER, ESC
from door.games import solo
from door.games.dallas import DallasMatch
from door.screens.dallas import going_out, moments, pages, story, turn
from door.screens.dallas.guide import guided_round
from door.screens.dallas.ledger import ask_with_ledger
from door.screens.dallas.opponents import OPPONENTS
from door.screens.dallas.table import Table
from door.screens.playing import Playing
from door.screens.session import Session
from door.store import games
from door.ui import theme
from door.ui.step import Choice, Leave, Step
from engine.dallas import bots
from engine.dallas.moves import Move
from engine.dallas.view import View

_YOU = 0
_DAILY_OPPONENTS, _DAILY_LEVEL = 2, "wildcatter"
_SEARCHING_LEVEL = "tycoon"
_BOT_SECONDS = 0.9


async def play(session: Session, daily: bool, kept: games.Game | None) -> None:
    means, player = session.services.means, session.player
    if kept and player:
        await _Dallas(session, await session.patiently(solo.resume, DallasMatch, means, player, kept)).run()
    elif table := await _choose_table(session, daily):
        opponents, level = table
        match = await session.patiently(
            solo.start, DallasMatch, means, player, [level] * opponents, daily=daily
        )
        screen = _Dallas(session, match)
        screen.dealt()
        await screen.run()


async def _choose_table(session: Session, daily: bool) -> tuple[int, str] | None:
    opponents, level = (
        (_DAILY_OPPONENTS, _DAILY_LEVEL)
        if daily
        else (session.preferences.opponents, session.preferences.level)
    )
    chosen = ""
    while True:
        newcomer = not session.preferences.offered_guide
        page = pages.opening(session.picture("dallas"), opponents, level, daily=daily, newcomer=newcomer)
        choices = [
            Choice(ENTER, "Deal", "deal"),
            Choice("G", "Guided round", "guide"),
            Choice(ESC, "Back", "back"),
        ]
        if not daily:
            choices[:0] = [*(Choice(count, "", count) for count in "123"), Choice("L", "Level", "level")]
        legend = () if daily else (("1-3", "Opponents"),)
        match await session.ask(Step(page, f"{chosen}Press Enter to deal.", choices, legend, "dallas")):
            case "back":
                return None
            case "deal":
                await session.prefer(
                    offered_guide=True, **({} if daily else {"opponents": opponents, "level": level})
                )
                return opponents, level
            case "guide":
                with suppress(Leave):
                    await guided_round(session)
                    await session.prefer(offered_guide=True)
                    level = level if daily else bots.LEVELS[0]  # a first game that can be won
            case "level":
                level = bots.LEVELS[(bots.LEVELS.index(level) + 1) % len(bots.LEVELS)]
            case count:
                opponents = int(count)
        chosen = f"You will face {theme.plural(opponents, level)}. "


class _Dallas(Playing[DallasMatch]):
    cost_of_ending = "Ending it counts as a loss."
    cost_of_hints = "a hinted game counts as a loss, even if you win"

    def __init__(self, session: Session, match: DallasMatch) -> None:
        super().__init__(session, match)
        self._level = match.bots[1] or ""
        self._opponents = OPPONENTS[self._level][: len(match.bots) - 1]
        self._names = ("You", *(opponent.name for opponent in self._opponents))
        self._note = ""  # stays on the table until the next move
        self._receipt = ""
        self._just_dealt = False

    def dealt(self) -> None:
        view, cut = self.match.view(_YOU), self.match.cut
        how = f"cut the highest card, {cut.label}, and dealt" if cut and view.round_number == 1 else "dealt"
        first = view.turn
        self._note = (
            f"{self._names[view.dealer]} {how}. {self._names[first]} {'goes' if first else 'go'} first."
        )
        self._just_dealt = True

    def scene(self) -> Table:
        title = f"{'Daily ' * self.match.daily}Dallas: {self._level} level{' (hinted)' * self.match.hinted}"
        return Table(self.match.view(_YOU), self._names, title, self._note)

    async def carry_on(self) -> None:
        if self._just_dealt:
            self._just_dealt = False
            speaker = self._opponents[(self.match.round() - 1) % len(self._opponents)]
            scene = self.scene()._replace(moment=self.session.picture("deal"))
            greets = self.match.round() <= len(self._opponents)
            hello = speaker.says(speaker.hello) if greets else "A new round."
            await self.session.linger(scene, hello, moments.SECONDS)
        elif self.match.between_rounds():
            await self._score_round()
            await self.act(self.match.next_round)
            self.dealt()
        elif self.match.turn == _YOU:
            await self._players_move()
        else:
            await self._bots_turn()

    async def sum_up(self) -> None:
        game, winner = self.match, self.match.winner
        if winner is None:
            headline, remark = "You gave the game up.", ""
        else:
            await self._score_round()
            speaker = self._opponents[max(winner - 1, 0)]
            headline = f"{speaker.name} wins the game." if winner else "You win the game!"
            remark = speaker.says(speaker.gloating if winner else speaker.beaten)
        if points := self.match.earned.points:
            headline += (
                f" That {'earns' if points > 0 else 'costs'} you {theme.plural(abs(points), 'point')}."
            )
        art = self.session.picture("win" if winner == _YOU else "dallas")
        page = pages.summary(
            art, game.totals, self._names, game.view(_YOU).target, [headline, self.standing(), remark]
        )
        await self.session.pause(page, "Game over.", "Menu", "dallas#Scoring")

    async def _score_round(self) -> None:
        table, scores = self.scene(), self.match.scores[-1]
        best, remark = scores.index(max(scores)), ""
        # Each has one boast, and keeps it for a comeback.
        if best and not self.match.over and table.view.totals[best] < max(table.view.totals):
            remark = self._opponents[best - 1].says(self._opponents[best - 1].gloating)
        self.session.call.drop_keys()
        choices = [Choice(ENTER, "Result" if self.match.over else "Next round", None), Choice(" ", "", None)]
        sheet = pages.score_sheet(table.view, self._names, remark)
        await ask_with_ledger(
            self.session, table, Step(sheet, "Round over. Press Enter.", choices, help="dallas#Scoring")
        )

    async def _players_move(self) -> None:
        table = self.scene()
        receipt, self._receipt = self._receipt, ""
        move = await turn.choose_move(self.session, table, receipt)
        if move == turn.HINT.result:
            await self._give_hint(table.view)
        elif isinstance(move, str):
            await self._take_back()
        elif await self._means_it(table, move):
            await self._play_and_show(move)

    async def _means_it(self, table: Table, move: Move) -> bool:
        warning = going_out.warning(table.view, move, self._names)
        if warning is None or turn.is_forced(table.view):
            return True
        return await self.session.confirm(table, warning, "Yes, go out", "No", "dallas#Scoring")

    async def _play_and_show(self, *moves: Move) -> None:
        await self.act(self.match.play, *moves)
        await self._show_latest(len(moves))

    async def _show_latest(self, count: int) -> None:
        self._note = ""
        table = self.scene()
        await moments.show_moment(self.session, table, table.view.history[-count:], self._opponents)

    async def _take_back(self) -> None:
        await self.act(self.match.take_back)
        self._note, self._receipt = "", "Taken back."

    async def _give_hint(self, view: View) -> None:
        if await self.agrees_to_hints():
            self.session.show(self.scene(), "Thinking it over...")
            advice = await self.act(self.match.hint)
            self._note = f"*Hint: {story.suggest(advice.move, view)}* {advice.reason}"

    async def _bots_turn(self) -> None:
        seat = self.match.view(_YOU).turn
        prompt = f"{self._names[seat]}'s turn."
        await self.session.linger(self.scene(), prompt, _BOT_SECONDS)
        if self._level == _SEARCHING_LEVEL:
            self.session.show(self.scene(), f"{self._names[seat]} is thinking...")
        before = len(self.match.view(_YOU).history)
        await self.session.patiently(self.match.advance)
        await self._show_latest(len(self.match.view(_YOU).history) - before)
