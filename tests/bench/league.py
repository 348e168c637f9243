"""Reading a day of a league's mail: its CPU at two sizes, and what 1,000 playing callers notice of it."""

import resource
import subprocess
import sys
from datetime import date, timedelta

from door.catalog import GAMES
from door.league import key_file, packets
from tests.bench import children, floor
from tests.bench.load import CALLERS
from tests.bench.report import Invalid, Row, capped, compared
from tests.league.boards import a_try
from tests.support.stores import ensure_store

NAMES = ("league", "league-callers")
_BOARDS, _TRIES = 50, 20
_MOST_SECONDS, _MOST_TIMES, _MOST_MS = 15, 12, 50
_SECRET = bytes(32)
SETTINGS = "[board]\nname = 'Bench'\n[league]\ninbound = 'in'\noutbound = ['out']\n"


def measure(run):
    boards = run.size(_BOARDS)
    if "league" in run.names:
        day, ten = (_cpu_of_reading(run, count) for count in (boards, 10 * boards))
        yield capped("league: CPU to read 50 boards of 20 tries", day, "s", _MOST_SECONDS)
        yield compared("league: CPU to read ten times that", ten, day, "s", _MOST_TIMES)
    if "league-callers" in run.names:
        yield from _beside_callers(run, 10 * boards)


def _cpu_of_reading(run, boards):
    data = run.new_folder()
    (data / "doubledealer.toml").write_text(SETTINGS)
    ensure_store(data / "doubledealer.db")
    deliver(data, boards)
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    said = subprocess.run(_command(data, "sync"), check=True, capture_output=True, text=True).stdout
    if f"taken in: {boards}," not in said or "Refused" in said:
        raise Invalid(said)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def _beside_callers(run, boards):
    """The command is not at low priority, as the server's own sync is. There is mail for the whole window."""
    with floor.double_dealer(run, run.size(CALLERS), settings=SETTINGS) as here:
        here.warm_up(run.size(floor.EARLY_CALLERS))
        here.fill_to(run.size(CALLERS))
        quiet = here.play(run.seconds, 1)
        deliver(here.data, boards)
        with children.child(_command(here.data, "sync"), stdout=subprocess.DEVNULL) as sync:
            busy = here.play(run.seconds, 1)
            read = boards - len(list((here.data / "in").iterdir()))
            if not read or (sync.poll() is not None and not run.smoke):
                raise Invalid(f"the sync did not fill the window: it read {read} packets")
    p99 = busy.tally.wait_ms(99)
    row = compared("league-callers: p99 of 1,000, during a sync", p99, quiet.tally.wait_ms(99), "ms")
    yield row._replace(target=f"< {_MOST_MS} ms", met=p99 < _MOST_MS and not busy.tally.dropped)
    yield Row("league-callers: packets read meanwhile", str(read))
    yield floor.noise_row("league-callers", busy, quiet)


def deliver(data, boards):
    """Ten players a board, who each play both games, on the latest Sunday: its bots are the slowest."""
    for name in ("in", "out"):
        (data / name).mkdir()
    (data / "league.txt").write_bytes(key_file.write(key_file.Key("Bench", _SECRET)))
    subprocess.run(_command(data, "join", data / "league.txt"), check=True, stdout=subprocess.DEVNULL)
    day = date.today() - timedelta(3)
    day -= timedelta(day.isoweekday() % 7)
    for board in range(boards):
        tries = [
            a_try(_SECRET, day, game, player, f"Caller {player}", (board + player) % 50)
            for player in range(_TRIES // len(GAMES))
            for game in GAMES
        ]
        content = packets.write(packets.Day(f"{board:016x}", f"Board {board}", day, 1, tries), _SECRET)
        (data / "in" / packets.file_name(content)).write_bytes(content)


def _command(data, *words):
    return [sys.executable, "-m", "door", "league", *words, "--data", data]
