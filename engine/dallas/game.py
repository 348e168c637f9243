"""A game of Dallas: rounds, until one player leads alone with the target or more."""

from engine.dallas.deal import Deal
from engine.dallas.moves import Move, Quit, parse_move
from engine.dallas.round import Round
from engine.dallas.view import View, winner
from engine.errors import IllegalDeal, IllegalMove

TARGET = 20_000_000
PLAYERS = range(2, 5)


class Game:
    """`deal` opens each round, and `play` is the one checked way to move."""

    def __init__(self, players: int, target: int = TARGET) -> None:
        if players not in PLAYERS:
            raise ValueError("Dallas is for 2 to 4 players")
        self.players = players
        self.target = target
        self.rounds: list[Round] = []
        self.scores: list[list[int]] = []  # one row for each finished round
        self.winner: int | None = None
        self.quit = False

    def copy(self) -> "Game":
        """To try moves on. Finished rounds never change, so the two share them."""
        twin = Game(self.players, self.target)
        twin.rounds = [*self.rounds[:-1], *(round.copy() for round in self.rounds[-1:])]
        twin.scores, twin.winner, twin.quit = list(self.scores), self.winner, self.quit
        return twin

    @property
    def totals(self) -> list[int]:
        return [sum(row[seat] for row in self.scores) for seat in range(self.players)]

    @property
    def between_rounds(self) -> bool:
        return not self.rounds or self.rounds[-1].over

    @property
    def over(self) -> bool:
        return self.quit or self.winner is not None

    @property
    def turn(self) -> int:
        return self.rounds[-1].turn

    @property
    def next_dealer(self) -> int | None:
        """None before the first round, when the cut decides."""
        return (self.rounds[-1].deal.dealer + 1) % self.players if self.rounds else None

    def deal(self, deal: Deal) -> None:
        if self.over:
            raise IllegalDeal("the game is already over")
        if not self.between_rounds:
            raise IllegalDeal("the round before it is unfinished")
        if deal.dealer not in range(self.players):
            raise IllegalDeal(f'"dealer" must be a seat from 0 to {self.players - 1}')
        if self.next_dealer not in (None, deal.dealer):
            raise IllegalDeal(f'the deal passes left, so "dealer" must be {self.next_dealer}')
        self.rounds.append(Round(deal, len(self.rounds) + 1, tuple(self.totals), self.target))

    def play(self, move: Move | str) -> None:
        """Make a move for the seat whose turn it is, or raise IllegalMove and change nothing."""
        if not self.rounds:
            raise IllegalMove("No cards have been dealt.")
        round = self.rounds[-1]
        round.play(parse_move(move) if isinstance(move, str) else move)
        if isinstance(round.moves[-1], Quit):
            self.quit = True
        elif round.over:
            self.scores.append(round.scores())
            self.winner = winner(self.totals, self.target)

    def take_back(self) -> None:
        """Unmake the last move of a round that is still being played."""
        if self.between_rounds or not self.rounds[-1].moves:
            raise IllegalMove("There is nothing to take back.")
        round = self.rounds.pop()
        self.deal(round.deal)
        for move in round.moves[:-1]:
            self.play(move)

    def view(self, seat: int) -> View:
        return self.rounds[-1].view(seat)
