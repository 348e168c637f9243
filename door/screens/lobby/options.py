"""The options: character set, full screen or plain text, and animations."""

from typing import Any

from ansi.charsets import SAMPLES
from ansi.frame import Strip, gap, ink, join
from ansi.keys import ENTER, ESC
from door.screens import theme
from door.screens.step import Choice, Page, Step
from door.screens.visit import Visit

_CHARSETS = {
    "cp437": "CP437: most BBS terminals",
    "cp437-heart": "CP437 with a true heart: SyncTERM",
    "utf-8": "UTF-8: xterm, PuTTY, macOS",
    "ascii": "ASCII: works anywhere",
}
_SCREENS = {
    "auto": "full screen where it fits",
    "full": "always the full screen",
    "plain": "plain text, for screen readers",
    "narrow": "plain text, 40 columns",
}


async def show_options(visit: Visit) -> None:
    talk = visit.talk
    while True:
        now = talk.preferences
        screens = list(_SCREENS)
        next_screen = screens[(screens.index(now.screen) + 1) % len(screens)]
        charsets = {"auto": f"Automatic (now {talk.charset.name})", **_CHARSETS}
        choices: list[Choice[dict[str, Any]]] = [
            *(
                Choice(str(i), label, {"charset": name}, True)
                for i, (name, label) in enumerate(charsets.items())
            ),
            Choice("S", f"Screen: {_SCREENS[now.screen]}", {"screen": next_screen}, True),
            Choice(
                "A",
                f"Animations: {'on' if now.animations else 'off'}",
                {"animations": not now.animations},
                True,
            ),
            Choice(ENTER, "Done", {}),
            Choice(ESC, "", {}),
        ]
        page = _page(choices, now.charset)
        change = await talk.ask(Step(page, "Press a key to change an option.", choices))
        if not change:
            return
        await visit.prefer(**change)


def _page(choices: list[Choice[dict[str, Any]]], charset: str) -> Page:
    advice = (
        "Choose the character set whose sample is a card with a heart, or failing that a v, between "
        "shaded ends."
    )
    rows = [theme.banner("Options"), Strip(), *theme.paragraph(advice), Strip()]
    for key, label, change, in_scene in choices:
        if not in_scene:
            continue
        name = change.get("charset")
        row = join(
            ink("  » " if name == charset else "    ", theme.MONEY), ink(f"[{key}] ", theme.KEY), ink(label)
        )
        rows += [join(row.left(46), gap(1), _sample(name)) if name in SAMPLES else row, Strip()]
    return Page(rows, [f"Options. The character set is {charset}."])


def _sample(name: str) -> Strip:
    return Strip(SAMPLES[name], bytes([theme.STRONG]) * len(SAMPLES[name]))
