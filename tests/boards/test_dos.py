"""DOS boards, from this side of the relay: what `setup` writes, the ports that want a key, and `doctor`."""

import json
import re
import shlex
import socket
from itertools import takewhile
from pathlib import Path

import pytest

from door.boards import dos
from door.lines.relay import ASK_FOR_KEY
from tests.support.dos import set_up
from tests.support.program import free_port
from tests.support.servers import listening, plays, told
from tests.support.terminal import SocketTerminal


def serve(install, *flags):
    server = install.serve(*flags or ["--dos"])
    server.banner += "".join(takewhile(lambda line: "Ctrl-C" not in line, server.process.stdout))
    return server


def dial(server, port, *pieces):
    sock = server.connect(port)
    assert sock.recv(1) == ASK_FOR_KEY
    caller = server.install.watch(SocketTerminal(sock), server=server)
    for piece in pieces:
        caller.send(piece)
    return caller


def test_the_command_that_setup_prints_lets_wildcats_twelfth_node_in(install):
    home = install.folder / 'Tom\'s "wild" cat'
    printed, board = set_up(install, "wildcat", "--board-folder", home)
    words = shlex.split(re.search(r".* serve .*", printed)[0])
    server = serve(install, *words[words.index("serve") + 1 :])
    assert listening(server) == {("127.0.0.1", port) for port in (server.port, *board.ports)}
    (node := home / "WCWORK" / "NODE12").mkdir(parents=True)
    install.door_sys().rename(node / "DOOR.SYS")
    relay_settings = Path(re.search(r'mount Y "(.*)"', printed)[1], "DDRELAY.CFG").read_text()
    modem, first_port, nodes, key = relay_settings.split()
    assert f"serial{modem}=modem listenport:0" in printed and nodes == "12"
    caller = dial(server, int(first_port) + 11, key[:5], key[5:])
    plays(caller.expect("Press Enter").press("\r", "What will it be").expect("Ace"))
    assert b"\xff" not in caller.raw  # no telnet
    assert key not in printed + install.log + server.banner


def test_a_wrong_key_is_refused_and_leaves_the_drop_file_for_the_relay(install):
    before_the_start = set_up(install)[1].key  # which the relay would give to anything on its port
    server = serve(install)
    assert install.run("serve", "--dos", "--port", 0).returncode  # a second one, which changes nothing
    board = dos.load(install.data)
    install.door_sys()
    for wrong in (before_the_start, board.key[:-1] + "x", b"\xff" * 40):
        told(dial(server, board.first_port, wrong), "did not have the right key")
    assert install.query("SELECT * FROM players") == []
    dial(server, board.first_port, board.key).expect("Press Enter")
    told(dial(server, board.first_port, board.key), "already been used")
    assert "the right key" in install.log and board.key[:8] not in install.log


def test_a_new_key_keeps_the_files_mode_and_one_that_cannot_be_written_changes_nothing(install):
    board = set_up(install)[1]
    (path := Path(board.folder, dos.SETTINGS_NAME)).chmod(0o604)
    key = dos.renew_key(board, install.data)
    assert path.read_text().split()[-1] == key != board.key and path.stat().st_mode & 0o777 == 0o604
    path.unlink()
    server = serve(install)
    install.door_sys()
    dial(server, board.first_port, key).expect("Press Enter")
    assert "keeps its old key" in server.banner and dos.load(install.data).key == key


def test_setup_again_keeps_the_key_and_each_install_has_its_own(install, tmp_path):
    first, second = set_up(install)[1], set_up(install, nodes=2)[1]
    assert first.key == second.key != dos.key_for(tmp_path) and second.nodes == 2


def test_only_those_who_may_read_the_store_may_read_the_key(install):
    install.ensure_store()
    install.store.chmod(0o640)
    board = set_up(install)[1]
    holders = [path for path in install.data.rglob("*.*") if board.key.encode() in path.read_bytes()]
    assert {(path.name, path.stat().st_mode & 0o777) for path in holders} == {
        ("DDRELAY.CFG", 0o640),
        ("dos-board.json", 0o640),
    }


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["dos"], "say where this machine sees"),
        (["dos", "--drop-file", "/bbs/DOOR.SYS"], "a drop file of its own"),
        (["wildcat", "--io", "stdio"], "leave out --io"),
        (["wildcat", "--first-port", "2320"], "server.port is 2323"),
        (["wildcat", "--relay-folder", 'a"b'], "cannot mount"),
    ],
)
def test_an_install_that_could_not_work_is_refused(install, words, cause):
    done = install.run("setup", *words)
    assert done.returncode and cause in done.stderr
    assert [path.name for path in install.data.iterdir()] == ["doubledealer.toml"]


def test_a_sysops_own_batch_file_is_not_replaced(install):
    (batch := install.folder / "DEALER.BAT").write_text("mine")
    done = install.run("setup", "wildcat", "--relay-folder", install.folder)
    assert "something else is there" in done.stderr and batch.read_text() == "mine"


def test_serve_names_what_is_wrong_and_never_quotes_the_key(install):
    assert "no DOS board has been set up" in install.run("serve", "--dos").stderr
    board = set_up(install)[1]
    assert "--dos needs" in install.run("serve", "--dos", "--node", f"{board.first_port}=/x").stderr
    for change in ({"key": ""}, {"key": [board.key]}, {"nodes": 0}, {"first_port": 65535}, {"x": 1}):
        (install.data / dos.RECORD_NAME).write_text(json.dumps(board._asdict() | change))
        done = install.run("serve", "--dos")
        assert done.returncode == 3 and "damaged" in done.stderr and board.key not in done.stderr


def test_doctor_knows_the_relay_and_its_ports(install):
    def doctor():
        findings = json.loads(install.run("doctor", "--json").stdout)["findings"]
        ours = [each for each in findings if each["topic"] == "dos"]
        return " ".join(each["text"] for each in ours if not each["ok"]) or ours[-1]["text"]

    board = set_up(install, nodes=2)[1]
    assert "are free" in doctor()
    with socket.create_server(("127.0.0.1", board.ports[1])):
        assert doctor() == f"Another program holds {board.ports[1]}."
    install.settings(f"[server]\nport = {(port := free_port())}")
    server = serve(install, "--port", port)
    assert "running without port" in doctor()
    server.process.kill()
    server.process.wait()
    serve(install)
    assert "held by this install's server" in doctor()
    Path(board.folder, "DDRELAY.COM").write_bytes(b"old")
    assert doctor() == "DDRELAY.COM is missing, changed or out of date."
    set_up(install, "wildcat", "--board-folder", install.folder / "none")
    assert "There is no folder" in doctor()
