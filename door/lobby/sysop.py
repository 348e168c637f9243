"""The sysop's menu. It only asks and shows: what it does, `door.admin` does, as it does for the commands."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import partial
from typing import NamedTuple, TypeVar, TypeVarTuple

from ansi import colours
from ansi.keys import ENTER, ESC
from door.admin import doctor, league, players, room
from door.admin.install import LONGEST_MESSAGE, Install
from door.errors import Failure
from door.log import board_time, log
from door.play.session import Session
from door.settings import load
from door.store import database, names
from door.store.errors import REPLACED, Lost, Refused
from door.store.players import check_lease
from door.store.room import sysops
from door.store.sysop import Listed, checked_name
from door.text import listed, minutes_and_seconds, span
from door.ui import page, parts
from door.ui.page import Page
from door.ui.parts import Column, Part
from door.ui.step import SCENE_HEIGHT, Choice, Leave, Step
from door.version import VERSION
from door.workers.threads import in_thread

T = TypeVar("T")
Args = TypeVarTuple("Args")
Screen = Callable[[], Awaitable[None]]

TITLE = "Sysop's menu"

_HELP = "sysop"
_QUICK_SECONDS = 0.03
_WAIT = "One moment..."
_ROW_KEYS = "123456789"
_MOST_FOUND, _MOST_CHAT = 45, 450
_WARNING_MINUTES = (0, 2, 10, 30)
_REFUSALS_SHOWN = 10
_CLOSING = "Everyone else is seen out, and turned away until you open again. Games are kept."
_BACK = Choice(ESC, "Back", None)
_NAME = Column("Name", tone="strong")


class _NoLongerSysop(Exception):
    pass


class _Entry(NamedTuple):
    key: str
    title: str
    open: Screen
    remark: str = ""


class SysopsMenu:
    def __init__(self, session: Session) -> None:
        assert session.player
        self._session = session
        self._me = session.player
        self._by = f"{self._me.name} (#{self._me.id}), by {session.call.line.way}"
        self._outcome: parts.Text | None = None  # of the last act, until the next key
        self._leaf = 0  # of the list last shown, so that an act leaves the sysop where they were in it

    async def run(self) -> None:
        try:
            while screen := await self._home():
                await self._open(screen)
        except _NoLongerSysop:
            log.info("%s, was refused the sysop's menu", self._by)
            await self._session.notice(TITLE, "You no longer have the sysop's menu. Nothing was changed.")
        except Failure as failure:
            await self._session.pause(_page(TITLE, parts.Text(str(failure), "bad")), "That cannot be opened.")

    async def _home(self) -> Screen | None:
        orders = await self._call(room.orders)
        state = room.closure_text(orders.closure, self._session.now()) if orders.closure else ""
        entries = [
            _Entry("W", "Who is on", self._who, "And kicking a caller"),
            _Entry("S", "Say", self._say, "To everyone who is on"),
            _Entry("C", "Close", self._close, "See everyone else out"),
            *([_Entry("O", "Open", self._reopen, "Let callers in again")] if orders.closure else []),
            _Entry("P", "Pinned line", partial(self._pin, orders.pinned), "On the menu and in the Gazette"),
            _Entry("F", "Find a player", self._find, "To rename, silence, ban or unban"),
            _Entry("B", "Boasts", self._boasts, "Remove one"),
            _Entry("H", "Chat", self._chat, "Remove a line"),
            _Entry("T", "Tables", self._tables, "Close one"),
            _Entry("L", "League", self._league, "How it stands"),
            _Entry("D", "Doctor", self._doctor, "Look over this install"),
        ]
        if self._outcome and self._outcome.text == state:
            state = ""
        return await self._choose(TITLE, entries, "What is to be done?", parts.Text(state, "bright"))

    # The room.

    async def _who(self) -> None:
        while True:
            calls, _ = await self._call(room.who)
            now = self._session.now()
            columns = [Column("Call"), _NAME, Column("Way in"), Column("From"), Column("Idle", right=True)]
            rows = [
                parts.Row(
                    [
                        f"@{each.number}",
                        each.name,
                        each.way,
                        room.place_text(each),
                        minutes_and_seconds(now - each.last_key),
                        each.doing,
                    ],
                    own=each.player == self._me.id,
                )
                for each in calls
            ]
            table = parts.Table([*columns, Column("Doing", said="")], rows, "Nobody is on.", naming=2)
            if (at := await self._pick("Who is on", table, "Kick whom?")) is None:
                return
            call = calls[at]
            about = _facts(Call=f"@{call.number}", Name=call.name, From=room.place_text(call))
            reason = await self._line(
                "Kick", "Reason, if any:", about, parts.Text("They may call again at once.")
            )
            if reason is not None and await self._sure(
                "Kick", "End this call?", about, _reason_given(reason)
            ):
                await self._act(room.kick, f"@{call.number}", reason)

    async def _say(self) -> None:
        text = await self._line("Say", "Say:", parts.Text("Everyone who is on sees it at once."))
        if text and await self._sure("Say", "Say this to everyone?", parts.Text(text, "bright")):
            await self._act(room.say, text)

    async def _close(self) -> None:
        entries = [
            _Entry(key, f"In {span(60 * minutes)}" if minutes else "Now", partial(self._close_in, minutes))
            for key, minutes in zip(_ROW_KEYS, _WARNING_MINUTES, strict=False)
        ]
        if screen := await self._choose("Close", entries, "Close when?", parts.Text(_CLOSING)):
            await screen()

    async def _close_in(self, minutes: int) -> None:
        when = f"in {span(60 * minutes)}" if minutes else "now"
        text = await self._line("Close", "Message, if any:", parts.Text("Callers are told this."))
        if text is not None and await self._sure(
            "Close", f"Close {when}?", parts.Text(_CLOSING), _reason_given(text)
        ):
            await self._act(room.close, minutes, text)

    async def _reopen(self) -> None:
        await self._act(room.reopen)

    async def _pin(self, pinned: str) -> None:
        now = parts.Text(f"Pinned: {pinned}" if pinned else "Nothing is pinned.", "bright")
        entries = [_Entry("N", "New line", self._pin_new)]
        entries += [_Entry("T", "Take it down", self._unpin)] if pinned else []
        if screen := await self._choose("Pinned line", entries, "Which?", now) if pinned else self._pin_new:
            await screen()

    async def _pin_new(self) -> None:
        about = parts.Text("It shows on the menu, and in the Gazette as its notice.")
        if text := await self._line("Pinned line", "Pin:", about, most=room.PIN_COLUMNS):
            await self._act(room.pin, text)

    async def _unpin(self) -> None:
        await self._act(room.pin, "")

    # Players.

    async def _find(self) -> None:
        title, about = (
            "Find a player",
            parts.Text("Give any part of a name, an id such as #12, or nothing for the latest callers."),
        )
        while (part := await self._line(title, "Name:", about, most=names.LONGEST)) is not None:
            found = await self._call(players.search, part, _MOST_FOUND)
            if not found:
                self._outcome = parts.Text(f'No player\'s name has "{part}" in it.', "bad")
                continue
            rows = [
                parts.Row([f"#{each.player.id}", each.player.name, each.origin, _last_call(each), each.state])
                for each in found
            ]
            table = parts.Table(
                [Column("Id"), _NAME, Column("From"), Column("Last call"), Column()], rows, naming=2
            )
            self._leaf = 0
            at = await self._pick(title, table, "Which player?") if len(found) > 1 else 0
            if at is not None:
                await self._player(found[at].player.id)
                return

    async def _player(self, id: int) -> None:
        while True:
            profile = await self._call(players.profile, id)
            player = profile.player
            silence = partial(self._act, players.set_silenced, player, not profile.silenced)
            entries = [
                _Entry("R", "Rename", partial(self._rename, player)),
                _Entry("C", "Let them chat", silence)
                if profile.silenced
                else _Entry("S", "Silence", silence),
                _Entry(
                    "U", "Unban", partial(self._act, players.unban, self._session.services.scorebook, player)
                )
                if player.banned
                else _Entry("B", "Ban", partial(self._ban, player)),
            ]
            about = _facts(
                Player=str(player),
                From=profile.origin,
                Registered=player.registered,
                Games=str(player.games),
                Called=_last_call(profile),
                State=profile.state,
            )
            if not (screen := await self._choose("A player", entries, "What is to be done?", about)):
                return
            await self._open(screen)

    async def _rename(self, player: Listed) -> None:
        about = _facts(Player=str(player))
        if name := await self._line("Rename", "New name:", about, most=names.LONGEST):
            name = await self._session.read(checked_name, player.id, name)
            lasting = parts.Text("From now on the name no longer follows their alias on the board.")
            both = _facts(Player=str(player), Becomes=name)
            if await self._sure("Rename", "Rename this player?", both, lasting if player.board else None):
                await self._act(players.rename, player, name)

    async def _ban(self, player: Listed) -> None:
        if player.id == self._me.id:
            raise Refused("That is you, and the menu will not ban its own user.")
        about = _facts(Player=str(player))
        cost = parts.Text(
            "Their call ends, they leave the score tables, and their seats are given up for good."
        )
        reason = await self._line("Ban", "Reason, if any:", about, cost)
        if reason is not None and await self._sure(
            "Ban", "Ban this player?", about, cost, _reason_given(reason)
        ):
            await self._act(players.ban, self._session.services.scorebook, player, reason)

    # What players have said, and their tables.

    async def _boasts(self) -> None:
        while True:
            boasts = (await self._call(room.every_boast))[::-1]
            rows = [parts.Row([each.name, each.text]) for each in boasts]
            table = parts.Table([_NAME, Column("Said")], rows, "There are no boasts.")
            if (at := await self._pick("Boasts", table, "Remove which boast?")) is None:
                return
            boast = boasts[at]
            about = _facts(Player=f"{boast.name} (#{boast.player})", Won=boast.day)
            if await self._sure(
                "Boasts", "Remove this boast for good?", about, parts.Text(boast.text, "bright")
            ):
                await self._act(room.remove_boast, boast.id)

    async def _chat(self) -> None:
        while True:
            lines = await self._call(room.latest_chat, _MOST_CHAT)
            rows = [parts.Row([line.name, line.text]) for _, line in lines]
            table = parts.Table([_NAME, Column("Said")], rows, "Nothing has been said.")
            if (at := await self._pick("Chat, newest first", table, "Remove which line?")) is None:
                return
            table_id, line = lines[at]
            about = _facts(Player=f"{line.name} (#{line.player})", Table=str(table_id), When=_when(line.at))
            if await self._sure("Chat", "Remove this line for good?", about, parts.Text(line.text, "bright")):
                await self._act(room.remove_chat, table_id, line.id)

    async def _tables(self) -> None:
        services = self._session.services
        while True:
            tables = await self._call(room.tables)
            rows = [
                parts.Row(
                    [
                        str(each.id),
                        services.games[each.game].title,
                        room.stage_text(each),
                        room.seats_text(each),
                    ]
                )
                for each in tables
            ]
            columns = [
                Column("Table"),
                Column("Game", said=""),
                Column("Stage", said=""),
                Column("Seats (* is to play)", said=""),
            ]
            if (
                at := await self._pick(
                    "Tables", parts.Table(columns, rows, "No table is open."), "Close which table?"
                )
            ) is None:
                return
            number, game, stage, seats = rows[at].cells
            about = _facts(Table=number, Game=game, Stage=stage)
            if await self._sure("Tables", "End this table for good, unrated?", about, parts.Text(seats)):
                await self._act(room.close_table, tables[at].id)
                await services.tables.scheduler.move_on(tables[at].id)

    # Reports.

    async def _league(self) -> None:
        state = await self._call(_league_state)
        await self._report("League", "", list(_league_lines(state)))

    async def _doctor(self) -> None:
        found: list[doctor.Finding] = []
        self._session.show(_progress(found), _WAIT)  # at once: many quick checks make a long wait
        findings = await self._call(_examination)
        while finding := await self._waiting_for(in_thread(lambda: next(findings, None)), _progress(found)):
            found.append(finding)
        faults = sum(not each.ok for each in found)
        lines = [line for each in sorted(found, key=lambda each: each.ok) for line in _finding_lines(each)]
        await self._report("Doctor", f"{faults} to put right" if faults else "All is well", lines)

    # Calling `door.admin`.

    async def _open(self, screen: Screen) -> None:
        self._leaf = 0
        try:
            with suppress(Leave):
                await screen()
        except Failure as failure:
            self._outcome = parts.Text(str(failure), "bad")

    async def _act(self, action: Callable[[Install, *Args], str], *args: *Args) -> None:
        """A refusal, as when another has got there first, leaves the sysop on the same screen."""
        try:
            self._outcome = parts.Text(await self._call(action, *args), "good")
        except Failure as failure:
            self._outcome = parts.Text(str(failure), "bad")
        else:
            self._session.services.scores_changed()

    async def _call(self, function: Callable[[Install, *Args], T], *args: *Args) -> T:
        """On a thread, with a connection and a clock of its own, if the caller still has the right."""
        services = self._session.services
        install = Install(services.settings, copy(services.clock), self._by)

        def call() -> T:
            # A command would take it up, but we hold the old one.
            if database.has_stray_log(install.store_path):
                raise Lost(install.store_path, *REPLACED)
            self._check_right(install)
            return function(install, *args)

        return await self._waiting_for(in_thread(call))

    def _check_right(self, install: Install) -> None:
        """By the store and the settings file as they are now, whether or not this process has heard."""
        settings = install.settings
        with suppress(Failure):  # a mistake in the file is for the doctor to tell of
            settings = load(settings.data, settings.config)
        with install.reading() as db:
            check_lease(db, self._me)
            if not self._session.is_sysop_by(settings, sysops(db)):
                raise _NoLongerSysop

    async def _waiting_for(self, work: Awaitable[T], progress: Page | None = None) -> T:
        show = partial(self._session.show, progress or _page(TITLE), _WAIT)
        slow = asyncio.get_running_loop().call_later(_QUICK_SECONDS, show)
        try:
            return await work
        finally:
            slow.cancel()

    # Asking.

    def _scene(self, title: str, *held: Part | None, note: str = "") -> Page:
        outcome, self._outcome = self._outcome, None
        return _page(title, *held, parts.Space(), outcome, note=note)

    async def _choose(self, title: str, entries: Sequence[_Entry], prompt: str, about: Part) -> Screen | None:
        items = [parts.Item(each.key, each.title, each.remark, colours.RED) for each in entries]
        choices: list[Choice[Screen | None]] = [
            page.offer(item, each.open) for item, each in zip(items, entries, strict=True)
        ]
        scene = self._scene(title, about, parts.Menu(items))
        return await self._session.ask(Step(scene, prompt, [*choices, _BACK], help=_HELP))

    async def _line(self, title: str, prompt: str, *about: Part, most: int = LONGEST_MESSAGE) -> str | None:
        step = Step(self._scene(title, *about), prompt, [_BACK], help="")
        typed = await self._session.read_line(step, most, counted=True)
        return typed and typed.strip()

    async def _sure(self, title: str, question: str, *about: Part | None) -> bool:
        choices = [Choice("Y", "Yes", True, final=True), Choice("N", "No", False), Choice(ESC, "", False)]
        return await self._session.ask(Step(self._scene(title, *about), question, choices, help=_HELP))

    async def _pick(self, title: str, table: parts.Table, prompt: str) -> int | None:
        """The number of a row. The caller's own cannot be chosen."""
        size, outcome, leaves = len(_ROW_KEYS), self._outcome, []
        for first in range(0, max(len(table.rows), 1), size):
            numbered = [*zip(_ROW_KEYS, enumerate(table.rows[first : first + size], first), strict=False)]
            rows = [row if row.own else row._replace(key=key) for key, (_, row) in numbered]
            choices = [
                Choice(key, ", ".join(row.cells[:2]), at, in_scene=True)
                for key, (at, row) in numbered
                if not row.own
            ]
            leaves.append(([table._replace(rows=rows), parts.Space(), outcome], choices))
        self._outcome = None
        return await self._leaf_through(title, "", leaves, prompt)

    async def _report(self, title: str, note: str, lines: Sequence[parts.Event]) -> None:
        await self._leaf_through(
            title, note, [([leaf], []) for leaf in page.leaves(lines, parts.Log, SCENE_HEIGHT - 2)]
        )

    async def _leaf_through(
        self,
        title: str,
        note: str,
        leaves: Sequence[tuple[Sequence[Part | None], Sequence[Choice[int]]]],
        prompt: str = "",
    ) -> int | None:
        """Each leaf is its parts and its choices."""
        count = len(leaves)
        while True:
            at = self._leaf = min(self._leaf, count - 1)
            held, offered = leaves[at]
            choices: list[Choice[int | str | None]] = [*offered]
            choices += (
                [Choice("N", "Next page", "next"), Choice("P", "Previous page", "previous")]
                if count > 1
                else []
            )
            choices += [Choice(ENTER, "Back", None), Choice(ESC, "", None)]
            notes = filter(None, (note, f"Page {at + 1} of {count}" if count > 1 else ""))
            scene = _page(title, *held, note=". ".join(notes))
            answer = await self._session.ask(
                Step(scene, prompt if offered else self._session.worded("Press Enter."), choices, help=_HELP)
            )
            if not isinstance(answer, str):
                return answer
            self._leaf = (at + (1 if answer == "next" else -1)) % count


def _page(title: str, *held: Part | None, note: str = "") -> Page:
    return Page(parts.Title(title, note, colours.RED), *held)


def _facts(**facts: str) -> parts.Facts:
    return parts.Facts([parts.Fact(name, value) for name, value in facts.items() if value])


def _reason_given(words: str) -> parts.Text:
    return parts.Text(f"They are told: {words}" if words else "They are given no reason.", "bright")


def _when(moment: float) -> str:
    return f"{board_time(moment):%Y-%m-%d %H:%M}"


def _last_call(profile: players.Profile) -> str:
    return _when(profile.last_call.began) if profile.last_call else ""


def _league_state(install: Install) -> league.State | None:
    with install.reading() as db:
        return league.state(db, install.today())


def _league_lines(state: league.State | None) -> Iterator[parts.Event]:
    if not state:
        yield parts.Event("This board is in no league.")
        return
    yield parts.Event(
        f"{state.name}: this board is {state.board}, and plays the league's Dailies from {state.first_day}.",
        "strong",
    )
    if not state.boards:
        yield parts.Event("No other board has been heard from yet.")
    for board in state.boards:
        yield parts.Event(
            f"{board.label}: last day heard {board.heard}{', dropped' if board.dropped else ''}."
        )
    if state.sat_out:
        days = ", ".join(map(str, state.sat_out))
        yield parts.Event(f"Sat out, since the date was in doubt: {days}.", "label")
    for at, file, cause in state.waiting:
        yield parts.Event(f"Waiting, {_when(at)}: {file}: {cause}.", "label")
    for at, file, cause in state.refused[:_REFUSALS_SHOWN]:
        yield parts.Event(f"Refused, {_when(at)}: {file}: {cause}.", "bad")


def _examination(install: Install) -> Iterator[doctor.Finding]:
    return doctor.examine(install.settings.data, install.settings.config, install.clock, VERSION)


def _progress(found: Sequence[doctor.Finding]) -> Page:
    topics = [*dict.fromkeys(each.topic for each in found)]
    return _page("Doctor", parts.Text(f"Looked at so far: {listed(topics)}." if topics else ""))


def _finding_lines(finding: doctor.Finding) -> Iterator[parts.Event]:
    topic = finding.topic.capitalize()
    if finding.ok:
        yield parts.Event(f"{topic}: {finding.text}")
    else:
        yield parts.Event(f"FAULT. {topic}: {finding.text}", "bad")
        yield parts.Event(f"Cure: {finding.cure}", "bright")
