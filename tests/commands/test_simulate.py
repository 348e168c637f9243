"""`doubledealer simulate`, as a real process."""

import json
import os
import signal
import subprocess

import pytest

from engine import replay, simulation
from engine.simulation import mean_interval, play_dallas, rate_interval
from tests.support.program import COMMAND


@pytest.fixture
def simulate(install):
    return lambda words, *paths: install.run("simulate", *words.split(), *paths, data=False)


def outcomes(folder, pattern="*.json"):
    return [replay(json.loads(path.read_text())) for path in sorted(folder.glob(pattern))]


def test_dallas_figures_match_the_records_whatever_the_jobs(simulate, tmp_path):
    words = "dallas --bots greenhorn,wildcatter,yardstick --games 12 --seed 3 --json"
    alone, spread = (simulate(f"{words} --jobs {n} --records", tmp_path / str(n)) for n in (1, 2))
    assert alone.stdout == spread.stdout and "12/12" in spread.stderr
    assert outcomes(tmp_path / "1") == outcomes(tmp_path / "2")
    figures, winners = json.loads(alone.stdout), [outcome.winner for outcome in outcomes(tmp_path / "1")]
    assert figures["games"] == len(winners) == 12
    assert figures["wins"] == [winners.count(seat) for seat in range(3)]


def test_demented_figures_match_the_records(simulate, tmp_path):
    done = simulate("demented --bots perfect,random --games 4 --seed 1 --jobs 1 --json --records", tmp_path)
    figures = json.loads(done.stdout)
    assert figures["money"][0] == round(sum(it.totals[0] for it in outcomes(tmp_path, "*perfect.json")) / 4)
    assert figures["melds"][0] > figures["melds"][1] and len(outcomes(tmp_path)) == 8


def test_the_printed_seed_repeats_a_run(simulate):
    words = "dallas --bots yardstick,greenhorn --games 5 --jobs 1"
    table = simulate(words).stdout
    heading, _, first, _ = table.splitlines()
    assert first.split()[:2] == ["0", "yardstick"] and first.count("%") == 3
    assert simulate(f"{words} --seed {heading.split()[-1]}").stdout == table


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("dallas --bots tycoon --games 1", 2, "2 to 4 bots"),
        ("demented --bots tycoon --games 1", 2, "no bot 'tycoon'; it has perfect, random"),
        ("dallas --bots tycoon,tycoon --games 0", 2, "above 0"),
        (f"demented --bots random --games 1 --records {os.devnull}/games", 1, "cannot write records"),
    ],
)
def test_bad_requests_are_refused_in_words(simulate, words, code, message):
    done = simulate(words)
    assert (done.returncode, done.stdout) == (code, "")
    assert message in done.stderr and "Traceback" not in done.stderr


@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
def test_ctrl_c_leaves_no_workers():
    words = ["dallas", "--bots", "tycoon,tycoon", "--games", "5000", "--jobs", "2"]
    with subprocess.Popen(
        [*COMMAND, "simulate", *words],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # a background job inherits it ignored
    ) as run:
        run.stderr.read(1)  # the progress bar is drawn once the workers exist
        os.killpg(run.pid, signal.SIGINT)
        _, errors = run.communicate(timeout=60)  # the workers share the pipe, so this waits for them too
    assert run.returncode == 130 and b"Traceback" not in errors


def test_a_game_stops_with_no_winner_at_the_round_limit(monkeypatch):
    monkeypatch.setattr(simulation, "MAX_ROUNDS", 1)
    game = play_dallas(["yardstick", "yardstick"], "0")
    assert (len(game.scores), game.winner) == (1, None)


def test_intervals_match_worked_examples():
    assert rate_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert rate_interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert mean_interval([1, 2, 3, 4, 5]) == pytest.approx((1.6141, 4.3859), abs=1e-4)
