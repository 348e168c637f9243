"""Three boards in three time zones, chained by binkd on loopback, play a week: `make test-binkd`."""

import json
import os
import re
import socket
import subprocess
from contextlib import ExitStack
from time import monotonic, sleep

from door.cli import main
from tests.bench.children import child
from tests.league.boards import Board
from tests.support.clocks import HOUR
from tests.support.forking import ROOT
from tests.support.program import free_port

BINKD = os.environ.get("BINKD", "binkd")
ZONES = ("Pacific/Auckland", "Europe/Oslo", "America/Los_Angeles")
CASES = ("upper", "save", "mixed")


def configure(board, number, ports):
    """The manual's lines for each link, and what any binkd needs."""
    manual = re.search(r"(?m)^ +(node 99:1/2@.*)$", (ROOT / "docs/sysops/league.md").read_text())[1]
    links = [
        manual.replace("99:1/2", f"99:1/{link}")
        .replace("hub.example.org", f"127.0.0.1:{ports[int(link)]}")
        .replace("/bbs/mail/boxes/hub", str(box))
        for link, box in board.boxes.items()
    ]
    for name in ("outbound", "unknown"):
        (board.folder / name).mkdir()
    lines = [
        f"domain league {board.folder / 'outbound'} 99",
        f"address 99:1/{number}@league",
        f'sysname "{board.name}"\nlocation "Loopback"\nsysop "Test"\nnodeinfo TCP,BINKP',
        f"listen 127.0.0.1:{ports[number]}",
        f"log {board.folder / 'binkd.log'}",
        f"inbound {board.inbound}",
        f"inbound-nonsecure {board.folder / 'unknown'}",
        f"inboundcase {CASES[number - 1]}",
        "rescan-delay 1",
        *links,
    ]
    (board.folder / "binkd.cfg").write_text("\n".join(lines) + "\n")
    return board.folder / "binkd.cfg"


def wait_for(port):
    deadline = monotonic() + 10
    while monotonic() < deadline:
        with socket.socket() as trial:
            if not trial.connect_ex(("127.0.0.1", port)):
                return
        sleep(0.05)
    raise AssertionError("binkd is not listening")


def test_three_boards_end_a_week_with_the_same_tables(league, tmp_path, capsys):
    def command(board, *words):
        capsys.readouterr()
        assert main([*map(str, words), "--data", str(board.data)], clock=board.install.clock) == 0
        return capsys.readouterr().out

    def exchange():
        for board in (west, east, west):  # the ends call the hub, which sends them what it holds
            command(board, "league", "sync")
            subprocess.run([BINKD, "-p", "-P", "99:1/2@league", "-q", configs[board]], check=True, timeout=60)
            command(hub, "league", "sync")
        command(west, "league", "sync")

    league.time.leap(-4 * HOUR)  # Sunday in all three
    links = (["2"], ["1", "3"], ["2"])
    boards = [Board(tmp_path / f"b{n}", f"Board {n + 1}", league.time, ZONES[n], links[n]) for n in range(3)]
    east, hub, west = boards
    ports = {number: free_port() for number in (1, 2, 3)}
    configs = {board: configure(board, number, ports) for number, board in enumerate(boards, 1)}
    command(hub, "league", "create", "Oil", "Patch", "--out", tmp_path / "oil.txt")
    for board in (east, west):
        command(board, "league", "join", tmp_path / "oil.txt")
        (board.inbound / "0000ab12.pkt").write_text("the board's own mail")

    with ExitStack() as running:
        running.enter_context(child([BINKD, "-s", "-q", configs[hub]]))
        wait_for(ports[2])
        for half_day in range(1, 19):
            league.time.leap(12 * HOUR)
            if half_day % 2 == 0 and half_day <= 14:
                for skill, board in enumerate(boards):
                    for game in ("demented", "dallas"):
                        board.play(f"Caller {skill}", game, skill)
            exchange()

    first, *others = (json.loads(command(board, "scores", "--json"))["league"] for board in boards)
    for league_scores in (first, *others):
        for table in league_scores["tables"]:
            del table["provisional"]  # which goes by each board's own date
    assert others == [first, first] and len(first["tables"]) == 2 + 2 * 7
    assert [table for table in first["tables"] if len(table["rows"]) != 3] == []
    assert [row["days"] for row in first["tables"][0]["rows"]] == [5, 5, 5]
    assert re.search(r"-> .*/DD[A-Z2-7]{6}\.DDL", (east.folder / "binkd.log").read_text())
    for board in boards:
        assert not board.state.refused and len(board.state.boards) == 2
    assert (east.inbound / "0000ab12.pkt").read_text() == "the board's own mail"
