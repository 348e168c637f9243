"""A window in each browser: Chromium by Playwright, Firefox by WebDriver BiDi, and WebKit by WebDriver."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from itertools import count

from websockets.sync.client import connect

from tests.support.terminal import PATIENCE
from tests.web.tabs import SIZES

_CHROMIUMS = ("chromium-headless-shell", "chromium", "chromium-browser")  # the first takes far less CPU
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-sync"]
_STAY_AT_HOME = """
user_pref("network.dns.disabled", true);
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
"""
_KEEP_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket { constructor(...words) { super(...words); sockets.push(this); } };
"""


def chromium_path():
    return next(filter(None, map(shutil.which, _CHROMIUMS)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=_FLAGS)
        yield browser
        browser.close()


def new_context(browser, size, **options):
    """A browser that has been nowhere. Nothing in it moves, unless asked to: that saves CPU."""
    (width, height), phone = SIZES[size], size != "desktop"
    options = {"reduced_motion": "reduce", "has_touch": phone, "is_mobile": phone} | options
    context = browser.new_context(viewport={"width": width, "height": height}, **options)
    context.set_default_timeout(PATIENCE * 1000)
    context.add_init_script(_KEEP_SOCKETS)
    return context


class Chromium:
    def __init__(self, context, phone=True):
        self.page, self.phone = context.new_page(), phone
        self.evaluate = self.page.evaluate
        self.touch = self.page.touchscreen.tap if phone else self.page.mouse.click

    def open(self, url):
        return self.page.goto(url) if url else self.page.reload()


class Firefox:
    phone = True

    def __init__(self, websocket):
        self._websocket, self._ids = websocket, count()
        self._ask("session.new", capabilities={})
        self._context = self._ask("browsingContext.create", type="tab")["context"]
        viewport = dict(zip(("width", "height"), SIZES["small"], strict=True))
        self._ask("browsingContext.setViewport", context=self._context, viewport=viewport)

    def _ask(self, method, **params):
        self._websocket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._websocket.recv(3 * PATIENCE))
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self._ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def evaluate(self, expression):
        script, target = _as_json(expression), {"context": self._context}
        answer = self._ask("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def touch(self, x, y):
        self._ask("input.performActions", context=self._context, actions=_click(x, y))


class WebKit:
    phone = True

    def __init__(self, port):
        self._port, self._session = port, "/session"
        self._session += "/" + self._ask("", capabilities={})["sessionId"]
        self._ask("/window/rect", width=SIZES["upright"][0], height=SIZES["upright"][1])

    def _ask(self, path, **body):
        driver = HTTPConnection("127.0.0.1", self._port, timeout=3 * PATIENCE)
        driver.request("POST", self._session + path, json.dumps(body))
        answer = driver.getresponse()
        value = json.load(answer)["value"]
        driver.close()
        assert answer.status == 200, value
        return value

    def open(self, url):
        self._ask("/url", url=url)

    def evaluate(self, expression):
        return json.loads(self._ask("/execute/sync", script=f"return {_as_json(expression)}", args=[]))

    def touch(self, x, y):
        self._ask("/actions", actions=_click(x, y))


@contextmanager
def firefox(folder):
    (folder / "user.js").write_text(_STAY_AT_HOME)
    words = ["firefox-esr", "--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", "0"]
    with _running(words, folder, stderr=subprocess.PIPE, text=True) as process:
        address = next(filter(None, (re.search(r"ws://\S+", line) for line in process.stderr)))[0]
        with connect(f"{address}/session", proxy=None) as websocket:
            yield Firefox(websocket)


@contextmanager
def webkit(folder):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with _running(["xvfb-run", "-a", "WebKitWebDriver", f"--port={port}"], folder):
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            with socket.socket() as probe:
                if not probe.connect_ex(("127.0.0.1", port)):
                    break
            time.sleep(0.1)
        yield WebKit(port)


@contextmanager
def _running(words, home, **options):
    environment = os.environ | {"HOME": str(home), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with subprocess.Popen(words, env=environment, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _as_json(expression):
    return f"Promise.resolve(\n{expression}\n).then((value) => JSON.stringify(value ?? null))"


def _click(x, y):
    move = {"type": "pointerMove", "x": round(x), "y": round(y)}
    actions = [move, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
    return [{"type": "pointer", "id": "finger", "actions": actions}]
