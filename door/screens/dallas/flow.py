"""A game of Dallas, from choosing opponents to its summary. The caller has seat 0."""

from contextlib import suppress
from random import Random

from ansi.keys import ENTER, ESC
from door.screens.dallas import going_out, moments, pages, story, turn
from door.screens.dallas.guide import guided_round
from door.screens.dallas.ledger import ask_with_ledger
from door.screens.dallas.opponents import OPPONENTS
from door.screens.dallas.table import Table
from door.screens.session import Session
from door.screens.sitting import Sitting, load
from door.store import games
from door.ui import theme
from door.ui.step import Choice, Leave, Step
from engine.dallas import bots
from engine.dallas.deal import Deal, cut
from engine.dallas.game import Game
from engine.dallas.moves import Move
from engine.dallas.view import View

_YOU = 0
_DAILY_OPPONENTS, _DAILY_LEVEL = 2, "wildcatter"
_SEARCHING_LEVEL = "tycoon"
_BUSY = 4  # with this many bots thinking, a guest's thinks less
_BOT_SECONDS = 0.9


async def play(session: Session, daily: bool, kept: games.Game | None) -> None:
    if kept:
        game = await load(session, kept)
        assert isinstance(game, Game) and kept.level
        await _Dallas(session, game, kept.level, kept).run()
    elif table := await _choose_table(session, daily):
        opponents, level = table
        sitting = _Dallas(session, Game(opponents + 1), level)
        await sitting.begin(daily, level, opponents)
        await sitting.run()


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


class _Dallas(Sitting[Game]):
    name = "dallas"
    cost_of_ending = "Ending it counts as a loss."
    cost_of_hints = "a hinted game counts as a loss, even if you win"

    def __init__(self, session: Session, game: Game, level: str, kept: games.Game | None = None) -> None:
        super().__init__(session, game, kept)
        self._level = level
        self._opponents = OPPONENTS[level][: game.players - 1]
        self._names = ("You", *(opponent.name for opponent in self._opponents))
        self._note = ""  # stays on the table until the next move
        self._receipt = ""
        self._just_dealt = False

    def shuffle(self, rng: Random) -> None:
        dealer, how = self.game.next_dealer, "dealt"
        if dealer is None and self.daily:
            dealer = self.game.players - 1
        elif dealer is None:
            tries, dealer = cut(self.game.players, rng)
            how = f"cut the highest card, {tries[-1][dealer].label}, and dealt"
        first = (dealer + 1) % self.game.players
        self._note = f"{self._names[dealer]} {how}. {self._names[first]} {'goes' if first else 'go'} first."
        self.game.deal(Deal.shuffled(dealer, rng))
        self._just_dealt = True

    def scene(self) -> Table:
        title = f"{'Daily ' * self.daily}Dallas: {self._level} level{' (hinted)' * self.hinted}"
        return Table(self.game.view(_YOU), self._names, title, self._note)

    async def advance(self) -> None:
        if self._just_dealt:
            self._just_dealt = False
            speaker = self._opponents[(len(self.game.rounds) - 1) % len(self._opponents)]
            scene = self.scene()._replace(moment=self.session.picture("deal"))
            greets = len(self.game.rounds) <= len(self._opponents)
            hello = speaker.says(speaker.hello) if greets else "A new round."
            await self.session.linger(scene, hello, moments.SECONDS)
        elif self.game.between_rounds:
            await self._score_round()
            await self.deal_next()
        elif self.game.turn == _YOU:
            await self._players_move()
        else:
            await self._bots_turn()

    async def result(self) -> games.Result:
        return games.Result(self.score(), won=self.game.winner == _YOU, given_up=self.game.quit)

    async def sum_up(self) -> None:
        game, winner = self.game, self.game.winner
        if winner is None:
            headline, remark = "You gave the game up.", ""
        else:
            await self._score_round()
            speaker = self._opponents[max(winner - 1, 0)]
            headline = f"{speaker.name} wins the game." if winner else "You win the game!"
            remark = speaker.says(speaker.gloating if winner else speaker.beaten)
        if points := self.earned.points:
            headline += (
                f" That {'earns' if points > 0 else 'costs'} you {theme.plural(abs(points), 'point')}."
            )
        art = self.session.picture("win" if winner == _YOU else "dallas")
        page = pages.summary(art, game.totals, self._names, game.target, [headline, self.standing(), remark])
        await self.session.pause(page, "Game over.", "Menu", "dallas#Scoring")

    async def _score_round(self) -> None:
        table, scores = self.scene(), self.game.scores[-1]
        best, remark = scores.index(max(scores)), ""
        # Each has one boast, and keeps it for a comeback.
        if best and not self.game.over and table.view.totals[best] < max(table.view.totals):
            remark = self._opponents[best - 1].says(self._opponents[best - 1].gloating)
        self.session.call.drop_keys()
        choices = [Choice(ENTER, "Result" if self.game.over else "Next round", None), Choice(" ", "", None)]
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
        await self.play(*moves)
        self._note = ""
        table = self.scene()
        await moments.show_moment(self.session, table, table.view.history[-len(moves) :], self._opponents)

    async def _take_back(self) -> None:
        self.game.take_back()
        self._note, self._receipt = "", "Taken back."
        await self.save_taken_back()

    async def _give_hint(self, view: View) -> None:
        if await self.agrees_to_hints():
            self.session.show(self.scene(), "Thinking it over...")
            advice = await self.session.services.think(bots.advise, view, self._rng("hint"), self._effort())
            self._note = f"*Hint: {story.suggest(advice.move, view)}* {advice.reason}"

    async def _bots_turn(self) -> None:
        seat = self.game.turn
        prompt = f"{self._names[seat]}'s turn."
        await self.session.linger(self.scene(), prompt, _BOT_SECONDS)
        if self._level == _SEARCHING_LEVEL:
            self.session.show(self.scene(), f"{self._names[seat]} is thinking...")
        while self.game.turn == seat and not self.game.between_rounds:
            view, rng = self.game.view(seat), self._rng("bot")
            if self._level == _SEARCHING_LEVEL:
                moves = await self.session.services.think(bots.plan, self._level, view, rng, self._effort())
            else:
                moves = bots.plan(self._level, view, rng)
            await self._play_and_show(*moves)

    def _rng(self, purpose: str) -> Random:
        """Fixed by the game and the position, so that hanging up never buys a different reply."""
        round = self.game.rounds[-1]
        return Random(f"{self.seed} {purpose} {round.number} {len(round.moves)}")

    def _effort(self) -> float:
        return 0.25 if not self.kept and self.session.services.thinking >= _BUSY else 1.0
