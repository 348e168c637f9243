"""A board clears the screen when a door ends, so last words that matter wait to be read."""

import pytest

from door.calls.parting import MOST_SECONDS


@pytest.fixture
def kicked(install):
    caller = install.door()
    install.run("kick", "Ace")
    caller.expect(r"The sysop has ended this call\. Press a key\.")
    assert not caller.ended and caller.process.poll() is None
    return caller


def test_a_key_ends_the_wait(kicked):
    kicked.send("x")
    assert kicked.until(lambda: kicked.ended).process.wait() == 0


def test_a_caller_who_presses_nothing_goes_back_to_the_board_all_the_same(install, kicked):
    install.clock.leap(MOST_SECONDS)
    assert kicked.until(lambda: kicked.ended).process.wait() == 0
