"""What 1,000 playing callers notice of a flood, of a caller who never reads, and of 50 tycoon tables."""

import sys

from tests.bench import children, floor, players
from tests.bench.load import CALLERS
from tests.bench.report import Invalid, Row, tail

NAMES = ("flood", "deaf", "tycoons")
_TABLES = 50
_TABLE_KEY_SECONDS = 0.05
_LEAST_THINKING = 0.8  # of the tables' time
_LEAD_SECONDS = 2
_SETTINGS = "[limits]\ncalls_per_minute = 0\n"  # or a nuisance would be kept out, and disturb nobody
_TITLES = {"flood": "one client floods", "deaf": "one client never reads"}


def measure(run):
    with floor.double_dealer(run, run.size(CALLERS), settings=_SETTINGS) as here:
        here.warm_up(run.size(floor.EARLY_CALLERS))
        here.fill_to(run.size(CALLERS))
        here.play(1, 1)
        quiet = here.play(run.seconds, 1)
        for name in _TITLES:
            if name in run.names:
                yield from _nuisance(run, here, quiet, name)
        if "tycoons" in run.names:  # last, since their work outlasts the window
            yield from _tycoons(run, here, quiet)


def _others(measure, window, quiet):
    row, dropped = tail(measure, window.tally.wait_ms(99), quiet.tally.wait_ms(99)), window.tally.dropped
    if dropped:
        return row._replace(figure=f"{row.figure}, {dropped} dropped", met=False)
    # Anything would pass beside a server that was already falling behind.
    return row._replace(baseline=f"{row.baseline}, not quiet", met=None) if quiet.tally.held else row


def _shares(name, window, quiet):
    loads = (
        f"{each.own_cpu / each.seconds:.0%} + {each.workers_cpu / each.seconds:.0%}"
        for each in (window, quiet)
    )
    return Row(f"{name}: share of a core, server + workers", *loads)


def _nuisance(run, here, quiet, name):
    said = run.new_folder() / "said"
    command = [sys.executable, "-m", "tests.bench.nuisance", name, here.server.port]
    with said.open("w") as file, children.child(command, stdout=file) as process:
        here.play(_LEAD_SECONDS, 1)
        window = here.play(run.seconds, 1)
        if process.poll() is not None:
            raise Invalid(f"the {name} client stopped early")
    here.sit(1)
    yield _others(f"{name}: others' p99 while {_TITLES[name]}", window, quiet)
    yield Row(f"{name}: times cut off", f"{len(said.read_text().splitlines()):,}")
    yield _shares(name, window, quiet)
    yield floor.noise_row(name, window, quiet)


def _tycoons(run, here, quiet):
    tables = (here.crowd.admit(players.tycoon_scripts(here.data, run.size(_TABLES))), _TABLE_KEY_SECONDS)
    here.play(_LEAD_SECONDS, 1, tables)
    before = players.moves_stored(here.data, "dallas")
    window = here.play(run.seconds, 1, tables)
    moves = players.moves_stored(here.data, "dallas") - before
    # A table's key is held back only while its last one waits behind a bot.
    (tally,) = window.others
    thinking = tally.held / (tally.held + tally.keys)
    if tally.dropped or not window.workers_cpu or (thinking < _LEAST_THINKING and not run.smoke):
        raise Invalid(f"the tables thought for {thinking:.0%} of the time, and {tally.dropped} were dropped")
    yield _others(f"tycoons: others' p99 while {_TABLES} tables think", window, quiet)
    yield Row("tycoons: tables' time spent waiting on a bot", f"{thinking:.0%} ({moves:,} moves)")
    yield _shares("tycoons", window, quiet)
    yield floor.noise_row("tycoons", window, quiet)
