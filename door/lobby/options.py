"""The options: character set, full screen or plain text, animations, table talk, and the mouse."""

from typing import Any

from ansi.charsets import SAMPLES
from ansi.frame import Strip, ink, join
from ansi.keys import ENTER, ESC
from door.lobby import devices
from door.play.session import Session
from door.ui import theme
from door.ui.dialogue import Dialogue
from door.ui.step import Area, Choice, Page, Step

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
_SAMPLE_COLUMN = 47


async def show_options(session: Session) -> None:
    session.doing = "setting options"
    while True:
        now = session.preferences
        screen, next_screen = _SCREENS.get(now.screen, _SCREENS["auto"])
        choices: list[Choice[dict[str, Any]]] = [
            *(
                Choice(str(i), label, {"charset": name}, in_scene=True)
                for i, (name, label) in enumerate(_CHARSETS.items())
            ),
            Choice("S", "Change the screen", {"screen": next_screen}, in_scene=True),
            Choice("A", "Turn animations on or off", {"animations": not now.animations}, in_scene=True),
            Choice("T", "Turn the bots' talk on or off", {"banter": not now.banter}, in_scene=True),
            Choice("M", "Turn the mouse on or off", {"mouse": not now.mouse}, in_scene=True),
        ]
        page, areas = _page(session, screen)
        shown = {area.key for area in areas}
        choices = [
            *(each for each in choices if each.key in shown),
            *[Choice("K", devices.TITLE, _DEVICES)] * devices.on_offer(session),
            Choice(ENTER, "Done", {}),
            Choice(ESC, "", {}),
        ]
        change = await session.ask(Step(page, "Press a key to change an option.", choices, areas=areas.copy))
        if change is _DEVICES:
            await devices.show_devices(session)
        elif change:
            await session.prefer(**change)
        else:
            return


def _page(session: Dialogue, screen: str) -> tuple[Page, list[Area]]:
    now = session.preferences
    labels = _CHARSETS | {"auto": f"Automatic (now {session.automatic_charset.name})"}
    chosen = now.charset if now.charset in labels else "auto"
    settings = {
        "S": f"Screen: {screen}" + " (this call has plain text only)" * (not session.has_ansi),
        "A": f"Animations: {'on' if now.animations else 'off'}",
        "T": f"Bots' table talk: {'on' if now.banter else 'off'}",
        "M": f"Mouse: {'on' if now.mouse else 'off'}",
    }
    rows = [theme.banner("Options"), Strip()]
    if session.page:  # the rest are about terminals
        shown = {key: settings[key] for key in "AT"}
        areas = [Area(key, len(rows) + y, 0, _SAMPLE_COLUMN) for y, key in enumerate(shown)]
        return Page([*rows, *map(_row, shown, shown.values())], ["Options", *shown.values()]), areas
    rows += [*theme.paragraph(_ADVICE), Strip()]
    areas = []
    for i, (name, label) in enumerate(labels.items()):
        areas.append(Area(str(i), len(rows), 0, _SAMPLE_COLUMN))
        rows += [join(_row(str(i), label, name == chosen).left(_SAMPLE_COLUMN), _sample(name)), Strip()]
    for key, label in settings.items():
        areas.append(Area(key, len(rows), 0, _SAMPLE_COLUMN))
        rows.append(_row(key, label))
    return Page(rows, ["Options", f"Character set: {labels[chosen]}", *settings.values()]), areas


def _row(key: str, label: str, chosen: bool = False) -> Strip:
    return join(ink("  » " if chosen else "    ", theme.MONEY), ink(f"[{key}] ", theme.KEY), ink(label))


def _sample(name: str) -> Strip:
    chars = SAMPLES.get(name, "")
    return Strip(chars, bytes([theme.STRONG]) * len(chars))
