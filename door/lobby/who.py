"""Who is on, and the last callers. It keeps itself up to date, and never shows an address."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from ansi.keys import ENTER, ESC
from door.log import board_time
from door.play.session import Session
from door.presence.who import Crowd
from door.rankings import honours
from door.store.errors import StoreError
from door.store.presence import Seen
from door.text import plural
from door.ui import parts
from door.ui.page import Page
from door.ui.step import Choice, Leave, Step

Invite = Callable[[Session, int], Awaitable[None]]  # with the id of the player who is invited

_LOOK_SECONDS = 1
_KEYS = "123456789ABCDEFGHIJKLM"
_NAME = parts.Column("Name", width=22, tone="strong")
_TITLE = parts.Column(width=13, tone="bright")
_WAY = parts.Column("Way in", width=6, tone="label", said="by")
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
        self._honours: dict[int, str] = {}

    async def look(self) -> None:
        with suppress(StoreError):  # the list stays as it was
            services = self._session.services
            crowd = await services.room.who.look(self.crowd.page)
            players = (seen.player for seen in (*crowd.on, *crowd.last))
            if new := {player for player in players if player and player not in self._honours}:
                self._honours.update(
                    await services.store.read(honours.worn, services.scorebook, new, services.clock.today())
                )
            self.crowd = crowd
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
        worded = self._session.worded
        prompt = worded("Press Enter.")
        if keys:
            prompt = worded(
                "Press a player's key to invite them to a game.", "Touch a player to invite them."
            )
        return Step(_page(crowd, keys, self._honours, self._session.player_id), prompt, choices)

    def _hand_out_keys(self) -> None:
        """Keys stay put as the list moves, and a freed key is the last to be used again."""
        players = [seen.player for seen in (*self.crowd.on, *self.crowd.last)]
        for gone in self._keys.keys() - players:
            self._spare_keys.append(self._keys.pop(gone))
        for player in players:
            if player not in (None, self._session.player_id, *self._keys):
                self._keys[player] = self._spare_keys.popleft()


def _page(crowd: Crowd, keys: dict[int | None, str], worn: Mapping[int, str], me: int | None) -> Page:
    count = plural(crowd.callers, "caller")
    if crowd.pages > 1:
        count += f", page {crowd.page + 1} of {crowd.pages}"

    def row(seen: Seen, remark: str) -> parts.Row:
        own = me is not None and seen.player == me
        return parts.Row(
            [seen.name, worn.get(seen.player or 0, ""), _way(seen), remark],
            own=own,
            key=keys.get(seen.player, ""),
        )

    on, last = [row(seen, seen.doing) for seen in crowd.on], [row(seen, _when(seen)) for seen in crowd.last]
    return Page(
        parts.Title("Who is on", count),
        parts.Table([_NAME, _TITLE, _WAY, parts.Column("Doing", said="")], on),
        parts.Space(),
        parts.Heading("Last callers"),
        parts.Table(
            [_NAME._replace(heading=""), _TITLE, _WAY._replace(heading=""), parts.Column(said="on")],
            last,
            "Nobody else has called yet.",
        ),
    )


def _way(seen: Seen) -> str:
    return _WAYS.get(seen.way, seen.way)


def _when(seen: Seen) -> str:
    moment = board_time(seen.began)
    return f"{moment:%a} {moment.day} {moment:%b} at {moment:%H:%M}"
