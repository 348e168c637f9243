"""Who is on, and the last callers. It keeps itself up to date, and never shows an address."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial

from ansi.frame import WIDTH, Strip, gap, ink, join
from ansi.keys import ENTER, ESC
from door import labels
from door.log import board_time
from door.play.session import Session
from door.presence.who import ON_A_PAGE, Crowd
from door.store.errors import StoreError
from door.store.presence import Seen
from door.ui import theme
from door.ui.step import Area, Choice, Leave, Page, Step

Invite = Callable[[Session, int], Awaitable[None]]  # with the id of the player who is invited

_LOOK_SECONDS = 1
_KEYS = "123456789ABCDEFGHIJKLM"
_NAME, _WAY = 31, 9
_DOING = WIDTH - _NAME - _WAY - 6
_FIRST_ROW = 2
_WAYS = {"door": "BBS", "node": "BBS", "rlogin": "BBS", "ssh": "SSH", "websocket": "web"}


async def show_who(session: Session, invite: Invite | None = None) -> None:
    """With `invite`, each other player has a key, which calls it."""
    page = 0
    while True:
        view = _View(session, page, inviting=bool(invite and session.player))
        session.doing = "seeing who is on"
        await view.look()
        watching = asyncio.create_task(view.keep_looking())
        try:
            chosen: Seen | int | None = await session.ask(view.step)
        finally:
            watching.cancel()
        if chosen is None:
            return
        if isinstance(chosen, int):
            page = chosen
        elif invite and chosen.player:
            with suppress(Leave):
                await invite(session, chosen.player)


class _View:
    def __init__(self, session: Session, page: int, *, inviting: bool) -> None:
        self.crowd = Crowd(0, page, [], [])
        self._session = session
        self._inviting = inviting
        self._keys: dict[int | None, str] = {}
        self._spare_keys = deque(_KEYS)

    async def look(self) -> None:
        with suppress(StoreError):  # the list stays as it was
            self.crowd = await self._session.services.room.who.look(self.crowd.page)
        if self._inviting:
            self._hand_out_keys()

    async def keep_looking(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            before = self.crowd
            await self.look()
            if self.crowd != before:
                self._session.call.wake()

    def step(self) -> Step[Seen | int | None]:
        """Its results are whom to invite, a page to turn to, or None."""
        crowd, keys = self.crowd, self._keys
        everyone = {seen.player: seen for seen in (*crowd.last, *crowd.on)}
        choices: list[Choice[Seen | int | None]] = [
            Choice(key, f"Invite {everyone[player].name}", everyone[player], in_scene=True)
            for player, key in keys.items()
        ]
        if crowd.pages > 1:
            choices.append(Choice("N", "Next page", (crowd.page + 1) % crowd.pages))
            choices.append(Choice("P", "Previous page", (crowd.page - 1) % crowd.pages))
        choices += [Choice(ENTER, "Back", None), Choice(ESC, "", None)]
        prompt = "Press a player's key to invite them to a game." if keys else "Press Enter."
        return Step(_page(crowd, keys, self._me), prompt, choices, areas=partial(_areas, crowd, keys))

    @property
    def _me(self) -> int | None:
        return self._session.player.id if self._session.player else None

    def _hand_out_keys(self) -> None:
        """Keys stay put as the list moves, and a freed key is the last to be used again."""
        players = [seen.player for seen in (*self.crowd.on, *self.crowd.last)]
        for gone in self._keys.keys() - players:
            self._spare_keys.append(self._keys.pop(gone))
        for player in players:
            if player not in (None, self._me, *self._keys):
                self._keys[player] = self._spare_keys.popleft()


def _page(crowd: Crowd, keys: dict[int | None, str], me: int | None) -> Page:
    count = theme.plural(crowd.callers, "caller") + f", page {crowd.page + 1} of {crowd.pages}" * (
        crowd.pages > 1
    )

    def rows(callers: Sequence[Seen], remark: Callable[[Seen], str]) -> list[Strip]:
        return [_row(seen, keys.get(seen.player, ""), remark(seen), me) for seen in callers]

    painted = [
        theme.banner("Who is on", count),
        ink(f"     {'Name':{_NAME}} {'Way in':{_WAY}}Doing", theme.RULE),
        *rows(crowd.on, lambda seen: seen.doing),
        *[Strip()] * (ON_A_PAGE + 1 - len(crowd.on)),
        theme.rule("Last callers"),
        *(rows(crowd.last, _when) or [ink("     Nobody else has called yet.")]),
    ]
    told = [
        f"Who is on: {count}.",
        *(f"{seen.name}, by {_way(seen)}, is {seen.doing}." for seen in crowd.on),
        *(f"{seen.name} last called on {_when(seen)}, by {_way(seen)}." for seen in crowd.last),
    ]
    return Page(painted, told)


def _row(seen: Seen, key: str, remark: str, me: int | None) -> Strip:
    name = ink(labels.fit(seen.name, _NAME), theme.MONEY if me and seen.player == me else theme.STRONG)
    return join(
        ink(f"  {key}", theme.KEY).left(5),
        name.left(_NAME),
        gap(1),
        ink(_way(seen), theme.LABEL).left(_WAY),
        ink(remark).left(_DOING),
    )


def _areas(crowd: Crowd, keys: dict[int | None, str]) -> list[Area]:
    placed = [*enumerate(crowd.on, _FIRST_ROW), *enumerate(crowd.last, _FIRST_ROW + ON_A_PAGE + 2)]
    return [Area(keys[seen.player], row, 0, WIDTH) for row, seen in placed if seen.player in keys]


def _way(seen: Seen) -> str:
    return _WAYS.get(seen.way, seen.way)


def _when(seen: Seen) -> str:
    moment = board_time(seen.began)
    return f"{moment:%a} {moment.day} {moment:%b} at {moment:%H:%M}"
