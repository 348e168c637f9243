from copy import deepcopy
from types import SimpleNamespace

from door.matches.turns import TurnMatch, TurnState
from door.play.taking_turns import TakingTurns
from door.ui import parts
from door.ui.page import Page
from door.ui.step import Choice, Step
from engine.errors import IllegalMove
from engine.money import dollars


class Ends:
    """The rules. A game is one round."""

    def __init__(self, players):
        self.rounds, self.row, self.totals, self.turn, self.quit = [], [], [0] * players, 0, False

    def copy(self):
        return deepcopy(self)

    @property
    def between_rounds(self):
        return self.quit or not self.row

    @property
    def over(self):
        return bool(self.rounds) and self.between_rounds

    @property
    def winner(self):
        return self.totals.index(max(self.totals)) if self.over and not self.quit else None

    def play(self, move):
        if self.over or move not in ("left", "right", "quit"):
            raise IllegalMove("Take the left card or the right.")
        self.rounds[-1].moves.append(move)
        if move == "quit":
            self.quit = True
        else:
            self.totals[self.turn] += self.row.pop(0 if move == "left" else -1)
            self.turn = (self.turn + 1) % len(self.totals)


class EndsState(TurnState):
    stand_in = house = "lefty"

    def bots_moves(self, bot, game, rng):
        return ["left"]

    def _new_game(self):
        return Ends(len(self.seats))

    def _shuffled(self, rng):
        return {"row": rng.sample(range(100, 1000, 100), 6)}

    def _open_round(self, game, deal):
        game.rounds.append(SimpleNamespace(row=deal["row"], moves=[]))
        game.row = list(deal["row"])

    def _record(self):
        return {"format": 1, "game": "ends", "rounds": [deepcopy(vars(each)) for each in self.game().rounds]}


class EndsMatch(TurnMatch):
    state_class = EndsState

    @property
    def row(self):
        return self._state.game().row


class PlayingEnds(TakingTurns):
    def scene(self):
        row, totals = (" ".join(map(dollars, each)) for each in (self.match.row, self.match.totals))
        return Page(parts.Title(self.title()), parts.Text(f"Row: {row}."), parts.Text(f"Taken: {totals}."))

    async def own_move(self):
        choices = [Choice("L", "Left", "left"), Choice("R", "Right", "right")]
        end = await self.ask(lambda: Step(self.scene(), "Which end?", choices, help="ends"))
        await self.act(self.match.play, end)
