"""The options: character set, full screen or plain text, animations, table talk, and the mouse."""

from typing import Any

from ansi.charsets import SAMPLES
from ansi.frame import Strip
from ansi.keys import ENTER, ESC
from door.lobby import devices
from door.play.session import Session
from door.ui import parts, theme
from door.ui.page import Page, offer
from door.ui.step import Choice, Step

_Option = tuple[parts.Item, dict[str, Any]]  # with the change that it makes

_CHARSETS = {
    "auto": "Automatic",
    "cp437": "CP437: most BBS terminals",
    "cp437-heart": "CP437 with a true heart: SyncTERM",
    "utf-8": "UTF-8: xterm, PuTTY, macOS",
    "ascii": "ASCII: works anywhere",
}
# Each with the one that follows it. Plain text comes before "full", which a small window cannot show.
_SCREENS = {
    "auto": ("full screen where it fits", "plain"),
    "plain": ("plain text, for screen readers", "narrow"),
    "narrow": ("plain text, 40 columns", "full"),
    "full": ("always the full screen", "auto"),
}
_ADVICE = "Choose the line whose sample looks right: a king of hearts between bars."
_DEVICES: dict[str, Any] = {}  # no change of a preference, but a page of its own


async def show_options(session: Session) -> None:
    session.doing = "setting options"
    while True:
        charsets, settings = _charsets(session), _settings(session)
        choices = [offer(item, change) for item, change in (*charsets, *settings)]
        if devices.on_offer(session):
            choices.append(Choice("K", devices.TITLE, _DEVICES))
        choices += [Choice(ENTER, "Done", {}), Choice(ESC, "", {})]
        page = Page(
            parts.Title("Options"),
            parts.Text(_ADVICE) if charsets and not session.is_plain else None,
            parts.Menu([item for item, _ in charsets], "spaced"),
            parts.Menu([item for item, _ in settings]),
        )
        change = await session.ask(Step(page, "Press a key to change an option.", choices))
        if change is _DEVICES:
            await devices.show_devices(session)
        elif change:
            await session.prefer(**change)
        else:
            return


def _charsets(session: Session) -> list[_Option]:
    if session.display.page:
        return []
    labels = _CHARSETS | {"auto": f"Automatic (now {session.display.automatic_charset.name})"}
    chosen = session.preferences.charset if session.preferences.charset in labels else "auto"
    options: list[_Option] = []
    for number, (name, label) in enumerate(labels.items()):
        item = parts.Item(str(number), label, state="chosen" if name == chosen else "", sample=_sample(name))
        options.append((item, {"charset": name}))
    return options


def _settings(session: Session) -> list[_Option]:
    now = session.preferences

    def switch(key: str, title: str, name: str) -> _Option:
        on = getattr(now, name)
        return parts.Item(key, title, value="on" if on else "off"), {name: not on}

    everywhere = [switch("A", "Animations", "animations"), switch("T", "Bots' table talk", "banter")]
    if session.display.page:
        return everywhere
    words, following = _SCREENS.get(now.screen, _SCREENS["auto"])
    remark = "" if session.display.has_ansi else "This call has plain text only."
    screen = parts.Item("S", "Screen", remark, value=words), {"screen": following}
    return [screen, *everywhere, switch("M", "Mouse", "mouse")]


def _sample(name: str) -> Strip:
    chars = SAMPLES.get(name, "")
    return Strip(chars, bytes([theme.STRONG]) * len(chars))
