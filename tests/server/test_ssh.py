"""The SSH port, called by the real OpenSSH client, and by asyncssh where a client must misbehave."""

import asyncio
import re
import shutil
import stat
import subprocess
import sys

import asyncssh
import pyte
import pytest

from tests.support.clocks import HOUR
from tests.support.program import ROOT, Install, resize
from tests.support.servers import PROBES, eventually, holdings, plays, read_to_end, read_until
from tests.support.ssh import call, command, needs_ssh, on_a_pty, port_in
from tests.support.terminal import PATIENCE, PROMPT, Screen

pytestmark = needs_ssh

MENU = "What will it be"


def serve(install, settings="[room]\nlink_codes = true"):
    install.settings(settings)
    server = install.serve("--ssh-port", 0)
    server.said = "".join(server.process.stdout.readline() for _ in range(3))
    server.ssh_port = port_in(server.said)
    return server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    install = Install(tmp_path_factory.mktemp("ssh"))
    server = serve(install)
    server.register("Stored").press("q").until_closed()
    yield server
    assert "Traceback" not in install.log
    install.close()


@pytest.fixture
def key(tmp_path):
    return new_key(tmp_path / "id")


def new_key(path):
    asyncssh.generate_private_key("ssh-ed25519").write_private_key(path)
    path.chmod(0o600)
    return path


def leaves(caller):
    caller.send("q")
    assert "Thanks for playing" in caller.until_closed().text and caller.process.wait(PATIENCE) == 0


def connect(server, name="somebody", **options):
    plain = {"known_hosts": None, "client_keys": None, "agent_path": None, "config": None}
    return asyncssh.connect("127.0.0.1", server.ssh_port, username=name, **plain | options)


async def reads(connection, words):
    process = await connection.create_process(term_type="ansi", term_size=(80, 24), encoding=None)
    await asyncio.wait_for(process.stdout.readuntil(words), PATIENCE)
    return process


def test_a_stranger_with_no_key_plays_as_a_guest_and_can_resize(server):
    caller = plays(call(server).expect("Your name").press("guest\r", MENU))
    resize(caller.reader, 60, 20)
    caller.expect("smaller than 80x24")


@pytest.mark.skipif(not shutil.which("plink"), reason="PuTTY's plink is not installed")
def test_plink_reaches_the_title_under_a_player_s_name(server):
    host_key = re.search(r"SHA256:\S+", server.said)[0]
    flags = ["-ssh", "-batch", "-noagent", "-t", "-hostkey", host_key, "-P", str(server.ssh_port)]
    caller = on_a_pty(server, ["plink", *flags, "Stored@127.0.0.1"]).expect("Enter for Stored")
    leaves(caller.press("\r", "Password for Stored").press("tumbleweed\r", MENU))


def test_a_script_with_no_key_and_piped_input_can_be_a_guest(server):
    words = [*command(server, "guest"), "-tt", "-oBatchMode=yes"]
    done = subprocess.run(words, input=b"\r", capture_output=True, timeout=PATIENCE)
    assert done.returncode == 0 and MENU.encode() in done.stdout


def test_a_key_is_remembered_listed_and_forgotten(server, key):
    caller = call(server, key=key).expect("Your name").press("Keyed\ry\r", "Choose a password")
    assert "not encrypted" not in caller.text
    leaves(caller.press("tumbleweed\rtumbleweed\r", "Remember this key").press("y", MENU))
    fingerprint = asyncssh.read_private_key(key).get_fingerprint()
    assert fingerprint in server.install.run("players", "list", "--json").stdout
    call(server, "guest", key).expect("Your name")
    call(server, "Stored", key).expect("Your name")

    caller = call(server, key=key).expect(MENU)
    assert "Keyed" in caller.text and b"Your name" not in caller.raw
    caller.press("ok", re.escape(fingerprint)).press("1", "Forget it").press("y", "No SSH key")
    call(server, "Keyed", key).expect("Your name")


def test_a_code_links_a_key_to_a_board_s_player_once_and_a_ban_ends_it(server, key):
    door = server.install.door(alias="Boarder").press("ok", "Get a code").press("c", "Your code is")
    code = re.search(r"#[\w-]{14}", door.text)[0]
    server.call().expect("Your name").press(f"{code}\r", "Use it there")
    caller = call(server, key=key).expect("Your name")
    leaves(caller.press(f"{code.lower()}\r", "Remember this key").press("y", MENU))
    call(server).expect("Your name").press(f"{code}\r", "wrong, used or too old")
    assert "Boarder" in call(server, key=key).expect(MENU).text
    assert code[1:] not in server.install.log
    assert server.install.run("players", "ban", "Boarder", "--yes").returncode == 0
    assert server.install.query("SELECT * FROM ssh_keys JOIN players ON id = player WHERE banned") == []


async def test_a_stored_name_and_password_sign_in_and_a_wrong_one_is_a_try(server, key):
    order = "publickey,password,keyboard-interactive"
    as_syncterm = {"client_version": "SyncTERM_1.10", "client_keys": [key], "preferred_auth": order}
    for options in ({}, as_syncterm):
        async with connect(server, "Stored", password="tumbleweed", **options) as connection:
            await reads(connection, MENU.encode())
    async with connect(server, "Stored", password="guess") as connection:
        await reads(connection, b"Wrong password")
    assert "wrong password, 2 more allowed" in server.install.log
    skipped = as_syncterm | {"preferred_auth": "publickey,keyboard-interactive", "password": "unsent"}
    async with connect(server, "Stored", **skipped) as connection:
        await reads(connection, b"Enter for Stored")


async def test_a_key_that_is_only_offered_proves_nothing(server, key):
    theirs = asyncssh.read_private_key(key)
    [(player,)] = server.install.query("SELECT id FROM players WHERE name = 'Stored'")
    server.install.query(
        "INSERT INTO ssh_keys VALUES (?, '', ?, '', '', 1, 0)", theirs.get_fingerprint(), player
    )
    [forged], [other] = (
        asyncssh.load_keypairs([k]) for k in (theirs, asyncssh.generate_private_key("ssh-ed25519"))
    )
    forged.sign = other.sign
    async with connect(server, client_keys=[forged], password="none") as connection:
        await reads(connection, b"Your name")
    async with connect(server, client_keys=[theirs]) as connection:
        await reads(connection, MENU.encode())


@pytest.mark.parametrize(("player", "name"), [("Many", "Many"), ("Several", "their-login")])
def test_a_remembered_key_counts_wherever_it_comes_and_another_can_join_it(server, tmp_path, player, name):
    key, other, *more = (new_key(tmp_path / f"id{n}") for n in range(9))
    caller = call(server, name, key).expect("Your name").press(f"{player}\ry\r", "Choose a password")
    leaves(caller.press("tumbleweed\rtumbleweed\r", "Remember this key").press("y", MENU))
    leaves(call(server, name, other, *more, key).expect(MENU))

    caller = call(server, name, other).expect("Your name").press(f"{player}\r", "Password for")
    leaves(caller.press("tumbleweed\r", "Remember this key").press("y", MENU))
    leaves(call(server, name, other).expect(MENU))
    leaves(call(server, f"not-{name}", other).expect(MENU))


def test_offering_a_strangers_public_key_does_not_lead_them_into_ones_own_account(server, key, tmp_path):
    theirs, public = new_key(tmp_path / "theirs"), tmp_path / "only.pub"
    asyncssh.read_private_key(theirs).write_public_key(public)
    public.chmod(0o600)
    caller = call(server, "Sly", key).expect("Your name").press("\ry\r", "Choose a password")
    leaves(caller.press("tumbleweed\rtumbleweed\r", "Remember this key").press("y", MENU))
    caller = call(server, "Sly", public).expect("Your name").press("\r", "Password for")
    leaves(caller.press("tumbleweed\r", "Remember this key").press("y", MENU))
    call(server, "its-owner", theirs).expect("Your name")


async def test_syncterm_with_no_auth_gets_the_title_and_with_a_password_the_menu(server, monkeypatch):
    as_syncterm = {"client_version": "cryptlib(SBBS)"}
    async with connect(server, "Stored", preferred_auth="none", **as_syncterm) as connection:
        process = await reads(connection, b"Enter for Stored")
        process.stdin.write(b"\r")
        await asyncio.wait_for(process.stdout.readuntil(b"Password"), PATIENCE)

    # cryptlib begins with its password, and pads the packet. Here a long password stands for the padding.
    padded = "tumbleweed" * 6 + "x" * 4
    caller = server.call().expect("Your name").press("Padded To Full\ry\r", "Choose a password")
    caller.press(f"{padded}\r{padded}\r", MENU).press("q").until_closed()
    begin = asyncssh.SSHClientConnection.try_next_auth

    def with_no_none(connection, **options):
        connection._auth_methods = [b"password"]
        begin(connection, **options)

    monkeypatch.setattr(asyncssh.SSHClientConnection, "try_next_auth", with_no_none)
    as_syncterm |= {"encryption_algs": ["aes128-ctr"], "mac_algs": ["hmac-sha2-256"]}
    async with connect(server, "Padded To Full", password=padded, **as_syncterm) as connection:
        await reads(connection, MENU.encode())


@pytest.mark.parametrize(
    ("software", "offered", "agreed"),
    [
        ("Qodem", ["aes128-cbc", "3des-cbc"], "aes128-cbc"),
        ("Another", ["aes128-cbc", "aes256-ctr"], "aes256-ctr"),
        ("cryptlib", ["aes128-cbc"], "aes128-cbc"),
        ("cryptlib(SBBS)", ["aes128-cbc", "aes128-ctr"], "aes128-ctr"),
    ],
)
async def test_only_a_client_with_nothing_better_gets_cbc(server, software, offered, agreed):
    async with connect(server, "guest", client_version=software, encryption_algs=offered) as connection:
        await reads(connection, b"Your name")
        assert connection.get_extra_info("send_cipher") == agreed


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["-c", "chacha20-poly1305@openssh.com"], "No matching encryption .* received chacha20"),
        (["-oKexAlgorithms=diffie-hellman-group1-sha1"], "No matching key exchange"),
        (["-oHostKeyAlgorithms=ecdsa-sha2-nistp256"], "Unable to find compatible server host key"),
        (["-oBatchMode=yes"], "it left without a key"),
        (["true"], "it asked to run a command"),
    ],
)
def test_a_refusal_is_logged_with_its_cause(server, flags, cause):
    words = [*command(server, "somebody"), "-b", "127.0.0.10", *flags]
    assert subprocess.run(words, input=b"", capture_output=True, timeout=PATIENCE).returncode == 255
    eventually(lambda: re.search(rf"was refused .ssh, 127.0.0.10.: OpenSSH.*: {cause}", server.install.log))


@pytest.mark.parametrize(("software", "top"), [("cryptlib", 1), ("cryptlib(SBBS)", 13)])
async def test_stock_cryptlibs_80_by_48_is_not_believed(server, software, top):
    async with connect(server, "guest", client_version=software) as connection:
        process = await connection.create_process(term_type="xterm", term_size=(80, 48), encoding=None)
        if top == 1:
            await asyncio.wait_for(process.stdout.readuntil(b"\x1b[255C\x1b[6n"), PATIENCE)
        screen = Screen(80, 48)
        shown = await asyncio.wait_for(process.stdout.readuntil(b"Your name"), PATIENCE)
        pyte.ByteStream(screen).feed(shown)
        assert screen.cursor.y == PROMPT + top - 1
        if top == 1:  # its own answers, however late, are
            process.stdin.write(b"\x1b[2;4R\x1b[25;40R")
            await asyncio.wait_for(process.stdout.readuntil(b"smaller than 80x24"), PATIENCE)


async def test_we_start_no_key_exchange_after_an_hour(install, server):
    for path in server.install.data.glob("ssh_host_*"):
        shutil.copy(path, install.data)
    patient = serve(install, "[limits]\nidle_seconds = 86400\ncall_minutes = 600")
    async with connect(patient, "guest") as connection:
        process = await reads(connection, b"Your name")
        process.stdin.write(b"\r")
        await asyncio.wait_for(process.stdout.readuntil(MENU.encode()), PATIENCE)
        connection._send_kexinit = connection.abort  # as cryptlib does
        install.clock.leap(2 * HOUR)
        process.stdin.write(b"o")
        await asyncio.wait_for(process.stdout.readuntil(b"Automatic"), PATIENCE)


async def test_the_oldest_terminals_are_still_offered_an_rsa_host_key(server):
    old = {"server_host_key_algs": ["ssh-rsa"], "kex_algs": ["diffie-hellman-group14-sha1"]}
    async with connect(server, password="none", **old) as connection:
        await reads(connection, b"Your name")


async def test_there_is_one_shell_and_nothing_else(server):
    async with connect(server, password="none") as connection:
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.open_connection("127.0.0.1", server.port)
        with pytest.raises(asyncssh.ChannelListenError):
            await connection.forward_remote_port("127.0.0.1", 0, "127.0.0.1", server.port)
        await reads(connection, b"Your name")
        with pytest.raises(asyncssh.ChannelOpenError):
            await connection.create_process()
    for request in ({"command": "true"}, {"subsystem": "sftp"}):
        async with connect(server, password="none") as connection:
            with pytest.raises(asyncssh.ChannelOpenError):
                await connection.create_process(**request)


async def test_a_flood_of_keys_is_told_why_it_ends(server):
    async with connect(server, password="none", local_addr=("127.0.0.7", 0)) as connection:
        process = await reads(connection, b"Your name")
        process.stdin.write(b"x" * 10_000)
        assert b"Too much input" in await asyncio.wait_for(process.stdout.read(), PATIENCE)


async def test_a_flood_of_packets_that_are_no_keys_is_cut_off(server):
    async with connect(server, password="none", local_addr=("127.0.0.8", 0)) as connection:
        process = await reads(connection, b"Your name")
        for _ in range(70):
            connection.send_debug("x" * 1000)
        assert b"Too much input" in await asyncio.wait_for(process.stdout.read(), PATIENCE)


async def test_screens_do_not_count_against_what_a_caller_may_send(server):
    async with connect(server, password="none", local_addr=("127.0.0.9", 0)) as connection:
        process, shown = await reads(connection, b"Your name"), 0
        while shown < 100_000:
            process.stdin.write(b"\x0c")
            shown += len(await asyncio.wait_for(process.stdout.readuntil(b"Your name"), PATIENCE))
        process.stdin.write(b"guest\r")
        await asyncio.wait_for(process.stdout.readuntil(MENU.encode()), PATIENCE)


async def test_limits_hold_on_handshakes_and_on_a_closed_window_and_host_keys_last(install, server):
    for path in server.install.data.glob("ssh_host_*"):
        assert stat.S_IMODE(path.stat().st_mode) == 0o600
        shutil.copy(path, install.data)
    limits = "silent_connections = 2\nfirst_key_seconds = 2\ncalls_per_minute = 4\noutput_bytes = 4096"
    strict = serve(install, f"[limits]\n{limits}")
    assert re.findall("SHA256:.*", strict.said) == re.findall("SHA256:.*", server.said) != []
    async with connect(strict, password="none", window=1024) as connection:
        process = await connection.create_process(term_type="ansi", encoding=None)
        process.channel.pause_reading()
        process.stdin.write(b"\x0c" * 20)
        await asyncio.wait_for(connection.wait_closed(), PATIENCE)
    eventually(lambda: "stopped reading" in install.log)

    first, second = strict.connect(strict.ssh_port), strict.connect(strict.ssh_port)
    first.sendall(b"SSH-2.0-slow\r\n")
    read_until(second, b"SSH-2.0-DoubleDealer")
    third = strict.connect(strict.ssh_port)
    assert b"too often" in read_to_end(strict.connect(strict.ssh_port))
    for sock in (first, second, third):  # one pushed out, long before its time to log in; two silent
        read_to_end(sock)


async def test_however_a_call_ends_nothing_of_it_is_held(install, server):
    for path in server.install.data.glob("ssh_host_*"):
        shutil.copy(path, install.data)
    install.prelude = PROBES
    probed = serve(install)
    probed.connect(probed.ssh_port).close()
    for ending in (asyncssh.SSHClientConnection.close, asyncssh.SSHClientConnection.abort):
        ending(await connect(probed, password="none"))
        connection = await connect(probed, password="none")
        await reads(connection, b"Your name")
        ending(connection)
        await connection.wait_closed()
    kinds = {"Call", "SshLine", "SSHServerConnection"}
    eventually(lambda: not kinds & set(holdings(probed)["kinds"]), "the calls to be freed")
    assert "Traceback" not in install.log


def test_without_the_extra_the_flag_says_what_to_install(tmp_path):
    script = "import sys; sys.modules['asyncssh'] = None; import door; sys.exit(door.main())"
    words = ["serve", "--port", "0", "--ssh-port", "0", "--data", tmp_path]
    done = subprocess.run([sys.executable, "-c", script, *words], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 3 and "doubledealer[ssh]" in done.stderr and "Traceback" not in done.stderr
