"""A wrong system clock, under the real program."""

import json
import time
from datetime import date

import pytest

from door.store import games
from tests.store import helpers
from tests.support import saves
from tests.support.clocks import DAY
from tests.support.servers import eventually


@pytest.mark.parametrize("serving", [False, True])
@pytest.mark.parametrize(("days", "logged"), [(365, "come back by 365 days"), (-365, "no longer behind")])
def test_the_sysops_commands_under_a_wrong_clock_lose_nothing(install, tmp_path, serving, days, logged):
    today = date.today()
    saves.write(install, lambda db: helpers.demented(db, saves.sign_in(db), 500, day=today, daily=True))
    if serving:
        install.serve()
    install.run("bans", "add", "192.0.2.1", "--for", "7d")

    install.clock.set(time.time() + days * DAY)
    install.door(name="Newcomer", alias="New", number=8)
    assert "Exported 0 games" in install.run("export", "Ace", "--out", tmp_path).stdout
    install.run("bans", "add", "192.0.2.2", "--for", "7d")
    assert "365 days" in install.log
    assert len(json.loads(install.run("bans", "list", "--json").stdout)) == 2

    install.clock.set(time.time())
    if serving:
        eventually(lambda: logged in install.log)
    assert len(json.loads(install.run("bans", "list", "--json").stdout)) == 2
    assert logged in install.log
    assert install.query("SELECT DISTINCT registered FROM players") == [(str(today),)]
    status = saves.write(install, lambda db: games.status(db, saves.sign_in(db, "Bo", "Bo", 9), today))
    assert not status.why_not("demented", games.Mode.DAILY)
