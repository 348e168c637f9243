"""Bytes on the wire in whole games, on an emulated CP437 terminal with animations on."""

import re
from contextlib import closing
from random import Random

from door.store.players import set_preferences
from door.ui.preferences import Preferences
from engine.demented.rules import BOXES, ROUNDS
from tests.bench import players, servers
from tests.bench.callers import dial
from tests.bench.report import Invalid, Row, amount, capped, percentile
from tests.bench.tour import MENU
from tests.support.players import dallas_verb
from tests.support.terminal import KEYS, PROMPT, TelnetTerminal

NAMES = ("bytes",)
_DEMENTED_GAMES = 5
_OPPONENTS = "123" * 4  # a game of Dallas for each
_MOST_KEYS = 5_000  # in one game
# All that is read from the screen, beside the keys on offer.
_ANIMATING, _PICKING, _ROUND_OVER, _GAME_OVER = "Skip", "arrows", "Round over", "Game over"


def measure(run):
    data, rng = run.new_folder(), Random(0)
    with players.filling(data) as db:
        for name in ("keys", "screens"):
            # Asked for, lest a busy machine pass for a slow line and get the cheaper cards.
            set_preferences(db, players.register(db, name), {"cards": "large"})
    with servers.double_dealer(data) as server:
        with closing(_Player(server.port, "keys")) as player:
            moves = [size for _ in range(_DEMENTED_GAMES) for size in _demented(player, rng)]
            keys = [size for opponents in _OPPONENTS for size in _dallas(player, rng, opponents)]
        if len(moves) != players.moves_stored(data, "demented"):
            raise Invalid("the Demented Dealer moves that were sent are not those stored")
        # Games of their own, since a repaint changes the colour that the next update starts from.
        with closing(_Player(server.port, "screens", repaints=True)) as player:
            _demented(player, rng)
            for opponents in _OPPONENTS[:6]:
                _dallas(player, rng, opponents)
    for what, sizes, most in (("a Demented Dealer move", moves, 250), ("a Dallas key", keys, 400)):
        yield capped(f"bytes: {what}, median of {len(sizes):,}", percentile(sizes, 50), "B", most)
    yield Row("bytes: a Demented Dealer move, p90", amount(percentile(moves, 90), "B"))
    yield capped("bytes: a Dallas key, p90", percentile(keys, 90), "B", 2000)
    yield capped(
        f"bytes: a full game screen, largest of {len(player.screens):,}", max(player.screens), "B", 3000
    )
    yield Row("bytes: a full game screen, p90", amount(percentile(player.screens, 90), "B"))


class _Player:
    def __init__(self, port, name, repaints=False):
        self.screens = []
        self.opponents = str(Preferences().opponents)
        self._repaints = repaints
        self._rows = 24
        self._terminal = terminal = TelnetTerminal(dial(port, "127.0.0.1"))
        terminal.until(lambda: terminal.screen.cursor.y == PROMPT, "the first screen")
        for keys in players.logging_in(name):
            terminal.press(keys)
        terminal.expect(MENU)

    def close(self):
        self._terminal.close()

    def line(self, y):
        row = self._terminal.screen.buffer[y]
        return "".join(row[x].data for x in range(80))

    def scene(self):
        return [self.line(y) for y in range(PROMPT)]

    def press(self, key, in_game=True):
        """Returns the bytes up to the next question. Skipping an animation saves time, and no bytes."""
        size = self._send(key, in_game)
        while _ANIMATING in self.line(KEYS):
            size += self._send(" ", in_game)
        return size

    def _send(self, key, in_game):
        terminal = self._terminal
        terminal.raw = b""
        size = len(terminal.press(key).raw)
        if self._repaints and in_game:
            # A resize repaints even an animation, which any key would end.
            terminal.raw, self._rows = b"", 49 - self._rows
            terminal.report_size(80, self._rows)
            self.screens.append(len(terminal.press(b"", "").raw))
        return size


def _demented(player, rng):
    player.press("1", in_game=False)
    player.press("\r")
    sizes = []
    for _ in range(ROUNDS):
        sizes += [player.press(box) for box in rng.sample(BOXES, len(BOXES))]
        if _ROUND_OVER in player.line(PROMPT):  # or a Space came just after its animation, and moved on
            player.press("\r")
    player.press("\r", in_game=False)
    return sizes


def _dallas(player, rng, opponents):
    player.press("2", in_game=False)
    if opponents != player.opponents:  # choosing the same again draws nothing
        player.press(opponents, in_game=False)
        player.opponents = opponents
    sizes = [player.press("\r")]
    while _GAME_OVER not in player.line(PROMPT):
        if len(sizes) > _MOST_KEYS:
            raise Invalid("a game of Dallas would not end:\n" + "\n".join(player.scene()))
        bar = player.line(KEYS)
        sizes += _pick(player, rng) if _PICKING in bar else [player.press(dallas_verb(bar, rng))]
    player.press("\r", in_game=False)
    return sizes


def _pick(player, rng):
    """By a card's own key: arrows are cheap, and many would flatter the median."""
    keys = re.findall(r"\w", player.line(KEYS).partition("or arrows")[0])
    return [player.press(rng.choice(keys))]
