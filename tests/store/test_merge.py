"""A merge loses nothing of either player's."""

import pytest

from door.store import linking, players, sysop, tokens
from tests.store.helpers import DAY, caller
from tests.support.clocks import held_at
from tests.support.saves import BOOK

NOW = held_at(DAY).now()


def with_devices(db, player):
    linking.remember_key(db, player, f"key of {player.name}", "ssh-ed25519", DAY)
    return tokens.issue(db, player, NOW)


@pytest.mark.parametrize("account_stays", [False, True])
def test_both_players_keys_and_browsers_still_sign_in(db, account_stays):
    pair = [caller(db, "Ann"), players.register(db, "Zed", "hash", DAY)]
    old, kept = pair if account_stays else pair[::-1]
    browsers = [with_devices(db, player) for player in pair]
    code = linking.issue_code(db, old, NOW)

    sysop.merge(db, BOOK, old.id, kept.id, held_at(DAY))

    assert [linking.key_holder(db, f"key of {player.name}") for player in pair] == [kept.id] * 2
    assert [tokens.sign_in(db, token, 0, NOW).id for token in browsers] == [kept.id] * 2
    assert linking.sign_in_by_code(db, code, NOW).id == kept.id
    assert players.look_up(db, "Zed").account == (kept.id, "hash")


def test_a_banned_player_gains_no_way_in(db):
    ann, bob = caller(db, "Ann"), caller(db, "Bob")
    token = with_devices(db, ann)
    sysop.set_banned(db, BOOK, bob.id, True, held_at(DAY))
    sysop.merge(db, BOOK, ann.id, bob.id, held_at(DAY))
    assert (linking.key_holder(db, "key of Ann"), tokens.sign_in(db, token, 0, NOW)) == (None, None)


def test_options_a_silence_mutes_and_the_last_call_pass_on(db):
    ann, bob, cy = (caller(db, name) for name in ("Ann", "Bob", "Cy"))
    players.set_preferences(db, ann, {"plain": True, "speed": 1})
    players.set_preferences(db, bob, {"speed": 2})
    players.set_silenced(db, ann.id, True)
    db.executemany("INSERT INTO mutes VALUES (?, ?)", [(ann.id, bob.id), (ann.id, cy.id), (cy.id, ann.id)])
    db.executemany("REPLACE INTO last_calls VALUES (?, ?, ?)", [(ann.id, 9, "ssh"), (bob.id, 5, "door")])

    sysop.merge(db, BOOK, ann.id, bob.id, held_at(DAY))

    assert db.execute("SELECT * FROM last_calls WHERE player = ?", (bob.id,)).fetchall() == [
        (bob.id, 9, "ssh")
    ]
    assert db.execute("SELECT * FROM mutes").fetchall() == [(bob.id, cy.id), (cy.id, bob.id)]
    assert caller(db, "Bob").preferences == {"plain": True, "speed": 2}
    assert players.is_silenced(db, bob.id)


def test_a_table_that_a_later_format_adds_passes_on_too(db):
    ann, bob = caller(db, "Ann"), caller(db, "Bob")
    db.execute("CREATE TABLE postcards (author INTEGER REFERENCES players ON DELETE CASCADE)")
    db.execute("INSERT INTO postcards VALUES (?)", (ann.id,))
    sysop.merge(db, BOOK, ann.id, bob.id, held_at(DAY))
    assert db.execute("SELECT * FROM postcards").fetchall() == [(bob.id,)]
