"""CPU, waits and memory with 1,000 and 5,000 callers, beside the baseline's and the released program's."""

from contextlib import ExitStack
from types import SimpleNamespace

from tests.bench import floor
from tests.bench.released import COMMIT, MOST_TIMES
from tests.bench.report import Invalid, Row, amount, capped, compared

NAMES = ("move", "crowd", "memory", "idle")
CALLERS, _CROWD = 1_000, 5_000
_IDLE_SECONDS = 8
_MOST_MS = 50


def measure(run):
    ours, old, stock = _observe(run)
    for name, rows in zip(NAMES, (_move, _crowd, _memory, _idle), strict=True):
        if name in run.names:
            yield from rows(ours, old, stock)


def _observe(run):
    kinds = floor.double_dealer, floor.as_released, floor.baseline
    most = run.size(_CROWD if "crowd" in run.names else CALLERS)
    with ExitStack() as stack:
        lives = [stack.enter_context(ExitStack()) for _ in kinds]
        floors = [life.enter_context(kind(run, most)) for life, kind in zip(lives, kinds, strict=True)]
        seen = [SimpleNamespace(early_kib=_fill(run, here)) for here in floors]
        for each, busy in zip(seen, floor.play_in_turns(floors, run.seconds, 1), strict=True):
            each.busy = busy
        for each, here, life in zip(seen, floors, lives, strict=True):
            with life:
                _observe_alone(run, here, each)
    return seen


def _fill(run, here):
    """Returns the memory with only the early callers."""
    here.warm_up(run.size(floor.EARLY_CALLERS))
    early_kib, _ = here.server.resident_kib()
    here.fill_to(run.size(CALLERS))
    here.play(1, 1)
    return early_kib


def _observe_alone(run, here, seen):
    kib, seen.workers_kib = here.server.resident_kib()
    seen.kib_each = (kib - seen.early_kib) / (len(here.callers) - run.size(floor.EARLY_CALLERS))
    if "idle" in run.names:
        here.sit(0.5)
        seen.idle = here.sit(_IDLE_SECONDS)
    if any(caller.dropped for caller in here.callers):
        raise Invalid(f"callers were dropped with only {len(here.callers):,} on the server")
    if "crowd" in run.names:
        here.fill_to(run.size(_CROWD))
        seen.crowded = here.play(run.seconds, 5)


def _us_a_move(window):
    return window.cpu / window.tally.moves * 1e6


def _us_a_key(window):
    return window.cpu / window.tally.keys * 1e6


def _move(ours, old, stock):
    ours, old, stock = ours.busy, old.busy, stock.busy
    yield compared(f"move: CPU, against {COMMIT}", _us_a_move(ours), _us_a_move(old), "us", MOST_TIMES)
    yield compared("move: CPU, 1,000 callers", _us_a_move(ours), _us_a_key(stock), "us", 5)
    yield Row("move: of that, in worker processes", amount(ours.workers_cpu / ours.tally.moves * 1e6, "us"))
    yield compared("move: key to frame, p99", ours.tally.wait_ms(99), stock.tally.wait_ms(99), "ms")
    yield _keys_row("move", ours.tally, stock.tally)
    yield floor.noise_row("move", ours, stock)


def _crowd(ours, old, stock):
    tally, stock_tally = ours.crowded.tally, stock.crowded.tally
    yield capped("crowd: dropped, of 5,000", tally.dropped, "", 0)._replace(baseline=str(stock_tally.dropped))
    cost = _us_a_move(ours.crowded)
    yield compared("crowd: CPU a move, against 1,000 callers", cost, _us_a_move(ours.busy), "us", 1.3)
    yield compared("crowd: CPU a move, against the baseline", cost, _us_a_key(stock.crowded), "us")
    yield compared(f"crowd: CPU a move, against {COMMIT}", cost, _us_a_move(old.crowded), "us", MOST_TIMES)
    p99 = tally.wait_ms(99)
    yield compared(
        f"crowd: key to frame, p99, beside {COMMIT}", p99, old.crowded.tally.wait_ms(99), "ms"
    )._replace(target=f"< {_MOST_MS} ms", met=p99 < _MOST_MS)
    yield compared("crowd: key to frame, p99, beside the baseline", p99, stock_tally.wait_ms(99), "ms")
    yield compared("crowd: key to frame, worst", tally.wait_ms(100), stock_tally.wait_ms(100), "ms")
    yield _keys_row("crowd", tally, stock_tally)
    yield floor.noise_row("crowd", ours.crowded, stock.crowded)


def _keys_row(name, tally, stock_tally):
    sent = (f"{each.keys:,} / {each.keys + each.held:,}" for each in (tally, stock_tally))
    return Row(f"{name}: keys sent / due ({tally.moves:,} moves stored)", *sent)


def _memory(ours, old, stock):
    yield compared(
        f"memory: a playing caller, against {COMMIT}", ours.kib_each, old.kib_each, "KiB", MOST_TIMES
    )
    yield compared("memory: a playing caller", ours.kib_each, stock.kib_each, "KiB", 3)
    yield Row("memory: worker processes, in all", amount(ours.workers_kib / 1024, "MiB"))


def _idle(ours, old, stock):
    share, stock_share = (100 * seen.idle.cpu / seen.idle.seconds for seen in (ours, stock))
    yield Row(
        "idle: 1,000 callers, share of a core", f"{share:.3f}%", f"{stock_share:.3f}%", "", "< 1%", share < 1
    )
