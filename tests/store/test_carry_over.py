"""What a restore keeps of the store that it replaces."""

import pytest

from door.clock import DAY as A_DAY
from door.store import careers, games, linking, players, sysop, tokens
from door.store.backup import back_up
from door.store.errors import Banned, Refused
from door.store.restore import restore
from door.store.tables import reading
from tests.matches.floor import Floor, take_turn
from tests.store.helpers import DAY, caller, demented, finish, lines, moves, start
from tests.support import saves
from tests.support.clocks import held_at
from tests.support.saves import BOOK

CLOCK = held_at(DAY)


class Copies:
    def __init__(self, store, clock=CLOCK):
        self.store, self.clock, self.backup = store, clock, store.with_name("backup.db")

    def back_up(self):
        back_up(self.store, self.backup)

    def restore(self, backup=None):
        self.kept, report = restore(self.store, backup or self.backup, BOOK, self.clock, lambda db: None)
        return " ".join(report)


@pytest.fixture
def copies(db, path):
    return Copies(path)


def names(db):
    return [player.name for player in sysop.everyone(db)]


def test_bans_and_silences_stand_even_on_a_newcomer_and_so_does_a_pardon(db, copies):
    ann, bob, cy = (caller(db, name) for name in ("Ann", "Bob", "Cy"))
    demented(db, ann, 500)
    sysop.set_banned(db, BOOK, cy.id, True, CLOCK)
    copies.back_up()
    caller(db, "Harmless")
    for player in (ann, caller(db, "Troll")):
        sysop.set_banned(db, BOOK, player.id, True, CLOCK)
        players.set_ban_reason(db, player.id, "spam")
    players.set_silenced(db, bob.id, True)
    sysop.set_banned(db, BOOK, cy.id, False, CLOCK)

    assert "bans: 2, bans lifted: 1, silences: 1." in copies.restore()

    for name in ("Ann", "Troll"):
        with pytest.raises(Banned, match="spam"):
            caller(db, name)
    assert players.is_silenced(db, bob.id) and caller(db, "Cy").id == cy.id
    assert lines(db, "money") == [] and "Harmless" not in names(db)


def test_an_old_password_and_revoked_browsers_keys_and_codes_stay_dead(db, copies):
    now = CLOCK.now()
    ann, bob = (players.register(db, name, "old hash", DAY) for name in ("Ann", "Bob"))
    anns, lost, kept = (tokens.issue(db, player, now) for player in (ann, bob, bob))
    for fingerprint in ("lost", "kept"):
        linking.remember_key(db, bob, fingerprint, "ssh-ed25519", DAY)
    code = linking.issue_code(db, bob, now)
    copies.back_up()
    sysop.set_password(db, ann.id, "new hash")
    tokens.forget(db, lost)
    linking.forget_key(db, bob, "lost")

    assert "passwords: 1, revoked browsers and keys: 3." in copies.restore()

    assert players.look_up(db, "Ann").account.password_hash == "new hash"
    assert [bool(tokens.sign_in(db, token, 0, now)) for token in (anns, lost, kept)] == [False, False, True]
    assert [linking.key_holder(db, key) for key in ("lost", "kept")] == [None, bob.id]
    assert linking.sign_in_by_code(db, code, now) is None


def test_deletions_and_merges_stand_and_undoing_a_restore_deletes_nobody(db, copies):
    ann, bob = caller(db, "Ann"), caller(db, "Bob")
    demented(db, bob, 700)
    copies.back_up()
    sysop.delete(db, ann.id, CLOCK)
    caller(db, "Cy")
    sysop.merge(db, BOOK, bob.id, caller(db, "Robert").id, CLOCK)

    for _ in range(2):
        assert "deletions: 1, merges: 1." in copies.restore()
        assert names(db) == ["Robert"] and lines(db, "money", "money") == [(1, "Robert", 700)]
        assert caller(db, "Bob").name == "Robert"
        assert db.execute("SELECT count(*) FROM callers").fetchone() == (2,)

    copies.restore(copies.store.with_name("doubledealer.replaced.db"))
    assert names(db) == ["Cy", "Robert"]


def test_nobody_gets_a_second_try_at_todays_daily(db, copies):
    ann, bob, cy = (caller(db, name) for name in ("Ann", "Bob", "Cy"))
    under_way = start(db, bob, daily=True)
    demented(db, cy, 100, daily=True)
    copies.back_up()
    demented(db, ann, 300, daily=True)
    demented(db, caller(db, "Newcomer"), 200, daily=True)
    saves.add(db, bob, under_way.id, DAY, moves=["1"])

    assert "Daily tries: 3." in copies.restore()

    for name in ("Ann", "Cy", "Newcomer"):
        with pytest.raises(Refused, match="had your try"):
            start(db, caller(db, name), daily=True)
    assert moves(db, games.status(db, caller(db, "Bob"), DAY).saved("demented", games.Mode.DAILY)) == [["1"]]
    assert lines(db, "daily-demented", span="day") == [(1, "Ann"), (2, "Newcomer"), (3, "Cy")]


def test_a_ranked_save_is_not_wound_back_to_cards_that_have_been_seen(db, copies):
    ann, bob, cy, di = people = [caller(db, name) for name in ("Ann", "Bob", "Cy", "Di")]
    moved, ended, hinted, _ = (start(db, player) for player in people)
    practice = start(db, di, mode=games.Mode.PRACTICE)
    copies.back_up()
    saves.add(db, ann, moved.id, DAY, moves=["1"])
    finish(db, bob, ended, 400)
    demented(db, bob, 900)
    games.mark_hinted(db, BOOK, cy, hinted.id, DAY)
    saves.add(db, di, practice.id, DAY, moves=["1"])

    assert "saved games: 3." in copies.restore()

    assert (moves(db, moved), moves(db, practice)) == ([["1"]], [[]])
    assert games.get(db, hinted.id).hinted
    assert lines(db, "money", "money") == [(1, "Bob", 400)]
    copies.restore(copies.kept)
    assert lines(db, "money", "money") == [(1, "Bob", 900)]


def test_a_save_that_has_ended_since_counts_once_against_its_bot(db, copies):
    ann, bob, cy = people = [caller(db, name) for name in ("Ann", "Bob", "Cy")]
    won, hinted_before, hinted_since = (start(db, player, "dallas", level="miser") for player in people)
    games.mark_hinted(db, BOOK, bob, hinted_before.id, DAY)
    copies.back_up()
    games.mark_hinted(db, BOOK, cy, hinted_since.id, DAY)
    for player, game in zip(people, (won, hinted_before, hinted_since), strict=True):
        finish(db, player, game, won=True)

    copies.restore()

    assert [careers.against_bots(db, each.id)["miser"] for each in (ann, bob, cy)] == [(1, 0), (0, 1), (0, 1)]


def test_a_hint_in_todays_daily_is_not_forgotten(db, copies):
    ann = caller(db, "Ann")
    daily = start(db, ann, daily=True)
    copies.back_up()
    games.mark_hinted(db, BOOK, ann, daily.id, DAY)
    copies.restore()
    assert games.get(db, daily.id).hinted


async def test_a_copy_that_was_put_over_the_store_cannot_vouch_for_a_table(tmp_path):
    async with Floor(tmp_path) as floor:
        store = floor.settings.store_path
        copies = Copies(store, floor.clock)
        table = await floor.table(await floor.process(), floor.player("Ann"), floor.player("Bob"))
        copies.back_up()
    with saves.connect(store) as db:
        caller(db, "Cy")
        db.fold_log()
        store.write_bytes(copies.backup.read_bytes())
        report = copies.restore()
    assert "since that copy are lost" in report and "may have moved" in report
    with saves.connect(store) as db:
        assert not reading.get(db, table).rated


def test_nothing_is_carried_from_another_install(db, copies, tmp_path):
    with saves.connect(tmp_path / "other.db", "another install") as other:
        caller(other, "Ann")
    sysop.set_banned(db, BOOK, caller(db, "Ann").id, True, CLOCK)
    assert "no readable store of this install" in copies.restore(tmp_path / "other.db")
    assert caller(db, "Ann").id == 1


def test_an_id_that_was_given_out_twice_carries_nothing_to_the_other_person(path):
    copies, later = Copies(path), path.with_name("later.db")
    with saves.connect(path) as db:
        copies.back_up()
        players.register(db, "Ann", "Ann's hash", DAY)
        back_up(path, later)
    path.unlink()
    copies.restore()
    with saves.connect(path) as db:
        players.register(db, "Bob", "Bob's hash", DAY)
        copies.restore(later)
        assert players.look_up(db, "Ann").account == (1, "Ann's hash")


def test_a_damaged_store_gives_what_it_can(path):
    copies = Copies(path)
    with saves.connect(path) as db:
        ann = caller(db, "Ann")
        copies.back_up()
        demented(db, caller(db, "Bob"), 100, daily=True)
        sysop.set_banned(db, BOOK, ann.id, True, CLOCK)
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'events'").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    assert "bans: 1. It was too damaged to carry over: Daily tries." in copies.restore()


async def test_a_table_that_had_moved_is_unrated_and_every_table_has_a_fresh_clock(tmp_path):
    async with Floor(tmp_path) as floor:
        copies, tables = Copies(floor.settings.store_path, floor.clock), await floor.process()
        people = floor.player("Ann"), floor.player("Bob")
        moved, still = [await floor.table(tables, *people) for _ in range(2)]
        copies.back_up()
        match = await tables.match(moved)
        player = next(each for each in people if match.table.seat_of(each.id).number == match.turn)
        async with tables.visit(moved, player, lambda: None) as match:
            await take_turn(match, match.turn)
        await tables.idle()
        floor.now += 30 * A_DAY

        for _ in range(2):
            assert copies.restore().endswith(f"play on unrated: table {moved}.")
            assert [reading.get(floor.db, table).rated for table in (moved, still)] == [False, True]

        tables = await floor.process()
        for wait, missed in ((3 * A_DAY - 1, 0), (2, 1)):
            floor.now += wait
            for _ in range(3):
                await tables.scheduler.sweep()
                await tables.idle()
            assert [floor.missed(table) for table in (moved, still)] == [missed] * 2


def test_a_players_own_new_password_and_signed_out_browsers_stand(db, copies):
    now = CLOCK.now()
    ann, bob = (players.register(db, name, "old hash", DAY) for name in ("Ann", "Bob"))
    before = [tokens.issue(db, player, now) for player in (ann, bob)]
    copies.back_up()
    players.change_password(db, ann, "new hash")
    since = tokens.issue(db, ann, now)
    linking.forget_browsers(db, bob)

    copies.restore()

    assert players.look_up(db, "Ann").account.password_hash == "new hash"
    assert [bool(tokens.sign_in(db, token, 0, now)) for token in (*before, since)] == [False, False, True]
