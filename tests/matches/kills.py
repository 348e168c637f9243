"""Two doors, a telnet caller and a bot play one game, while their processes are killed at random.

python -m tests.matches.kills SEED KILLS
"""

import json
import re
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from random import Random

import engine
from door.games.dallas.match import DallasState
from door.matches.state import Setup
from door.store.events import Event, Kind
from door.store.games import Mode
from engine.dallas.view import WATCHER
from engine.records import to_record
from tests.support.players import dallas_keys
from tests.support.program import Install
from tests.support.terminal import KEYS, PATIENCE

_DOORS, _TELNET = {"Ann": 1, "Bob": 2}, "Cyd"
_ONLY_ENTER = re.compile(r"While you were away|Round over")
_ASKED = re.compile(r"\bX Discard|\bD Draw|arrows|Y Yes|Esc ")
_IN_FLIGHT_SECONDS = 0.03  # from a key to the others' screens, or about
_BOT_SECONDS = 1.0


class Game:
    def __init__(self, install, seed, target_keys=""):
        self.install, self.rng = install, Random(seed)
        self.tally = Counter()
        self.events, self.positions = [], set()
        self.server = install.serve()
        self.callers = {name: install.door(**_caller(name)) for name in _DOORS}
        self.callers[_TELNET] = self.server.register(_TELNET)
        host, *guests = self.callers.values()
        for key in f"TNSS{target_keys}\r":
            host.press(key)
        for guest in guests:
            guest.press("T", "Sit down").press("1", "Waiting for players")
        host.press("B", "Which bot").press("\r", "Trading row|While you were away")
        seats = install.query("SELECT bot, name FROM seats LEFT JOIN players ON id = player ORDER BY seat")
        bots, self.names = zip(*seats, strict=True)
        ((target,),) = install.query("SELECT target FROM games")
        self.state = DallasState(Setup(bots, "", Mode.SHARED, target))
        self._read_store()

    def play(self, chance, most_kills):
        """Each key, and each of the bot's turns, has this chance of a kill right behind it."""
        while not self.state.over:
            killing = self.tally["kills"] < most_kills and self.rng.random() < chance
            if name := self.names[self.state.turn]:
                self._press_a_key(name, killing)
            else:
                self._watch_the_bot(killing)
            self._check_screens()
        return self

    def _press_a_key(self, name, killing):
        caller, seat = self.callers[name], self.state.turn
        self._until(lambda: self._is_asked(caller) or self.state.turn != seat, f"{name} to be asked")
        if self.state.turn != seat:  # a key from before a kill has got through
            return
        before = self._moves_by(seat)
        undoing = "U Undo" in caller.lines[KEYS] and self.rng.random() < 0.15
        *arrows, key = ["U"] if undoing else dallas_keys(caller, self.rng)
        for arrow in arrows:
            caller.press(arrow)
        if killing:
            caller.send(key)
            time.sleep(self.rng.random() * _IN_FLIGHT_SECONDS)
            self._kill(self.rng.choice([name, name, *self.callers]))
        else:
            caller.press(key)
        self._read_store()
        assert self._moves_by(seat) - before <= 1, f"one key of {name}'s moved twice: {self.events[-4:]}"

    def _watch_the_bot(self, killing):
        mark = self.state.mark(0)
        if killing:
            time.sleep(self.rng.random() * _BOT_SECONDS)
            self._kill(*self.rng.sample(list(self.callers), self.rng.randint(1, 3)))
        self._until(lambda: self.state.mark(0) != mark, "the bot's turn")

    def _kill(self, *names):
        for name in names:
            process = self.callers[name].process if name in _DOORS else self.server.process
            process.kill()
            process.wait()
            self.tally["kills"] += 1
        for name in names:
            self.callers[name].until_closed()
        self._check_screens()
        for name in names:
            self.callers[name].close()
            self.callers[name] = self._call_again(name)

    def _call_again(self, name):
        if name in _DOORS:
            caller = self.install.on_pty("door", self.install.door_sys(**_caller(name)))
            caller.expect("Press Enter").send("\r")
        else:
            self.server = self.install.serve()
            caller = self.server.call().expect("Your name").press(f"{name}\r", "Password for")
            caller.send("tumbleweed\r")
        if "What will it be" in caller.expect("What will it be|Waiting for you").text:
            caller.press("T", "New table")
        return caller.press("1")

    def _is_asked(self, caller):
        if _ONLY_ENTER.search(caller.text):
            caller.press("\r")
            return False
        return _shown(caller) == _position(self.state.game()) and _ASKED.search(caller.lines[KEYS])

    def _until(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            screens = "\n\n".join(caller.text for caller in self.callers.values())
            assert time.monotonic() < deadline, f"gave up waiting for {what}:\n{screens}"
            for caller in self.callers.values():
                caller.read(0.005)
            self._read_store()

    def _check_screens(self):
        """The store is read last: whatever was shown before then must be in it."""
        for caller in self.callers.values():
            caller.until(lambda caller=caller: caller.ended or caller.at_rest())
        shown = {name: _shown(caller) for name, caller in self.callers.items()}
        self._read_store()
        for name, position in shown.items():
            assert not position or position in self.positions, f"not stored:\n{self.callers[name].text}"
            self.tally["screens checked"] += bool(position)

    def _read_store(self):
        rows = self.install.query("SELECT kind, seat, text FROM events ORDER BY number")
        events = [Event(Kind(kind), seat, text) for kind, seat, text in rows]
        assert events[: len(self.events)] == self.events, "an event that was stored has changed or gone"
        for event in events[len(self.events) :]:
            assert event.kind is not Kind.MOVES or event.seat == self.state.turn, f"out of turn: {event}"
            for text in event.text.splitlines() if event.kind is Kind.MOVES else [event.text]:
                self.state = self.state.after([event._replace(text=text)])
                self.tally[event.kind.value] += 1
                if self.state.game().rounds:
                    self.positions.add(_position(self.state.game()))
        self.events = events

    def _moves_by(self, seat):
        """Less the draws, which need no key when there is no wheel to be had."""
        kinds = (Kind.MOVES, Kind.TAKE_BACK)
        return sum(each.seat == seat and each.kind in kinds and each.text != "draw" for each in self.events)

    def check_the_record(self):
        out = self.install.folder / "out"
        assert self.install.run("export", "Ann", "--out", out).returncode == 0
        (record,) = (json.loads(path.read_text()) for path in out.iterdir())
        assert record["rounds"] == to_record(self.state.game())["rounds"]
        scores = self.install.query("SELECT score FROM seats ORDER BY seat")
        assert list(engine.replay(record).totals) == [score for (score,) in scores]
        assert self.install.query("PRAGMA integrity_check") == [("ok",)]
        assert "Traceback" not in self.install.log


def _caller(name):
    return {"name": f"{name} Ewing", "alias": name, "number": _DOORS[name], "node": _DOORS[name]}


def _position(game):
    """As much as any screen tells of it in figures."""
    view = game.view(WATCHER)
    return view.round_number, view.deck_size, view.ewing_deck_size, tuple(sorted(view.hand_sizes))


def _shown(caller):
    text = caller.text
    found = re.search(r"Round (\d+).*Deck (\d+) +Ewing deck (\d+)", text, re.DOTALL)
    hands = sorted(map(int, re.findall(r"^.(\d+) (?:Ewing )?card", text, re.MULTILINE)))
    return (*map(int, found.groups()), tuple(hands)) if found and len(hands) == 4 else None


if __name__ == "__main__":
    seed, kills = map(int, sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder, closing(Install(Path(folder))) as install:
        game = Game(install, seed).play(0.7, kills)
        game.check_the_record()
        print(dict(game.tally))
