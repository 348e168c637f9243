"""The options: character set, full screen or plain text, card size, animations, table talk, and the mouse."""

from typing import Any

from ansi.charsets import SAMPLES
from ansi.frame import Strip
from ansi.keys import ENTER, ESC
from door.lobby import devices
from door.play.session import Session
from door.store import linking, players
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
_CARDS = {
    "auto": ("large, unless the line is slow", "small"),
    "small": ("small", "large"),
    "large": ("large", "auto"),
}
_ADVICE = "Choose the line whose sample looks right: a king of hearts between bars."
# No change of a preference, but pages of their own.
_DEVICES: dict[str, Any] = {}
_PASSWORD: dict[str, Any] = {}


async def show_options(session: Session) -> None:
    session.doing = "setting options"
    has_password = False
    if session.player and session.account_screens:
        has_password = await session.read(players.account_of, session.player) is not None
    while True:
        charsets, settings = _charsets(session), _settings(session)
        choices = [offer(item, change) for item, change in (*charsets, *settings)]
        if devices.on_offer(session):
            choices.append(Choice("K", devices.title(session), _DEVICES))
        if has_password:
            choices.append(Choice("P", "Change password", _PASSWORD))
        choices += [Choice(ENTER, "Done", {}), Choice(ESC, "", {})]
        page = Page(
            parts.Title("Options"),
            parts.Text(_ADVICE) if charsets and not session.is_plain else None,
            parts.Menu([item for item, _ in charsets], "spaced"),
            parts.Menu([item for item, _ in settings]),
        )
        change = await session.ask(
            Step(
                page,
                session.worded("Press a key to change an option.", "Touch an option to change it."),
                choices,
            )
        )
        if change is _DEVICES:
            await devices.show_devices(session)
        elif change is _PASSWORD:
            await _change_password(session)
        elif change:
            await session.prefer(**change)
        else:
            return


async def _change_password(session: Session) -> None:
    assert session.player and session.account_screens
    if await session.account_screens.change_password(session, session.player):
        keys = (
            " Your SSH keys still sign you in." if await session.read(linking.keys_of, session.player) else ""
        )
        others = "Your other browsers are" if session.browser else "Your browsers are"
        await session.notice("Change password", f"Your password is changed. {others} signed out.{keys}")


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
    words, following = _CARDS.get(now.cards, _CARDS["auto"])
    cards = parts.Item("C", "Card size", value=words), {"cards": following}
    return [screen, cards, *everywhere, switch("M", "Mouse", "mouse")]


def _sample(name: str) -> Strip:
    chars = SAMPLES.get(name, "")
    return Strip(chars, bytes([theme.STRONG]) * len(chars))
