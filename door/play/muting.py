"""Muting a player, and hearing them again."""

from collections.abc import Callable, Mapping

from ansi.frame import WIDTH, Strip, ink, join
from ansi.keys import ENTER, ESC
from door.play import table_text
from door.play.session import Session
from door.play.visit import signed_in
from door.store.tables import chat, finding
from door.ui import theme
from door.ui.step import Area, Choice, Page, Step

_KEYS = "123456789ABCDEFGH"
_ABOUT = "You do not see the chat of a player whom you mute, and they cannot invite you."


async def choose(
    session: Session,
    present: Mapping[int, str],
    timed: Callable[[Step[int | None]], Step[int | None]] = lambda step: step,
) -> frozenset[int]:
    """Among these players, by id, and those muted before. Returns who is muted after it."""
    player = signed_in(session)
    muted = await session.read(finding.muted, player.id)
    listed = zip(_KEYS, {**present, **muted}.items(), strict=False)
    choices: list[Choice[int | None]] = [
        Choice(key, f"{'Unmute' if other in muted else 'Mute'} {name}", other, in_scene=True)
        for key, (other, name) in listed
    ]
    rows = [theme.banner("Mute"), Strip(), ink(f" {_ABOUT}"), Strip()]
    areas = [Area(each.key, row, 0, WIDTH) for row, each in enumerate(choices, len(rows))]
    rows += [join(ink(f"   {each.key} ", theme.KEY), ink(each.label)) for each in choices]
    choices += [Choice(ESC, "Cancel", None), Choice(ENTER, "", None)]
    step = Step(
        Page(rows, [_ABOUT]), "Which player?", choices, (), f"{table_text.HELP}#Talking", areas=areas.copy
    )
    other: int | None = await session.ask(lambda: timed(step))
    if other is None:
        return frozenset(muted)
    await session.write(chat.mute, player, other, other not in muted)
    return frozenset(muted) ^ {other}
