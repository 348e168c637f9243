"""Up to twenty boards, and a mailer that loses, doubles, delays and cuts packets short."""

import os
from random import Random

import pytest

from door.admin import league as admin
from door.store import backup, sysop
from door.store.restore import restore
from tests.league.boards import Board
from tests.support.saves import BOOK

BOARDS, DAYS = 20, 9
ZONES = ["Pacific/Kiritimati", "Asia/Tokyo", "UTC", "America/Chicago", "Etc/GMT+12"]


class Network:
    """A ring of eight with a star or a chain hanging from each."""

    def __init__(self, league, chance):
        self.league, self.chance = league, chance
        pairs = [(n, (n + 1) % 8) for n in range(8)] + [
            (n, chance.randrange(min(n, BOARDS - 3))) for n in range(8, BOARDS)
        ]
        self.boards = []
        for n in range(BOARDS):
            links = [str(a + b - n) for a, b in pairs if n in (a, b)]
            name = f"Board {n % (BOARDS - 2)}"
            self.boards.append(Board(league.folder / f"board{n}", name, league.time, ZONES[n % 5], links))
        league.boards = self.boards
        self.members, self.held_up, self.down = [], [], set()

    def join(self, board):
        admin.join(board.install, self.league.file)
        self.members.append(board)

    def exchange(self, *, faulty, everyone=True):
        """Returns how many files were carried."""
        chance, carried = self.chance, 0
        for board in chance.sample(self.members, len(self.members)):
            if not (everyone or os.listdir(board.inbound)):
                continue
            board.sync()
            for link in board.boxes:
                to = self.boards[int(link)]
                for content in board.outgoing(link):
                    carried += 1
                    fate = chance.random() if faulty else 1
                    if fate < 0.15 or (faulty and to in self.down) or to not in self.members:
                        continue
                    if fate < 0.3:
                        self.held_up.append((to, content))
                    if fate < 0.25:
                        content = content[: chance.randrange(len(content))]
                    path = to.receive(content)
                    path.rename(path.with_name(path.name.upper()) if not self._taken(path) else path)
        return carried

    def _taken(self, path):
        return path.with_name(path.name.upper()).exists()


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.soak
def test_the_boards_end_with_the_same_tables_and_nothing_circling(league, tmp_path, seed):
    chance = Random(seed)
    net = Network(league, chance)
    *founders, leaver, late = net.boards
    for board in (*founders, leaver):
        net.join(board)
    restored, lost, banning = founders[1:4]
    league.pass_days(2)
    for day in range(DAYS):
        for board in dict.fromkeys([*chance.sample(net.members, 8), banning, restored, lost]):
            if board is not banning or not day:
                game = "dallas" if chance.random() < 0.3 else "demented"
                board.play("Villain" if board is banning else f"Caller {day % 2}", game, chance.randrange(3))
        if day == 0:
            for board in (restored, lost):
                backup.back_up(board.settings.store_path, board.folder / "backup.db")
        net.down = set(chance.sample(founders, 4)) if day % 3 == 0 else net.down
        net.exchange(faulty=True)
        league.pass_days()
    league.pass_days()
    net.exchange(faulty=True)

    admin.leave(leaver.install)
    net.members.remove(leaver)
    net.join(late)
    with banning.writing() as (db, install):
        sysop.set_banned(db, BOOK, 1, True, install.clock)
    lost.settings.store_path.unlink()
    for board in (restored, lost):
        restore(
            board.settings.store_path, board.folder / "backup.db", BOOK, board.install.clock, lambda db: None
        )
    net.exchange(faulty=True)
    for to, content in chance.sample(net.held_up, len(net.held_up)):
        if to in net.members:
            to.receive(content)

    for _ in range(2):
        league.pass_days()
        net.exchange(faulty=False)
        assert any(not net.exchange(faulty=False, everyone=False) for _ in range(BOARDS))
    assert not any(os.listdir(board.inbound) for board in net.members)
    tables = late.tables()
    assert all(board.tables() == tables for board in net.members)
    names = late.names()
    assert not any("Villain" in name for name in names)
    assert {f"Caller {n} of Board 1" for n in (0, 1)} <= set(names)  # which its backup did not have
