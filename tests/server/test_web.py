"""The web port from outside: its files, origins, limits, TLS, proxies and the raw WebSocket."""

import gzip
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from datetime import UTC, datetime
from http.client import HTTPConnection
from urllib.request import Request, urlopen

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from door.errors import Failure
from door.lines.certificate import expiry
from door.server.page_files import read_files
from door.settings.model import Web
from tests.support.certificates import new_certificate
from tests.support.program import ROOT, Install, free_port
from tests.support.servers import eventually, listening, read_to_end, sockets
from tests.support.terminal import DO, IAC, NAWS, PATIENCE, WILL
from tests.support.web import WELCOME, Page, web_server, web_socket

SITE = "https://bbs.example"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    install = Install(tmp_path_factory.mktemp("web"))
    install.settings(f'[web]\norigins = ["{SITE}"]\npublic_url = "https://cards.example/dd/"')
    yield web_server(install)
    install.close()


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return new_certificate(tmp_path_factory.mktemp("tls"))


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
    return "not encrypted" in page.expect(WELCOME).press("R", r"Register\.").text


def test_the_port_is_off_unless_asked_for(install):
    server = install.serve()
    assert listening(server) == {("127.0.0.1", server.port)}


def test_a_door_imports_none_of_it():
    code = "import sys, door.launch, door.commands.calls; print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=True
    ).stdout
    assert "door.launch" in modules and not re.search(r"websockets|\.web\b|browser|tokens", modules)


def test_the_page_loads_nothing_from_elsewhere(server):
    for name, body in read_files().items():
        with urlopen(f"{server.url}/{name}") as answer:
            assert answer.read() == body
            policy = answer.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and not re.search(r"unsafe|\*|http", policy)
        assert not re.search(rb"innerHTML|//(?!www\.w3\.org)\w+\.\w", body)


def test_a_browser_gets_several_files_on_one_connection_but_not_without_end(server):
    browser, said = HTTPConnection("127.0.0.1", server.web_port), []
    while "close" not in said:
        browser.request("GET", "/icon.svg", headers={"Connection": "keep-alive"})
        answer = browser.getresponse()
        assert answer.read().startswith(b"<svg") and len(said) < 16
        said.append(answer.headers["Connection"])
    assert len(said) == 16


def test_a_kept_connection_is_closed_when_nothing_more_is_asked(server):
    with server.connect(server.web_port) as sock:
        sock.sendall(b"GET /icon.svg HTTP/1.1\r\nConnection: keep-alive\r\n\r\n")
        assert b"keep-alive" in sock.recv(65536)
        server.install.clock.leap(3)
        assert b"HTTP/" not in read_to_end(sock)


def test_a_file_is_zipped_for_a_browser_that_takes_that(server):
    with urlopen(Request(f"{server.url}/page.js", headers={"Accept-Encoding": "br, gzip"})) as answer:
        assert gzip.decompress(answer.read()) == read_files()["page.js"]


@pytest.mark.parametrize(("token", "kept"), [("a" * 43, "a" * 43), ("none", ""), ("a; Domain=b", "")])
def test_the_cookie_holds_only_a_token_and_no_script_can_read_it(server, token, kept):
    with urlopen(Request(f"{server.url}/play/token", headers={"X-Token": token})) as answer:
        value, age, *flags = answer.headers["Set-Cookie"].split("; ")
    assert value == f"doubledealer{server.web_port}={kept}" and (age == "Max-Age=0") == (not kept)
    assert flags == ["HttpOnly", "SameSite=Strict"]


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


def with_headers(*sizes):
    return b"GET / HTTP/1.1\r\n" + b"".join(b"Cookie: " + b"c" * size + b"\r\n" for size in sizes) + b"\r\n"


REQUESTS = {
    "one header of 9 KiB": (with_headers(9 * 1024), 200),
    "16 KiB exactly": (with_headers(16_384 - len(with_headers(0))), 200),
    "a byte more": (with_headers(16_385 - len(with_headers(0))), 431),
    "17 KiB in small headers": (with_headers(*[1024] * 17), 431),
    "too many headers": (with_headers(*[1] * 200), 431),
    "an endless first line": (b"GET /" + b"x" * 40_000, 414),
    "a cookie in UTF-8": ("GET / HTTP/1.1\r\nCookie: café\r\n\r\n".encode(), 200),
    "bare line feeds": (b"GET / HTTP/1.0\n\n", 200),
    "a body": (b"POST / HTTP/1.1\r\nContent-Length: 3\r\n\r\na=b", 405),
    "a large body": (b"POST / HTTP/1.1\r\nContent-Length: 99999\r\n\r\n" + b"a" * 99_999, 405),
    "a body in chunks": (b"PUT / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 405),
    "telnet": (b"\xff\xfb\x01\r\n", 400),
    "a header with no colon": (b"GET / HTTP/1.1\r\nHost\r\n\r\n", 400),
    "a control character": (b"GET / HTTP/1.1\r\nHost: a\0b\r\n\r\n", 400),
    "half an upgrade": (
        f"GET / HTTP/1.1\r\nUpgrade: websocket\r\nOrigin: {SITE}\r\n\r\n".encode(),
        426,
    ),
}


@pytest.mark.parametrize("case", REQUESTS)
def test_every_request_gets_its_status(server, case):
    request, status = REQUESTS[case]
    assert ask(server, request).startswith(f"HTTP/1.1 {status} ".encode())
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
    Page(server, origin="https://cards.example").expect(WELCOME)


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
    no_hello = web_socket(server)
    assert closes(half) and not list(no_hello)
    eventually(lambda: sockets(server) == before)


@pytest.mark.parametrize("secure", [False, True])
def test_unfinished_handshakes_push_each_other_out(install, certificate, secure):
    pem, key, trust = certificate
    tls = f'[web]\ncertificate = "{pem}"\nkey = "{key}"' if secure else ""
    install.settings(f"[limits]\nsilent_connections = 3\nfirst_key_seconds = 600\n{tls}")
    server = web_server(install)
    silent = [server.connect(server.web_port) for _ in range(8)]
    assert all(map(closes, silent[:5]))
    Page(server, **{"ssl": trust} if secure else {}).guest()
    assert "Traceback" not in install.log


def test_seats_are_shared_with_telnet_and_a_page_comes_back_to_its_own(install):
    install.settings(f'[limits]\ncallers = 2\n[web]\norigins = ["{SITE}"]')
    server = web_server(install)
    page, late = Page(server).guest(), Page(server).expect(WELCOME)
    server.guest()
    assert "is full" in late.send(key="G").ending()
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
    raw.send(b"Newcomer\ry\r")
    assert b"encrypted" not in heard(raw, b"password")
    assert "Traceback" not in install.log


@pytest.mark.parametrize(
    ("file", "cause"), [("missing.pem", "No such file"), ("doubledealer.toml", "PEM certificate")]
)
def test_a_bad_certificate_is_named(install, file, cause):
    install.settings(f'[web]\ncertificate = "{file}"')
    done = install.run("serve", "--port", 0, "--web-port", 0)
    assert done.returncode == 5 and file in done.stderr and cause in done.stderr


def test_a_renewed_certificate_is_taken_up_and_half_of_one_is_not(install, tmp_path_factory):
    pem, key, old = new_certificate(install.folder)
    new_pem, new_key, new = new_certificate(tmp_path_factory.mktemp("renewed"))
    install.settings(f'[web]\ncertificate = "{pem}"\nkey = "{key}"')
    server = web_server(install)
    page = Page(server, ssl=old).expect(WELCOME)
    shutil.copy(new_pem, pem)
    for _ in range(2):
        urlopen(server.url, context=old).close()
    assert install.log.count("the last certificate stays in use") == 1
    shutil.copy(new_key, key)
    urlopen(server.url, context=new).close()
    page.press("G", "What will it be")


def test_a_certificates_expiry_is_read_and_one_out_of_date_is_named(tmp_path):
    pem, key, _ = new_certificate(tmp_path)
    web = Web(certificate=pem, key=key)
    assert expiry(Web()) is None and (expiry(web) - datetime.now(UTC)).days in (29, 30)
    words = ["openssl", "x509", "-in", pem, "-signkey", key, "-days", "-1"]
    pem.write_bytes(subprocess.run(words, check=True, capture_output=True).stdout)
    with pytest.raises(Failure, match="has expired"):
        expiry(web)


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
    block = re.search(
        r"```nginx\n(.*?)```", (ROOT / "docs/sysops/web.md").read_text(encoding="utf-8"), re.DOTALL
    )[1]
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
            page.press("Esc", WELCOME).press("G", "What will it be")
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
