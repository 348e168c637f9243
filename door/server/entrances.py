"""The three kinds of port, and how each learns who is calling."""

import re
from functools import lru_cache
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network

from door.boards.dropfile import call_seconds
from door.calls.call import Call
from door.calls.detection import detect
from door.calls.journal import Who
from door.lines.endings import Ending
from door.lines.line import Line
from door.lines.rlogin import RLoginLine
from door.lobby.entry import Caller, LogIn, board_session, telnet_session
from door.lobby.password_checker import PasswordChecker
from door.log import log
from door.play.services import Services
from door.play.session import Session
from door.server import nodes
from door.server.admission import Admission
from door.settings.model import Gateway, Node
from door.store.names import LONGEST
from door.text import printable
from door.workers.threads import in_thread

_GREETING = b"Double Dealer\r\n"
_GAME_KEYS = {"demented": "1", "dallas": "2"}
_UNLISTED = "This door server does not know your board's address."
_NO_SEAT = "Double Dealer is full. Sign in only to take over a call of your own."
_TAGGED = re.compile(r"\[([^\]]+)\]\s*(\S.*)", re.DOTALL)


class Entrances:
    """Each `answer_` method starts the call for a new line, or turns it away."""

    def __init__(self, services: Services, admission: Admission) -> None:
        self._services = services
        self._admission = admission
        self.checker = PasswordChecker()

    def answer_telnet(self, line: Line) -> None:
        """Or any other line that carries a terminal's bytes, and leaves it to the caller to log in."""
        self._admission.answer(line, self._telnet, exempt=self._gateway(line) is not None)

    def answer_node(self, node: Node, line: Line) -> None:
        self._admission.answer(line, lambda call: self._node(call, node), exempt=True)

    def answer_rlogin(self, line: Line) -> None:
        assert isinstance(line, RLoginLine)
        if board := self._gateway(line):
            line.user_field = board.user_field
            self._admission.answer(line, lambda call: self._rlogin(call, line, board), exempt=True)
        else:
            self._admission.turn_away(line, Ending.REFUSED, _UNLISTED)

    def _gateway(self, line: Line) -> Gateway | None:
        networks = _networks(self._services.settings.rlogin.boards)
        if not networks or not line.address:
            return None
        address = ip_address(line.address)
        return next((board for network, board in networks if address in network), None)

    async def session(self, call: Call, encoding: str, *, ansi: bool = True) -> Session:
        """Greet a terminal, and find out what it is."""
        call.line.send(_GREETING)
        await detect(call, probe=encoding == "auto" and ansi)
        session = Session(self._services, call, encoding, ansi=ansi)
        session.on_takeover = self._admission.unseat
        return session

    async def _telnet(self, call: Call) -> None:
        await self.log_in_and_play(await self.session(call, self._services.settings.server.encoding))

    async def log_in_and_play(self, session: Session, own_log_in: LogIn | None = None) -> None:
        call = session.call
        if not self._admission.has_seat_for(call):
            session.notify(_NO_SEAT)
        await telnet_session(session, self.checker, lambda: self._admission.seat(call), own_log_in)

    async def _node(self, call: Call, node: Node) -> None:
        settings = self._services.settings
        call.who = Who(board=settings.board.id, node=f"port {node.port}")
        record = await in_thread(nodes.claim, node.path, settings.data)
        seconds, note = call_seconds(record, settings.door.unknown_time_minutes)
        if note:
            log.info("%s", note)
        encoding = settings.door.encoding
        if encoding == "auto":
            encoding = record.encoding or "auto"
        session = await self.session(call, encoding, ansi=record.ansi)
        await board_session(
            session, Caller.of(record, settings.board.id, seconds), "", lambda: self._admission.seat(call)
        )

    async def _rlogin(self, call: Call, line: RLoginLine, board: Gateway) -> None:
        await call.wait_until(lambda: line.user is not None)
        call.who = Who(line.user or "", board=board.name)
        caller = _gateways_caller(board, line.user or "", self._services.settings.limits.call_minutes * 60)
        await board_session(
            await self.session(call, board.encoding),
            caller,
            _GAME_KEYS.get(line.door_code, ""),
            lambda: self._admission.seat(call),
        )


def _gateways_caller(gateway: Gateway, user: str, seconds: int) -> Caller:
    """`[RM]Carol` is Carol, of the board RM. The whole is still the name that she is known by."""
    if not (tagged := _TAGGED.fullmatch(user)):
        return Caller(gateway.name, None, user, None, seconds)
    tag, alias = tagged.groups()  # some gateways put a space between them and some do not
    return Caller(gateway.name, None, f"[{tag}]{alias}", alias, seconds, tag=printable(tag)[:LONGEST] or None)


@lru_cache(maxsize=1)
def _networks(boards: tuple[Gateway, ...]) -> list[tuple[IPv4Network | IPv6Network, Gateway]]:
    return [(ip_network(each, strict=False), board) for board in boards for each in board.addresses]
