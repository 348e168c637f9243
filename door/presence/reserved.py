"""Names that no new account may take, however they are dressed up."""

from collections.abc import Iterable

from door.labels import looks
from door.settings.model import Room
from door.store import names

_STAND_INS = str.maketrans("0$5@431l!|7", "ossaaeiiiit")


def reserved_as(name: str, settings: Room, bot_names: Iterable[str]) -> str | None:
    """The reserved name that this one would pass for."""
    bots = bot_names if settings.reserve_bot_names else ()
    readings = _readings(name)
    return next((each for each in (*settings.reserved_names, *bots) if readings & _readings(each)), None)


def _readings(name: str) -> set[str]:
    """Its letters alone: a sign may stand for one, as in "$ysop", or be trimming, as in "Sysop!"."""
    key = names.key(name)
    seen = [names.key(each) for each in (name, *looks(name), *looks(key))]
    spellings = (*seen, *("".join(filter(str.isalnum, each)) for each in seen))
    return {"".join(filter(str.isalnum, each.translate(_STAND_INS))) or key for each in spellings}
