"""A server with its web port on, and a caller who speaks the page's messages with no browser."""

import json
import re
import socket
import ssl
from contextlib import suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.processes import falls_quiet
from tests.support.ssh import port_in
from tests.support.terminal import PATIENCE

WELCOME = r"Welcome\."


def web_server(install, *flags):
    server = install.serve("--web-port", 0, *flags)
    server.said = server.banner
    while not (found := re.search(r"https?://127\.0\.0\.1:(\d+)", server.said)):
        server.said += next(server.output)
    server.url, server.web_port = found[0], int(found[1])
    return server


def every_way_server(install, *flags):
    server = web_server(install, "--ssh-port", 0, *flags)
    server.ssh_port = port_in(server.said)
    return server


def web_socket(server, subprotocols=("doubledealer",), origin=None, port=None, source="127.0.0.1", **options):
    port = port or server.web_port
    secure = "s" if "ssl" in options else ""
    if secure:
        # This client reads and writes on two threads, and so can lose its request to TLS 1.3's late tickets.
        options["ssl"].maximum_version = ssl.TLSVersion.TLSv1_2
    return connect(
        f"ws{secure}://127.0.0.1:{port}/play",
        sock=server.connect(port, source),
        origin=f"http{secure}://127.0.0.1:{port}" if origin is None else origin or None,
        subprotocols=list(subprotocols) or None,
        ping_interval=None,
        open_timeout=PATIENCE,
        **{"max_queue": None} | options,
    ).__enter__()


class Page:
    """`facts` and `rows` are what the page would show, and `kept` is what it would store."""

    def __init__(self, server, hello=None, **options):
        self.server = server
        self.socket = web_socket(server, **options)
        self.facts, self.rows, self.shown, self.farewell = {}, {}, {}, None
        self._said = {}
        self.kept = {"token": hello["token"]} if hello and "token" in hello else {}
        self.send(**hello or {})

    @property
    def text(self):
        return "\n".join(self.rows[y] for y in sorted(self.rows))

    @property
    def words(self):
        return [self._said[at] for at in range(self.facts["wordCount"])]

    def send(self, **message):
        with suppress(ConnectionClosed):  # its last words are still there to read
            self.socket.send(json.dumps(message))
        return self

    def read(self, seconds=PATIENCE):
        message = json.loads(self.socket.recv(seconds))
        self.facts |= message.pop("facts", {})
        self.rows |= {y: chars for y, chars, _ in message.pop("rows", [])}
        self.shown |= dict(message.pop("parts", []))
        self._said |= dict(message.pop("words", []))
        self.farewell = message.pop("farewell", None)
        self.kept |= message
        return self

    def expect(self, pattern):
        while not re.search(pattern, self.text):
            assert self.farewell is None, f"the call ended before {pattern!r}: {self.farewell}\n{self.text}"
            self.read()
        return self

    def settle(self):
        """Wait for an answer, and for any that follow it closely."""
        self.read()
        while self.farewell is None and not self._falls_quiet():
            pass
        return self

    def _falls_quiet(self):
        if not self.server.host:
            return falls_quiet([self.server.process], self._hears)
        self.server.host.settle()
        with suppress(ConnectionClosed):
            self.socket.ping(ack_on_close=True).wait(PATIENCE)  # the answer comes after all that was sent
        return not self._hears(0)

    def _hears(self, seconds):
        try:
            return bool(self.read(seconds))
        except TimeoutError:
            return False

    def press(self, key, pattern):
        return self.send(key=key).read().expect(pattern)

    def enter(self, line, pattern):
        return self.send(line=line).read().expect(pattern)

    def ending(self):
        with suppress(ConnectionClosed):
            while self.farewell is None:
                self.read()
        return self.farewell

    def fill(self, *fields, pattern):
        """Send the form on show, and wait for its answer: on the screen, or as a refusal."""
        self.send(form=fields).read()
        while not re.search(pattern, self.text + self.facts["refusal"]):
            assert self.farewell is None, f"the call ended before {pattern!r}: {self.farewell}"
            self.read()
        return self

    @property
    def form(self):
        return next(part for part in self.shown.values() if part["kind"] == "form")

    def guest(self):
        return self.expect(WELCOME).press("G", "What will it be")

    def register(self, name, password="tumbleweed"):
        self.expect(WELCOME).press("R", r"Register\.")
        return self.fill(name, password, password, pattern="What will it be")

    def sign_in(self, name, password="tumbleweed", pattern="What will it be"):
        return self.expect(WELCOME).press("S", r"Sign in\.").fill(name, password, pattern=pattern)

    def drop(self):
        """As a lost network does: with no word of goodbye."""
        self.socket.socket.shutdown(socket.SHUT_RDWR)
        return self

    def come_back(self, source="127.0.0.1", **changes):
        """As the page does by itself."""
        place, table = self.facts["whereabouts"]
        hello = self.kept | {"automatic": True, "place": place, "table": table} | changes
        return Page(self.server, hello, source=source)
