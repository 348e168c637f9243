"""However and wherever a caller leaves, the door ends at once and the moves are kept."""

import fcntl
import os
import signal
import subprocess
import sys
import termios
import time
from contextlib import suppress
from itertools import cycle, product
from random import Random

import pytest

from tests.launch import boards
from tests.launch.boards import ends_cleanly, to_menu
from tests.support import saves
from tests.support.depth import many
from tests.support.players import dallas_keys, play_demented_round, start_demented
from tests.support.terminal import KEYS, PATIENCE, PROMPT, STATUS

pytestmark = pytest.mark.usefixtures("with_a_store")

ENDLESS_THOUGHT = """
from engine.dallas import bots

def plan(*_):
    while True:
        pass

bots.plan = plan
"""


def close_input(caller):
    os.close(caller.writer)
    caller.writer = None


def close_output(caller):
    os.close(caller.reader)
    caller.reader, caller.ended = None, True


def signalled(number):
    return lambda caller: caller.process.send_signal(number)


WAYS = {
    "eof": (boards.pipes, close_input),
    "broken pipe": (boards.pipes, close_output),
    "eio": (boards.raw_pty, lambda caller: caller.close()),
    "reset": (boards.clean_socket, lambda caller: caller.reset()),
    "sighup": (boards.raw_pty, signalled(signal.SIGHUP)),
    "sigterm": (boards.clean_socket, signalled(signal.SIGTERM)),
    "sigint": (boards.pipes, signalled(signal.SIGINT)),
}


def at_a_prompt(install, launch):
    return start_demented(to_menu(launch(install))).press("5"), ["5"]


def at_a_pause(install, launch):
    return play_demented_round(start_demented(to_menu(launch(install)))), list("123456789")


def in_an_animation(install, launch):
    install.settings(games="animations = true")
    caller = to_menu(launch(install)).press("4", "Press Enter to deal").press("\r")
    # A stalled test may miss it, and then leaves from the table instead.
    caller.until(lambda: "Skip" in caller.lines[KEYS] or "Your turn" in caller.prompt)
    return caller, []


def in_a_tycoons_turn(install, launch):
    install.prelude = ENDLESS_THOUGHT
    saves.save_game(install, saves.dallas("", ""), "tycoon")
    caller, rng = to_menu(launch(install)).press("2", "Your turn"), Random(1)
    while not any(move.startswith("discard") for move in install.moves()):
        for key in dallas_keys(caller, rng):
            caller.press(key)
    return caller.expect("thinking"), install.moves()


PLACES = [at_a_prompt, at_a_pause, in_an_animation, in_a_tycoons_turn]


@pytest.mark.parametrize(("place", "way"), many([*zip(cycle(PLACES), WAYS)], [*product(PLACES, WAYS)]))
def test_leaving(install, place, way):
    launch, leave = WAYS[way]
    caller, moves = place(install, launch)
    leave(caller)
    ends_cleanly(install, caller)
    assert install.query("SELECT count(*) FROM events WHERE kind = 'deal'") == [(1,)]
    assert install.moves()[: len(moves)] == moves
    assert (": was ended by a signal" if way in ("sigterm", "sigint") else ": hung up") in install.log


@pytest.mark.parametrize("launch", [boards.dialled_port, boards.telnet_socket])
def test_a_socket_closed_in_good_order(install, launch):
    caller = to_menu(launch(install))
    caller.close()
    ends_cleanly(install, caller)


def test_closing_a_controlling_pty_brings_sighup_and_eio_together(install):
    caller = start_demented(install.door()).press("5")
    caller.close()
    ends_cleanly(install, caller)
    assert install.moves() == ["5"]


def test_a_killed_door_loses_nothing_and_locks_nobody_out(install):
    start_demented(install.door()).press("5").process.kill()
    install.door().press("1", "Which box").press("6")
    assert install.moves() == ["5", "6"]


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM", "SIGINT"])
def test_a_signal_during_start_up(install, name):
    """It comes as asyncio, the slowest part, begins to load."""
    program = f"""
import signal, sys
sys.addaudithook(lambda event, args: event == "import" and args[0] == "asyncio"
                 and signal.raise_signal(signal.{name}))
import door
sys.exit(door.main())
"""
    install.command = [sys.executable, "-c", program]
    caller = boards.cooked_pty(install)
    ends_cleanly(install, caller.until_closed())
    assert termios.tcgetattr(caller.reader) == caller.modes_at_launch


def test_signals_that_keep_coming_while_it_exits(install):
    """ENiGMA sends SIGHUP when the door closes its socket, and Synchronet follows SIGHUP with SIGTERM."""
    caller = to_menu(boards.dialled_port(install))
    for _ in range(boards.EXIT_SECONDS * 1000):
        caller.process.send_signal(signal.SIGHUP)
        with suppress(subprocess.TimeoutExpired):
            caller.process.wait(0.001)
            break
    ends_cleanly(install, caller)


def test_a_signal_that_lands_on_another_thread(install):
    install.prelude = f"""
import signal, threading

def hang_up():
    open({str(install.folder / "go")!r}).read()
    signal.pthread_kill(threading.get_ident(), signal.SIGHUP)

threading.Thread(target=hang_up, daemon=True).start()
"""
    os.mkfifo(install.folder / "go")
    caller = to_menu(boards.clean_socket(install))
    (install.folder / "go").write_text("")
    ends_cleanly(install, caller)


def test_a_caller_who_has_gone_before_the_door_starts(install):
    caller = boards.clean_socket(install)
    caller.reset()
    ends_cleanly(install, caller)


def clogged(install):
    """A caller whose output pipe is full, with the door's next write stuck behind it."""
    caller = to_menu(boards.pipes(install))
    start_demented(caller)
    fcntl.fcntl(caller.reader, fcntl.F_SETPIPE_SZ, 4096)
    caller.send("\x0c" * 8 + "5")  # eight redraws, and a move to show that they are done
    return caller


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can shrink a pipe")
class TestABoardThatStopsReading:
    def test_is_dropped_after_the_output_limit(self, install):
        install.settings("[limits]\noutput_seconds = 1")
        ends_cleanly(install, clogged(install))

    @pytest.mark.parametrize("leave", [close_input, signalled(signal.SIGHUP)], ids=["eof", "sighup"])
    def test_cannot_hold_a_door_whose_caller_has_gone(self, install, leave):
        caller = clogged(install)
        deadline = time.monotonic() + PATIENCE
        while not install.moves():
            assert time.monotonic() < deadline
            with pytest.raises(subprocess.TimeoutExpired):
                caller.process.wait(0.05)
        leave(caller)
        ends_cleanly(install, caller)


def test_time_left_ends_the_call(install):
    caller = install.door(seconds=200)
    install.clock.leap(200)
    assert "Your time is up" in caller.until_closed().text
    ends_cleanly(install, caller)


def test_the_last_minutes_warning_leaves_the_game_playable(install):
    caller = start_demented(install.door(seconds=100)).press("5")
    assert "Time is nearly up" in caller.lines[STATUS] and "2 min left" in caller.lines[STATUS]
    assert "Which box" in caller.lines[PROMPT] and install.moves() == ["5"]


@pytest.mark.parametrize("seconds", [0, ""])
def test_no_time_in_the_drop_file_follows_the_setting(install, seconds):
    install.settings("[door]\nunknown_time_minutes = 45")
    assert "45 min left" in install.door(seconds=seconds).lines[STATUS]
    assert "door.unknown_time_minutes" in install.log


def test_idleness_warns_and_a_key_answers_it(install):
    install.settings("[limits]\nidle_seconds = 300")
    caller = boards.cooked_pty(install).expect("Press Enter")
    install.clock.leap(240)
    caller.expect("Still there")
    assert "Press Enter" in caller.prompt
    assert "Still there" not in caller.press("\r", "What will it be").text


def test_idleness_ends_the_call(install):
    """This is all that ends a door whose board never reports the hang-up."""
    install.settings("[limits]\nidle_seconds = 300")
    caller = install.door()
    install.clock.leap(300)
    assert "No key was pressed" in caller.until_closed().text
    ends_cleanly(install, caller)
