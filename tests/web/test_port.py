"""The web port from outside: its files, origins, limits, TLS, proxies and the raw WebSocket."""

import re
import shutil
import ssl
import subprocess
import sys
from contextlib import suppress
from urllib.request import urlopen

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from door.server.web.files import FOLDER
from tests.server.helpers import eventually, listening, read_to_end, sockets
from tests.support.program import ROOT, Install, free_port
from tests.support.terminal import DO, IAC, NAWS, PATIENCE, WILL
from tests.support.web import Page, web_server, web_socket

SITE = "https://bbs.example"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    install = Install(tmp_path_factory.mktemp("web"))
    install.settings(f'[web]\norigins = ["{SITE}"]\npublic_url = "https://cards.example/dd/"')
    yield web_server(install)
    install.close()


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    pem, key = (tmp_path_factory.mktemp("tls") / name for name in ("site.pem", "site.key"))
    words = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=test -addext"
    subprocess.run(
        [*words.split(), "subjectAltName=IP:127.0.0.1", "-out", pem, "-keyout", key],
        check=True,
        capture_output=True,
    )
    return pem, key, ssl.create_default_context(cafile=pem)


def ask(server, request):
    with server.connect(server.web_port) as sock:
        sock.sendall(request)
        return read_to_end(sock)


def heard(socket, words):
    data = b""
    while words not in data:
        data += socket.recv(PATIENCE)
    return data


def closes(sock):
    with suppress(ConnectionResetError):
        read_to_end(sock)
    return True


def warns(page):
    return "not encrypted" in page.expect("Your name").enter("Newcomer", "Choose a password").text


def test_the_port_is_off_unless_asked_for(install):
    server = install.serve()
    assert listening(server) == {("127.0.0.1", server.port)}


def test_a_door_and_the_plain_server_import_none_of_it():
    code = "import sys, door.launch, door.commands.calls, door.server.server; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True
    ).stdout
    assert "door.launch" in modules and not re.search(r"websockets|\.web\b|browser|tokens", modules)


def test_the_page_is_small_and_loads_nothing_from_elsewhere(server):
    files = list(FOLDER.iterdir())
    assert sum(path.stat().st_size for path in files) < 60_000
    for path in files:
        with urlopen(f"{server.url}/{path.name}") as answer:
            assert answer.read() == path.read_bytes()
            policy = answer.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and not re.search(r"unsafe|\*|http", policy)
        assert not re.search(r"innerHTML|//(?!www\.w3\.org)\w+\.\w", path.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("request_line", "status"),
    [
        ("GET /?from=a-friend", 200),
        ("HEAD /", 200),
        ("GET /../cli.py", 404),
        ("GET //etc/passwd", 404),
        ("POST /", 405),
    ],
)
def test_only_the_pages_files_are_served(server, request_line, status):
    answer = ask(server, f"{request_line} HTTP/1.0\r\n\r\n".encode())
    assert answer.startswith(f"HTTP/1.1 {status} ".encode())
    assert (b"<html" in answer) == request_line.startswith("GET /?")


@pytest.mark.parametrize(
    "junk", [b"\xff\xfb\x01\r\n", b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 4000, b"x" * 40_000], ids=len
)
def test_what_is_not_a_request_is_dropped(server, junk):
    assert b"<html" not in ask(server, junk)
    assert "Traceback" not in server.install.log


@pytest.mark.parametrize(
    ("protocol", "origin"),
    [
        *(
            ("doubledealer", origin)
            for origin in (SITE, "", "null", "https://cards.exam", "https:", "https://cards.example.evil")
        ),
        *(("binary", origin) for origin in (None, "", "http://bbs.example", f"{SITE}.evil")),
    ],
)
def test_a_socket_from_another_origin_is_refused(server, protocol, origin):
    with pytest.raises(InvalidStatus, match="403"):
        web_socket(server, [protocol], origin)


def test_the_public_address_is_the_pages_own(server):
    Page(server, origin="https://cards.example").expect("Your name")


@pytest.mark.parametrize("offered", [["binary", "base64", "plain"], ["telnet"], []], ids=str)
def test_the_raw_socket_carries_a_terminals_bytes(server, offered):
    socket = web_socket(server, offered, SITE)
    assert socket.subprotocol == next(iter(offered), None)
    title = heard(socket, b"Your name")
    assert b"\x1b[" in title and b"\xdb" in title
    assert (IAC + DO + NAWS in title) == (offered == ["telnet"])
    socket.send(IAC + WILL + b"\x17\r")  # as fTelnet opens
    heard(socket, b"What will it be")
    socket.send(b"q")
    heard(socket, b"Thanks for playing")


def test_a_flood_ends_the_call(server):
    page = Page(server, source="127.0.0.9").guest()
    page.socket.send([" " * 4000] * 2 + ["{}"])
    page.socket.send("{}" + " " * 4000)
    assert page.ending() == "Too much input, too fast."


def test_unfinished_handshakes_run_out_of_time_and_leave_nothing(install):
    install.settings("[limits]\nfirst_key_seconds = 1")
    server = web_server(install)
    before = sockets(server)
    half = server.connect(server.web_port)
    half.sendall(b"GET / HTTP/1.1\r\n")
    no_hello, no_key = web_socket(server), Page(server)
    assert closes(half) and not list(no_hello)
    assert no_key.ending() == "No key was pressed for too long."
    eventually(lambda: sockets(server) == before)


@pytest.mark.parametrize("secure", [False, True])
def test_unfinished_handshakes_push_each_other_out(install, certificate, secure):
    pem, key, trust = certificate
    tls = f'[web]\ncertificate = "{pem}"\nkey = "{key}"' * secure
    install.settings(f"[limits]\nsilent_connections = 3\nfirst_key_seconds = 600\n{tls}")
    server = web_server(install)
    silent = [server.connect(server.web_port) for _ in range(8)]
    assert all(map(closes, silent[:5]))
    Page(server, **{"ssl": trust} if secure else {}).guest()
    assert "Traceback" not in install.log


def test_seats_are_shared_with_telnet_and_a_page_comes_back_to_its_own(install):
    install.settings(f'[limits]\ncallers = 2\n[web]\norigins = ["{SITE}"]')
    server = web_server(install)
    page, late = Page(server).guest(), Page(server).expect("Your name")
    server.guest()
    assert "is full" in late.send(line="").ending()
    page.drop().come_back().expect("What will it be")


def test_tls_comes_from_a_certificate_and_ends_the_warning(install, certificate):
    pem, key, trust = certificate
    install.settings(f'[web]\ncertificate = "{pem}"\nkey = "{key}"\norigins = ["{SITE}"]')
    server = web_server(install)
    with server.connect(server.web_port) as sock:
        sock.sendall(b"GET / HTTP/1.1\r\n\r\n")
        assert closes(sock)
    with urlopen(server.url, context=trust) as answer:
        assert b"<html" in answer.read()
    assert not warns(Page(server, ssl=trust))
    raw = web_socket(server, ["binary"], SITE, ssl=trust)
    raw.send(b"Newcomer\r")
    assert b"encrypted" not in heard(raw, b"password")
    assert "Traceback" not in install.log


@pytest.mark.parametrize(
    ("file", "cause"), [("missing.pem", "No such file"), ("doubledealer.toml", "PEM certificate")]
)
def test_a_bad_certificate_is_named(install, file, cause):
    install.settings(f'[web]\ncertificate = "{file}"')
    done = install.run("serve", "--port", 0, "--web-port", 0)
    assert done.returncode == 5 and file in done.stderr and cause in done.stderr


def test_only_a_listed_proxy_is_believed(install):
    install.settings('[limits]\ncallers_per_address = 1\n[web]\nproxies = ["127.0.0.2"]')
    server = web_server(install)

    def through(source, addresses):
        claims = {"X-Forwarded-For": addresses, "X-Forwarded-Proto": "https"}
        return Page(server, source=source, additional_headers=claims)

    assert warns(through("127.0.0.3", "192.0.2.1"))
    assert not warns(through("127.0.0.2", "192.0.2.2"))
    through("127.0.0.2", "192.0.2.3, 192.0.2.4").guest()
    through("127.0.0.2", "192.0.2.5").guest()
    assert "too many calls" in through("127.0.0.2", "192.0.2.4").send(line="").ending()
    assert "192.0.2.4" in install.log and not re.search(r"192\.0\.2\.[13]", install.log)


@pytest.mark.skipif(not shutil.which("nginx", path="/usr/sbin:/usr/bin"), reason="nginx is not installed")
def test_the_manuals_nginx_block_works(install, certificate):
    pem, key, trust = certificate
    install.settings('[web]\nproxies = ["127.0.0.1"]')
    server, port, folder = web_server(install), free_port(), install.folder
    block = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/web.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    block = block.replace("listen 443", f"listen 127.0.0.1:{port}").replace(":8023", f":{server.web_port}")
    block = re.sub(r"\S+/privkey.pem", str(key), re.sub(r"\S+/fullchain.pem", str(pem), block))
    spools = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}}"
    (folder / "nginx.conf").write_text(f"{main} http {{ access_log off; {spools} {block} }}")
    command = [shutil.which("nginx", path="/usr/sbin:/usr/bin"), "-e", "stderr", "-c", folder / "nginx.conf"]
    with subprocess.Popen(command) as nginx:
        try:
            eventually((folder / "pid").exists, "nginx")
            with urlopen(f"https://127.0.0.1:{port}/", context=trust) as answer:
                assert b"<html" in answer.read()
            page = Page(
                server,
                port=port,
                ssl=trust,
                source="127.0.0.7",
                additional_headers={"X-Forwarded-For": "192.0.2.1"},
            )
            assert not warns(page)
            page.enter("", "What will it be")
        finally:
            nginx.terminate()
    assert "127.0.0.7" in install.log and "192.0.2.1" not in install.log


def test_a_page_that_stops_reading_is_dropped(install):
    install.settings("[limits]\ninput_bytes_per_second = 100000\noutput_bytes = 4096")
    page = Page(web_server(install), max_queue=1).guest()
    with suppress(ConnectionClosed):
        for key in ["?", "Enter"] * 100:
            page.send(key=key)
    eventually(lambda: "stopped reading" in install.log)
