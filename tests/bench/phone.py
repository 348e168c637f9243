"""What a phone waits for, on a slow network and with a slow CPU, and the bytes for a move."""

import re
from random import Random
from statistics import mean, median

from tests.bench import servers
from tests.bench.report import Invalid, Row, amount, capped, percentile
from tests.web import windows
from tests.web.tabs import Tab

NAMES = ("phone",)

_NETWORK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
_SLOWER = 4
_CONNECTIONS = 3  # made one after another: for the page, its files and its socket. Chromium adds no delay.
_REACTION_MS = 200  # of a quick player, from seeing a step to touching it
_WATCH = """
window.waits = { touches: [] };
new MutationObserver(() => {
  if (!document.querySelector("#choices button")) return;
  requestAnimationFrame(() => { waits.first ??= performance.now(); });
}).observe(document, { childList: true, subtree: true });
// Nor does it delay a socket's messages.
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 150); };
// Cards stay in flight under the next touch, where probe.js would land them.
Animation.prototype.finish = () => {};
const now = performance.now.bind(performance);
addEventListener("pointerdown", ({ timeStamp }) =>
  requestAnimationFrame(() => setTimeout(() => waits.touches.push(now() - timeStamp))));
"""


class _Player(Tab):
    """Who does not check the layout, and does not touch a step before it has been drawn."""

    def look(self):
        return self.probe("look")

    def _try(self, selector):
        self.page.wait_for_timeout(_REACTION_MS)
        return super()._try(selector)


def measure(run):
    if not windows.chromium_path():
        raise Invalid("Chromium is not installed")
    data = run.new_folder()
    (data / "doubledealer.toml").write_text("[games]\nanimations = false\n")
    with servers.double_dealer(data, "--web-port", 0) as server, windows.chromium() as browser:
        url = next(filter(None, (re.search(r"http://\S+:\d+", line) for line in server.banner)))[0]
        firsts = []
        for _ in range(1 if run.smoke else 5):
            for context in browser.contexts:  # a slowed page keeps a core busy, even when idle
                context.close()
            tab, sizes = _slow_phone(browser, url)
            firsts.append(tab.page.wait_for_function("() => waits.first").json_value())
        first = median(firsts) + _CONNECTIONS * _NETWORK["latency"]
        yield capped("phone: first screen, at 1.6 Mbit/s and 150 ms, CPU slowed 4x", first, "ms", 2000)

        tab.guest().tap("1").tap("Enter", "Which box")
        sizes.clear()
        for box in "12345678":
            tab.tap(box)
        yield Row("phone: bytes for a move, Demented Dealer", amount(mean(sizes), "B"))
        tab.tap("Q").tap("E", "Game over").tap("Enter").tap("2").tap("Enter")
        sizes.clear()
        rng = Random(0)
        for _ in range(run.size(40)):
            tab.play_dallas_step(rng)
        yield Row("phone: bytes for a step, Dallas", amount(mean(sizes), "B"))
        touches = tab.page.evaluate("waits.touches")
        yield capped("phone: a touch shows, p90, CPU slowed 4x", percentile(touches, 90), "ms", 50)


def _slow_phone(browser, url):
    """With nothing cached. The list gets the size of each step that it is sent."""
    context, sizes = windows.new_context(browser, "upright", reduced_motion="no-preference"), []
    context.add_init_script(_WATCH)
    window = windows.Chromium(context)

    def heard(message):
        if '"facts"' in message:
            sizes.append(len(message.encode()))

    window.page.on("websocket", lambda socket: socket.on("framereceived", heard))
    devtools = context.new_cdp_session(window.page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", _NETWORK)
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWER})
    return _Player(window, url), sizes
