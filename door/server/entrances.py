"""The three kinds of port, and how each learns who is calling."""

import asyncio
import re
from collections.abc import Callable, Coroutine
from ipaddress import ip_address, ip_network
from typing import Any

from door.boards.dropfile import call_seconds
from door.calls.call import Call, parting_line
from door.calls.detection import detect
from door.lines.line import Line
from door.lines.rlogin import RLoginLine
from door.log import log
from door.screens.entry import Caller, board_session, telnet_session
from door.screens.lobby.doorman import Doorman
from door.screens.services import Services
from door.screens.session import Session
from door.server import nodes
from door.server.gate import Gate
from door.server.upkeep import Upkeep
from door.settings.model import Gateway, Node
from door.workers.threads import in_thread

_GREETING = b"Double Dealer\r\n"
_GAME_KEYS = {"demented": "1", "dallas": "2"}
# Each new call may send a burst, so a flooder who calls straight back is not heard for this long.
_COOL_OFF_SECONDS = 0.25
_TAG = re.compile(r"^(\[[^\]]*\])\s+")


class Entrances:
    """Each `answer_` method starts the call for a new line, or turns it away."""

    def __init__(self, services: Services, gate: Gate, upkeep: Upkeep) -> None:
        self._services = services
        self._gate = gate
        self._upkeep = upkeep
        self._settings = services.settings
        self._doorman = Doorman()
        self._cooling_off: set[str] = set()
        boards = services.settings.rlogin.boards
        self._gateways = [
            (ip_network(each, strict=False), board) for board in boards for each in board.addresses
        ]

    def answer_telnet(self, line: Line) -> Call | None:
        return self._answer(line, self._telnet, exempt=self._gateway(line) is not None)

    def answer_node(self, node: Node, line: Line) -> Call | None:
        return self._answer(line, lambda call: self._node(call, node), exempt=True)

    def answer_rlogin(self, line: Line) -> Call | None:
        assert isinstance(line, RLoginLine)
        board = self._gateway(line)
        if board is None:
            self._turn_away(line, "This door server does not know your board's address.")
            return None
        line.user_field = board.user_field
        return self._answer(line, lambda call: self._rlogin(call, line, board), exempt=True)

    def _answer(
        self, line: Line, script: Callable[[Call], Coroutine[Any, Any, None]], *, exempt: bool
    ) -> Call | None:
        call, limits = Call(line), self._settings.limits
        if refusal := self._gate.enter(call, None if exempt else line.origin):
            self._turn_away(line, refusal)
            return None
        if line.origin in self._cooling_off:
            line.hold_input(_COOL_OFF_SECONDS)
        call.start(script(call)).add_done_callback(lambda _: self._ended(call))
        call.clock.allow(limits.login_seconds, limits.first_key_seconds, logging_in=True)
        return call

    def _ended(self, call: Call) -> None:
        self._gate.leave(call)
        if call.line.flooded and (origin := call.line.origin) not in self._cooling_off:
            self._cooling_off.add(origin)
            asyncio.get_running_loop().call_later(_COOL_OFF_SECONDS, self._cooling_off.discard, origin)
        self._upkeep.call_ended(len(self._gate))

    def _turn_away(self, line: Line, refusal: str) -> None:
        self._upkeep.complain(refusal, f"turned away {line.address}: {refusal}")
        line.send(parting_line(refusal))
        line.close()

    def _gateway(self, line: Line) -> Gateway | None:
        if not self._gateways or not line.address:
            return None
        address = ip_address(line.address)
        return next((board for network, board in self._gateways if address in network), None)

    async def _session(self, call: Call, encoding: str, *, ansi: bool = True) -> Session:
        call.line.send(_GREETING)
        await detect(call, probe=encoding == "auto" and ansi)
        session = Session(self._services, call, encoding, ansi=ansi)
        session.on_takeover = self._gate.leave  # so that the older call's seat is free for this one
        return session

    async def _telnet(self, call: Call) -> None:
        session = await self._session(call, self._settings.server.encoding)
        await telnet_session(session, self._doorman, lambda: self._gate.seat(call))

    async def _node(self, call: Call, node: Node) -> None:
        settings = self._settings
        if not self._gate.seat(call):
            return
        record = await in_thread(nodes.claim, node.path, settings.data)
        seconds, note = call_seconds(record, settings.door.unknown_time_minutes)
        if note:
            log.info("%s", note)
        encoding = settings.door.encoding
        if encoding == "auto":
            encoding = record.encoding or "auto"
        session = await self._session(call, encoding, ansi=record.ansi)
        await board_session(
            session, Caller(settings.board.id, record.user_number, record.name, record.alias, seconds)
        )

    async def _rlogin(self, call: Call, line: RLoginLine, board: Gateway) -> None:
        await call.wait_until(lambda: line.user is not None)
        if not self._gate.seat(call):
            return
        # Some gateways put a space after the tag and some do not.
        caller = Caller(
            board.name, None, _TAG.sub(r"\1", line.user or ""), None, self._settings.limits.call_minutes * 60
        )
        await board_session(
            await self._session(call, board.encoding), caller, _GAME_KEYS.get(line.door_code, "")
        )
