"""Muting a player, and hearing them again."""

from collections.abc import Callable, Mapping

from ansi.keys import ENTER, ESC
from door.play import table_text
from door.play.session import Session
from door.play.visit import signed_in
from door.store.tables import chat, finding
from door.ui import parts
from door.ui.page import Page, offer
from door.ui.step import Choice, Step

_KEYS = "123456789ABCDEFGH"
_ABOUT = (
    "You do not see the chat of a player whom you mute, and they cannot invite you or sit at your tables."
)


async def choose(
    session: Session,
    present: Mapping[int, str],
    timed: Callable[[Step[int | None]], Step[int | None]] = lambda step: step,
) -> frozenset[int]:
    """Among these players, by id, and those muted before. Returns who is muted after it."""
    player = signed_in(session)
    muted = await session.read(finding.muted, player.id)
    listed = zip(_KEYS, {**present, **muted}.items(), strict=False)
    items = {
        other: parts.Item(key, f"{'Unmute' if other in muted else 'Mute'} {name}")
        for key, (other, name) in listed
    }
    choices: list[Choice[int | None]] = [offer(item, other) for other, item in items.items()]
    choices += [Choice(ESC, "Cancel", None), Choice(ENTER, "", None)]
    page = Page(parts.Title("Mute"), parts.Text(_ABOUT), parts.Menu([*items.values()]))
    step = Step(page, "Which player?", choices, help=f"{table_text.HELP}#Talking")
    other: int | None = await session.ask(lambda: timed(step))
    if other is None:
        return frozenset(muted)
    await session.write(chat.mute, player, other, other not in muted)
    return frozenset(muted) ^ {other}
