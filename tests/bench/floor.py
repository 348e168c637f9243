"""A server with callers playing on it, and what a window of their play costs."""

import time
from contextlib import contextmanager
from typing import NamedTuple

from tests.bench import children, players, released, servers
from tests.bench.crowd import Crowd, Tally
from tests.bench.report import Invalid, Row

EARLY_CALLERS = 100
_TURN_SECONDS = 3


class Window(NamedTuple):
    tally: Tally
    others: list[Tally]
    seconds: float
    own_cpu: float
    workers_cpu: float
    queued: float  # seconds

    @property
    def cpu(self):
        return self.own_cpu + self.workers_cpu


def noise_row(name, *windows):
    """Tells a slow server from a busy machine."""
    return Row(
        f"{name}: time waiting for a free core", *(f"{each.queued / each.seconds:.0%}" for each in windows)
    )


class Floor:
    def __init__(self, server, crowd, scripts, data=None):
        """`data` is the folder with the store, which the baseline does not have."""
        self.server = server
        self.crowd = crowd
        self.data = data
        self.callers = []
        self._scripts = scripts

    def fill_to(self, count):
        self.callers += self.crowd.admit(self._scripts[len(self.callers) : count])

    def warm_up(self, count):
        """A few callers play fast, so that what a server does only once is not charged to the window."""
        self.fill_to(count)
        self.play(3, 0.1)

    def play(self, seconds, period, *others):
        stored = self._moves_stored()
        window = self._window(lambda: self.crowd.play(seconds, (self.callers, period), *others))
        stored, tally = self._moves_stored() - stored, window.tally
        # A dropped caller's last move may be lost, and the drop is reported anyway.
        if self.data and not 0 <= tally.moves - stored <= tally.dropped:
            raise Invalid(f"{tally.moves} moves were sent and {stored} stored: the script no longer fits")
        return window

    def sit(self, seconds):
        def sitting():
            self.crowd.sit(seconds)
            return [Tally(dropped=sum(caller.dropped for caller in self.callers))]

        return self._window(sitting)

    def _window(self, action):
        began, (own, workers) = time.monotonic(), self.server.cpu_seconds()
        queued = children.queued_seconds(self.server.pid)
        tally, *others = action()
        queued = children.queued_seconds(self.server.pid) - queued
        own_after, workers_after = self.server.cpu_seconds()
        return Window(
            tally, others, time.monotonic() - began, own_after - own, workers_after - workers, queued
        )

    def _moves_stored(self):
        return players.moves_stored(self.data, "demented") if self.data else 0


def play_in_turns(floors, seconds, period):
    """A window for each. The machine's speed drifts, and so it drifts alike for all.

    Each is also charged for its CPU between its turns.
    """
    count = max(1, round(seconds / _TURN_SECONDS))
    before = [each.server.cpu_seconds() for each in floors]
    turns = [[each.play(seconds / count, period) for each in floors] for _ in range(count)]
    windows = []
    for each, (own, workers), *played in zip(floors, before, *turns, strict=True):
        own_after, workers_after = each.server.cpu_seconds()
        tally = sum((turn.tally for turn in played), Tally())
        took, queued = sum(turn.seconds for turn in played), sum(turn.queued for turn in played)
        windows.append(Window(tally, [], took, own_after - own, workers_after - workers, queued))
    return windows


@contextmanager
def double_dealer(run, most_callers, root=children.ROOT, settings=""):
    data = run.new_folder()
    if settings:
        (data / "doubledealer.toml").write_text(settings)
    scripts = players.demented_scripts(data, most_callers)
    with servers.double_dealer(data, root=root) as server, Crowd(server.port) as crowd:
        yield Floor(server, crowd, scripts, data)


def as_released(run, most_callers):
    return double_dealer(run, most_callers, released.checkout(run.folder))


@contextmanager
def baseline(run, most_callers):
    with servers.baseline(run.new_folder()) as server, Crowd(server.port) as crowd:
        yield Floor(server, crowd, players.baseline_scripts(most_callers))
