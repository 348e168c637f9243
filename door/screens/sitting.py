"""A caller at one game. Whatever the game, each move is stored before anything shows it."""

import json
import os
from abc import ABC, abstractmethod
from random import Random, SystemRandom
from typing import Any, ClassVar, Generic, TypeVar

from ansi.keys import ENTER, ESC
from door.log import log
from door.screens.session import Session
from door.store import games
from door.store.errors import DayClosed, Refused
from door.store.records import record
from door.store.standings import GameName
from door.ui.step import Choice, Leave, Scene, Step
from door.ui.theme import listed
from engine import records
from engine.dallas.game import Game as Dallas
from engine.demented.rules import Game as Demented

G = TypeVar("G", Demented, Dallas)


class Sitting(ABC, Generic[G]):
    """A game supplies the abstract methods, and needs to know nothing of saving, quitting or hang-up."""

    name: ClassVar[GameName]
    cost_of_ending: ClassVar[str]
    cost_of_hints: ClassVar[str]

    def __init__(self, session: Session, game: G, kept: games.Game | None = None) -> None:
        self.session = session
        self.game: G = game
        self.kept = kept  # None for a guest, and until the first deal
        self.seed = kept.seed if kept else os.urandom(16).hex()
        self.daily = bool(kept and kept.daily)
        self.hinted = bool(kept and kept.hinted)
        self.earned = games.Earned()
        self._stored_score = kept.score if kept else 0

    @abstractmethod
    def shuffle(self, rng: Random) -> None:
        """Deal the next round of `self.game`."""

    @abstractmethod
    async def advance(self) -> None:
        """Carry an unfinished game on by a step, from whatever position it is in."""

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    async def result(self) -> games.Result: ...

    @abstractmethod
    async def sum_up(self) -> None: ...

    async def run(self) -> None:
        while not self.game.over:
            try:
                await self.advance()
            except Leave:
                if not self.game.over and await self._keeps_for_later():
                    return
        await self.sum_up()

    async def begin(self, daily: bool, level: str | None = None, opponents: int = 0) -> None:
        """Deal the first round. Raises Refused if the player may not start this game."""
        session, settings = self.session, self.session.services.settings
        today = settings.today()
        if daily:
            self.daily, self.seed = True, await session.read(games.daily_seed, self.name, today)
        deal = self._deal()
        if session.player:
            self.kept = await session.write(
                games.start,
                session.player,
                self.name,
                deal,
                today,
                level=level,
                opponents=opponents,
                daily=daily,
                per_day=settings.games.per_day,
            )
            self.seed = self.kept.seed

    async def deal_next(self) -> None:
        number = len(self.game.rounds)
        await self._save(round=number, deal=self._deal())

    async def play(self, *moves: object) -> None:
        game = self.game
        position = len(game.rounds[-1].moves)
        texts = [str(move) for move in moves]
        for text in texts:
            game.play(text)
        result = await self.result() if game.over else None
        score = self.score()
        changed = score if score != self._stored_score else None
        await self._save(round=len(game.rounds), position=position, moves=texts, score=changed, result=result)
        self._stored_score = score

    async def save_taken_back(self) -> None:
        """Drop from the save the moves that the round in play no longer has."""
        if self.kept and self.session.player:
            rounds, today = self.game.rounds, self.session.today()
            where = {"round": len(rounds), "keep": len(rounds[-1].moves)}
            await self.session.write(games.take_back, self.session.player, self.kept.id, today, **where)

    def score(self) -> int:
        """What the player keeps if the game goes no further."""
        return self.game.totals[0]

    async def agrees_to_hints(self) -> bool:
        if self.kept and self.session.player and not self.hinted:
            warning = f"{self.cost_of_hints.capitalize()}. Show the hint?"
            if not await self.session.confirm(self.scene(), warning, "Yes, show the hint", "No", self.name):
                return False
            today = self.session.today()
            await self.session.write(games.mark_hinted, self.session.player, self.kept.id, today)
            self.session.services.scores_changed()
        self.hinted = True
        return True

    def standing(self) -> str:
        """What the finished game did for the player."""
        if not self.kept:
            return "Guests are not ranked. Call again with a name to get on the tables."
        if self.hinted:
            return f"You took a hint: {self.cost_of_hints}."
        earned = self.earned
        words = [f"You are number {earned.place_today} today."] if earned.place_today else []
        if feats := earned.records or earned.bests:
            words.append(
                f"A new {'house record' if earned.records else 'personal best'} for {listed(list(feats))}!"
            )
        return " ".join(words)

    def _deal(self) -> str:
        number = len(self.game.rounds) + 1
        self.shuffle(Random(f"{self.seed} deal {number}") if self.daily else SystemRandom())
        return json.dumps(self.game.rounds[-1].deal.to_record(), separators=(",", ":"))

    async def _save(self, **what: Any) -> None:
        if self.kept and self.session.player:
            today = self.session.today()
            earned = await self.session.write(games.save, self.session.player, self.kept.id, today, **what)
            if earned:
                self.earned = earned
                self.session.services.scores_changed(newsworthy=bool(earned.records))

    async def _keeps_for_later(self) -> bool:
        """Ask what Quit should mean. Ending the game is done here."""
        if self.kept and self.kept.daily and self.kept.daily < self.session.today():
            raise DayClosed
        end, stay = (
            [Choice("E", "End the game", "end")],
            [Choice(ESC, "Play on", "stay"), Choice("N", "", "stay")],
        )
        if self.kept:
            until = " until midnight" if self.daily else " for later"
            prompt = f"Keep this game{until}, or end it? {self.cost_of_ending}"
            first = [
                Choice("K", f"Keep it{until}", "keep"),
                Choice(ENTER, "", "keep"),
                Choice("Q", "", "keep"),
            ]
        else:
            prompt = "End this game? A guest's game cannot be kept."
            first = [Choice("Y", "", "end"), Choice("Q", "", "end")]
        answer = await self.session.ask(Step(self.scene(), prompt, first + end + stay, help=""))
        if answer == "end":
            if self.game.between_rounds:
                await self.deal_next()  # a record can only be quit within a round
            await self.play("quit")
        return answer == "keep"


async def load(session: Session, kept: games.Game) -> records.Game:
    """A saved game, replayed to where it stopped."""
    try:
        return records.from_record(record(*await session.read(games.load, kept.id)))
    except ValueError as error:
        # Left open, it would bar the player from this game for good.
        log.error("saved game %d cannot be replayed, and is ended as it stood: %s", kept.id, error)
        assert session.player
        result = games.Result(kept.score, given_up=True)
        await session.write(
            games.save, session.player, kept.id, session.today(), round=kept.round, result=result
        )
        raise Refused("Sorry: your saved game cannot be read, and has been ended as it stood.") from None
