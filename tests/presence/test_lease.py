"""One lease keeps a door's caller on the list and at their seat."""

import json
import time

from door.store.lease import RENEW_SECONDS
from tests.support.clocks import DAY
from tests.support.servers import eventually
from tests.support.staging import Staged, players


def test_a_killed_door_is_missed_from_list_and_seat_and_a_wrong_clock_unseats_nobody(install):
    def pass_time():
        seen = "SELECT max(seen) FROM processes"
        before = install.query(seen)
        install.clock.leap(RENEW_SECONDS)
        eventually(lambda: install.query(seen) != before)

    def comings_and_goings():
        return install.query("SELECT kind, seat FROM events WHERE kind IN ('came', 'went') ORDER BY number")

    ann, bob = players(install, "Ann", "Bob")
    Staged(ann, bob, live=True).settle()
    ann.at_table()
    killed = bob.at_table()

    install.clock.set(time.time() + 365 * DAY)
    eventually(lambda: "jumped ahead by 365 days" in install.log)
    killed.process.kill()
    pass_time()
    assert comings_and_goings() == [("came", 0), ("came", 1)]

    for _ in range(4):
        pass_time()
    assert [call["name"] for call in json.loads(install.run("who", "--json").stdout)] == ["Ann"]
    install.run("tables")
    assert comings_and_goings() == [("came", 0), ("came", 1), ("went", 1)]
