"""Starting and resuming matches with one human, who has seat 0."""

from collections.abc import Sequence
from typing import Any

from door.matches.kind import GameKind
from door.matches.listeners import log_bug
from door.matches.match import Match, Unreadable, match_class
from door.matches.resources import Resources
from door.matches.state import Setup
from door.matches.storage import NoStorage, SoloStorage, Update
from door.store import dailies, events, games
from door.store.errors import StoreError
from door.store.events import Event
from door.store.games import Mode, Progress, Result
from door.store.players import Player
from door.store.tables.saving import TableStatus

SEAT = 0


async def start(
    kind: GameKind,
    resources: Resources,
    player: Player | None,
    mode: Mode,
    bots: Sequence[str] = (),
    target: int | None = None,
) -> Match[Any]:
    """With no player, a guest's, which is not stored. A Daily has its own bots and target. Raises Refused."""
    today, seed = resources.clock.today(), games.new_seed(resources.shuffler)
    if mode is Mode.DAILY:
        daily = await resources.store.write(dailies.deal, resources.scorebook, kind.key, today)
        seed, (bots, target) = daily.seed, daily.terms
    setup = Setup((None, *bots), seed, mode, target)
    deal = match_class(kind).state_class(setup).deal(SEAT, resources.shuffler)
    if not player:
        return unsaved(kind, resources, setup, [deal])
    per_day = resources.settings().games.per_day
    saved = await resources.store.write(
        games.start,
        resources.scorebook,
        player,
        kind.key,
        deal.text,
        today,
        seed=seed,
        bots=bots,
        target=target,
        mode=mode,
        per_day=per_day,
    )
    return _opened(kind, resources, player, saved, [deal])


async def resume(kind: GameKind, resources: Resources, player: Player, saved: games.Game) -> Match[Any]:
    """A saved game, replayed to where it stopped. Raises Unreadable."""
    try:
        return _opened(kind, resources, player, saved, await resources.store.read(events.since, saved.id))
    except StoreError:
        raise
    except Exception as bug:
        log_bug(f"saved game {saved.id} cannot be replayed, and is left as it is", bug)
        raise Unreadable from None


async def end_unread(resources: Resources, player: Player, saved: games.Game) -> None:
    """Give up a saved game without replaying it: it scores as it stood."""
    ending = Progress((), results={SEAT: Result(saved.score, given_up=True)})
    after = await resources.store.read(events.last, saved.id)
    await SoloStorage(resources, player, saved.id).save(player, after, ending, TableStatus(None, ()))


def unsaved(kind: GameKind, resources: Resources, setup: Setup, history: Sequence[Event]) -> Match[Any]:
    """A match that starts from these events and is never stored."""
    match = match_class(kind)(kind, resources, NoStorage(), setup)
    match.take_in(Update(history))
    return match


def _opened(
    kind: GameKind, resources: Resources, player: Player, saved: games.Game, history: Sequence[Event]
) -> Match[Any]:
    match = match_class(kind)(kind, resources, SoloStorage(resources, player, saved.id), Setup.of_save(saved))
    match.saved, match.hinted = saved, saved.hinted
    match.take_in(Update(history))
    return match
