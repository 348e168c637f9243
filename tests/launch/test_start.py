"""What a door does without until its first screen is out. `make bench ARGS=door` has the time."""

import re
import sys

NOT_YET = (
    r"(colorama|pkgutil|tomllib|hashlib|shutil|zoneinfo|telnetlib3|asyncssh|websockets|openskill|wcwidth"
    r"|confusable_homoglyphs|platformdirs|tqdm|engine\.(records|dallas\.(game|bots)|demented\.solver)"
    r"|door\.(server|admin|league|gazette|store\.backup|ui\.browser|matches\.(match|tables)|play\.playing)"
    r"|door\.lobby\.(menu|login|bulletins)|door\.games\.\w+\.(match|flow))\b"
)
DOOR = """
import atexit, pathlib, sys, door, door.launch, door.store.daily_backup
door.store.daily_backup.FIRST_SECONDS = 600
listed, preload = pathlib.Path({listed!r}), door.launch.preload
door.launch.preload = lambda services: ({preloads} and preload(services), listed.touch())
atexit.register(lambda: listed.write_text(" ".join(sys.modules)))
door.main()
"""
LATE_TIMER = """
import asyncio, time, door.launch
door.launch._PRELOAD_SECONDS = 600
shut_down, monotonic = asyncio.BaseEventLoop.shutdown_default_executor, time.monotonic
def late(*args):
    time.monotonic = lambda: monotonic() + 600
    return shut_down(*args)
asyncio.BaseEventLoop.shutdown_default_executor = late
"""


def modules_at_the_title(install, *, preloads):
    """Of a door in a new Python, with no settings file."""
    listed = install.folder / "modules"
    install.ensure_store()
    (install.data / "doubledealer.toml").unlink()
    install.command = [sys.executable, "-c", DOOR.format(listed=str(listed), preloads=preloads)]
    caller = install.on_pty("door", install.door_sys()).expect("Press Enter").until(listed.exists)
    caller.process.terminate()
    caller.until_closed().process.wait()
    return listed.read_text().split()


def test_the_first_screen_waits_for_no_game_no_menu_and_no_slow_library(install):
    modules = modules_at_the_title(install, preloads=False)
    assert "door.lobby.title" in modules
    assert [name for name in modules if re.match(NOT_YET, name)] == []


def test_the_rest_is_loaded_while_the_caller_reads_the_title(install):
    wanted = {"door.lobby.menu", "door.matches.house", "door.games.dallas.flow", "door.games.demented.flow"}
    assert wanted <= set(modules_at_the_title(install, preloads=True))


def test_a_call_that_is_over_before_the_rest_is_loaded_ends_cleanly(install):
    """The timer falls due as the loop shuts its threads down."""
    install.prelude = LATE_TIMER
    caller = install.on_pty("door", install.door_sys()).expect("Press Enter")
    caller.send("q")
    assert caller.until_closed().process.wait() == 0
    assert "Traceback" not in install.log
