"""A caller in a real browser, who uses only what a finger or a pointer can reach."""

import re

from tests.support.terminal import PATIENCE

SIZES = {"desktop": (1280, 800), "upright": (375, 667), "sideways": (667, 375)}

# Keeps the page's sockets within a test's reach, and counts what they bring.
_LISTEN = """
window.sockets = []; window.heard = 0; window.doubled = false;
addEventListener("click", (event) => { doubled = event.detail > 1 && !!event.target.closest(".final"); });
window.until = async (condition, seconds) => {
  for (const end = Date.now() + 1000 * seconds; !condition(); await new Promise((go) => setTimeout(go, 4))) {
    if (Date.now() > end) throw new Error(`gave up waiting for ${condition}`);
  }
};
window.WebSocket = class extends WebSocket {
  constructor(...words) {
    super(...words);
    sockets.push(this);
    this.addEventListener("message", (event) => { heard += event.data.includes(`"rows"`); });
  }
};
"""
_LOOK = """() => {
  const seen = (element) => element.checkVisibility() && !element.closest(".desk :is(#keys, #ever, #words)");
  const buttons = [...document.querySelectorAll("button[data-key]")].filter(seen);
  const sizes = buttons.map((button) => button.getBoundingClientRect());
  const texts = [...document.querySelectorAll("#words p, #prompt, #keys *")];
  return {
    heard,
    prompt: document.querySelector("#prompt").textContent,
    keys: buttons.map((button) => button.dataset.key),
    thumb: Math.min(...sizes.map((size) => Math.min(size.width, size.height))),
    type: Math.min(...texts.map((text) => parseFloat(getComputedStyle(text).fontSize))),
    spills: sizes.some((size) => size.left < 0 || size.right > innerWidth + 1),
  };
}"""
_AIM = """(key) => {
  const button = [...document.querySelectorAll("button[data-key]")]
    .find((each) => each.dataset.key === key && !each.closest(".desk :is(#keys, #ever)"));
  if (!button) return null;
  button.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = button.getBoundingClientRect();
  return [x + width / 2, y + height / 2, heard];
}"""
_COVERED = """() => [...document.querySelectorAll("button")].filter((button) => {
  button.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = button.getBoundingClientRect();
  return width && !button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map((button) => button.outerHTML)"""
_ANSWERED = """async ([before, seconds]) => {
  await until(() => heard > before || doubled, seconds);
  const was = doubled;
  doubled = false;
  return !was;
}"""
# There is no help while a bot thinks.
_ASKED = """(seconds) => until(() => document.querySelector("#ever [data-key='?']"), seconds)"""
_VERBS = ["Y", "S", "A", "F", "Enter", "D", "X"]
_SIDE_KEYS = ["Q", "O", ">", "?", "H", "L", "U", "/", "Esc"]


class Tab:
    def __init__(self, page, url, phone):
        self.page, self.phone = page, phone
        page.add_init_script(_LISTEN)
        page.goto(url)

    @property
    def words(self):
        return self.page.locator("#words p").all_text_contents()

    def look(self):
        """The prompt, and the keys that have a button. On a phone, all must suit a thumb and an eye."""
        seen = self.page.evaluate(_LOOK)
        if self.phone:
            assert seen["thumb"] >= 43.5 and seen["type"] >= 14 and not seen["spills"], seen
        return seen["prompt"], seen["keys"]

    def covered(self):
        """The buttons that no scrolling brings under a finger."""
        return self.page.evaluate(_COVERED)

    def hear(self, message):
        """As if the server had sent it."""
        self.page.evaluate("(data) => sockets.at(-1).onmessage({ data })", message.decode())

    def expect(self, pattern, where="#prompt"):
        self.page.locator(where).filter(has_text=re.compile(pattern)).wait_for(state="attached")
        return self

    def tap(self, key, pattern=None):
        """By its place on the page, so that anything lying over it would be hit instead."""
        aim = self.page.evaluate(_AIM, key)
        assert aim, f"no button for {key!r}: {self.look()}"
        x, y, heard = aim
        (self.page.touchscreen.tap if self.phone else self.page.mouse.click)(x, y)
        if not self.page.evaluate(_ANSWERED, [heard, PATIENCE]):
            self.page.wait_for_timeout(600)  # the page took it for half of a double tap
            return self.tap(key, pattern)
        return self.expect(pattern) if pattern else self

    def enter(self, text, pattern):
        self.page.fill("#entry", text)
        self.page.click("#form button")
        return self.expect(pattern)

    def guest(self):
        return self.expect("Your name").enter("", "What will it be")

    def register(self, name, password="tumbleweed", then="What will it be"):
        self.expect("Your name").enter(name, "Choose a password")
        return self.enter(password, "again").enter(password, then)

    def lose_network(self):
        self.page.context.set_offline(True)
        self.page.evaluate("() => sockets.at(-1).close(4999)")
        return self.expect("No connection", "#notice")

    def find_network(self):
        self.page.context.set_offline(False)
        self.page.locator("#notice:empty").wait_for(state="attached")
        return self

    def turn_to(self, size):
        self.page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
        self.page.evaluate("() => new Promise(requestAnimationFrame)")  # by when it has been laid out again

    def play_dallas_step(self, rng):
        """One tap of a keen, careless player. Returns the prompt that it answered."""
        self.page.evaluate(_ASKED, PATIENCE)
        prompt, keys = self.look()
        if "Game over" not in prompt:
            verbs = [key for key in _VERBS if key in keys]
            cards = [key for key in keys if key not in _SIDE_KEYS]
            self.tap(verbs[0] if verbs else rng.choice(cards))
        return prompt
