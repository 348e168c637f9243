"""Starting and resuming matches with one human, who has seat 0."""

from collections.abc import Sequence
from typing import Any, TypeVar

from door.log import log
from door.matches.match import Match
from door.matches.resources import Resources
from door.matches.state import Setup
from door.matches.storage import NoStorage, SoloStorage, Update
from door.store import events, games
from door.store.errors import Refused
from door.store.events import Event
from door.store.games import Mode, Progress, Result
from door.store.players import Player

M = TypeVar("M", bound=Match[Any])

SEAT = 0


async def start(
    kind: type[M],
    resources: Resources,
    player: Player | None,
    bots: Sequence[str] = (),
    *,
    daily: bool = False,
    practice: bool = False,
) -> M:
    """With no player, a guest's, which is not stored. Raises Refused."""
    settings, today = resources.settings(), resources.clock.today()
    seed = (
        await resources.store.read(games.daily_seed, kind.name, today)
        if daily
        else games.new_seed(resources.shuffler)
    )
    deal: Event = kind.state_class(Setup((None, *bots), seed, daily), resources.shuffler).deal(SEAT)
    if not player:
        return unkept(kind, resources, bots, [deal], practice=practice)
    kept = await resources.store.write(
        games.start,
        resources.scorebook,
        player,
        kind.name,
        deal.text,
        today,
        seed=seed,
        bots=bots,
        mode=Mode.DAILY if daily else Mode.PRACTICE if practice else Mode.RANKED,
        per_day=settings.games.per_day,
    )
    return _kept(kind, resources, player, kept, [deal])


async def resume(kind: type[M], resources: Resources, player: Player, kept: games.Game) -> M:
    """A saved game, replayed to where it stopped; or a finished one, to look at. Raises Refused."""
    history = await resources.store.read(events.since, kept.id)
    try:
        return _kept(kind, resources, player, kept, history)
    except ValueError as error:
        log.error("saved game %d cannot be replayed, and is ended as it stood: %s", kept.id, error)
    if not kept.ended:  # left open, it would bar the player from this game for good
        ending = Progress((), results={SEAT: Result(kept.score, given_up=True)})
        await resources.store.write(
            games.save, resources.scorebook, player, kept.id, len(history), ending, resources.clock.today()
        )
    raise Refused("Sorry: your saved game cannot be read, and has been ended as it stood.")


def unkept(
    kind: type[M],
    resources: Resources,
    bots: Sequence[str],
    history: Sequence[Event],
    *,
    practice: bool = False,
) -> M:
    """A match that starts from these events and is never stored."""
    match = kind(
        resources, NoStorage(), Setup((None, *bots), games.new_seed(resources.shuffler)), practice=practice
    )
    match.take_in(Update(history))
    return match


def _kept(
    kind: type[M], resources: Resources, player: Player, kept: games.Game, history: Sequence[Event]
) -> M:
    setup = Setup((None, *kept.bots), kept.seed, bool(kept.daily))
    match = kind(
        resources, SoloStorage(resources, player, kept.id), setup, practice=kept.mode is Mode.PRACTICE
    )
    match.kept, match.hinted = kept, kept.hinted
    match.take_in(Update(history))
    return match
