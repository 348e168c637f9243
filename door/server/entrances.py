"""Calls on the telnet, node, relay and RLogin ports, and how each learns who is calling."""

import hashlib
import hmac
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address, ip_network
from pathlib import Path

from door import files
from door.boards.dos import KEY_LENGTH, new_key
from door.boards.dropfile import Found, call_seconds, read_drop_file
from door.calls.call import Call
from door.calls.detection import detect
from door.calls.journal import Who
from door.errors import Failure
from door.lines.endings import Ending
from door.lines.line import Line
from door.lines.relay import RelayLine
from door.lines.rlogin import RLoginLine
from door.lobby.entry import Caller, LogIn, board_session, login_session
from door.lobby.login import Login
from door.log import log
from door.play.services import Services
from door.play.session import Session
from door.server.admission import Admission
from door.settings.model import Gateway, Node
from door.store.names import LONGEST
from door.text import printable
from door.workers.threads import in_thread

_FRESH_SECONDS = 60
_KEY_SECONDS = 10
_GREETING = b"Double Dealer\r\n"
_UNLISTED = "This door server does not know your board's address."
_WRONG_KEY = "This call did not have the right key. The sysop should run setup, and restart the server."
_NO_SEAT = "Double Dealer is full. Sign in only to take over a call of your own."
_TAGGED = re.compile(r"\[([^\]]+)\]\s*(\S.*)", re.DOTALL)


class Entrances:
    """Each `answer_` method starts the call for a new line, or turns it away."""

    def __init__(self, services: Services, admission: Admission) -> None:
        self._services = services
        self._admission = admission
        self.login = Login()
        self.relay_key = new_key()  # which no relay has, until the server puts theirs here

    def answer_telnet(self, line: Line) -> None:
        """Or any other line that carries a terminal's bytes, and leaves it to the caller to log in."""
        self._admission.answer(line, self._telnet, exempt=self._gateway(line) is not None)

    def answer_node(self, node: Node, line: Line) -> None:
        self._admission.answer(line, lambda call: self._node(call, node), exempt=True)

    def answer_relay(self, node: Node, line: Line) -> None:
        assert isinstance(line, RelayLine)
        self._admission.answer(line, lambda call: self._relay(call, line, node), exempt=True)

    def answer_rlogin(self, line: Line) -> None:
        assert isinstance(line, RLoginLine)
        if board := self._gateway(line):
            line.user_field = board.user_field
            self._admission.answer(line, lambda call: self._rlogin(call, line, board), exempt=True)
        else:
            self._admission.turn_away(line, Ending.REFUSED, _UNLISTED)

    def _gateway(self, line: Line) -> Gateway | None:
        boards = self._services.settings.rlogin.boards
        return next((board for board in boards if is_among(line.address, board.addresses)), None)

    async def session(self, call: Call, encoding: str, *, ansi: bool = True) -> Session:
        """Greet a terminal, and find out what it is."""
        call.line.send(_GREETING)
        await detect(call, probe=encoding == "auto" and ansi)
        session = Session(self._services, call, encoding, ansi=ansi)
        session.on_takeover = self._admission.unseat
        return session

    async def _telnet(self, call: Call) -> None:
        session = await self.session(call, self._services.settings.server.encoding)
        await self.log_in_and_play(session, self.login.log_in)

    async def log_in_and_play(self, session: Session, way_to_log_in: LogIn) -> None:
        call, session.account_screens = session.call, self.login
        if not self._admission.has_seat_for(call):
            session.notify(_NO_SEAT)
        await login_session(session, way_to_log_in, lambda: self._admission.seat(call))

    async def _relay(self, call: Call, line: RelayLine, node: Node) -> None:
        """The key comes first, so that a stranger cannot even use up the drop file."""
        call.who = Who(node=f"port {node.port}")
        await call.wait_until(lambda: len(line.key) == KEY_LENGTH, _KEY_SECONDS)
        if hmac.compare_digest(line.key, self.relay_key.encode()):
            await self._node(call, node)
        else:
            call.hang_up(Ending.REFUSED, _WRONG_KEY)

    async def _node(self, call: Call, node: Node) -> None:
        settings = self._services.settings
        call.who = Who(board=settings.board.id, node=f"port {node.port}")
        found = await in_thread(_claim_drop_file, node.path, settings.data)
        record = found.record
        seconds, note = call_seconds(record, settings.door.unknown_time_minutes)
        if note:
            log.info("%s", note)
        encoding = settings.door.encoding
        if encoding == "auto":
            encoding = record.encoding or "auto"
        session = await self.session(call, encoding, ansi=record.ansi)
        await board_session(
            session, Caller.of(found, settings.board.id, seconds), "", lambda: self._admission.seat(call)
        )

    async def _rlogin(self, call: Call, line: RLoginLine, board: Gateway) -> None:
        await call.wait_until(lambda: line.user is not None)
        call.who = Who(line.user or "", board=board.name)
        caller = _gateways_caller(board, line.user or "", self._services.settings.limits.call_minutes * 60)
        await board_session(
            await self.session(call, board.encoding),
            caller,
            line.door_code if line.door_code in self._services.games else "",
            lambda: self._admission.seat(call),
        )


def is_among(address: str, networks: Iterable[str]) -> bool:
    return bool(address) and any(ip_address(address) in ip_network(each, strict=False) for each in networks)


def _gateways_caller(gateway: Gateway, user: str, seconds: int) -> Caller:
    """`[RM]Carol` is Carol, of the board RM. The whole is still the name that she is known by."""
    if not (tagged := _TAGGED.fullmatch(user)):
        return Caller(gateway.name, None, user, None, seconds)
    tag, alias = tagged.groups()  # some gateways put a space between them and some do not
    return Caller(gateway.name, None, f"[{tag}]{alias}", alias, seconds, tag=printable(tag)[:LONGEST] or None)


def _claim_drop_file(path: Path, data: Path) -> Found:
    """A node's drop file must be fresh, and is good for one call. Raises Failure, with an apology."""
    try:
        found = read_drop_file(path)
    except Failure as failure:
        raise _refusal(str(failure), "is missing or cannot be read") from None
    if abs(time.time() - found.mtime) >= _FRESH_SECONDS:
        raise _refusal(f"{found.path}: not written within the last minute", "is too old")
    try:
        _mark_used(found, data / "used-drop-files")
    except FileExistsError:
        raise _refusal(f"{found.path}: already used for a call", "has already been used") from None
    return found


def _mark_used(found: Found, folder: Path) -> None:
    """On disk, so that not even a restart lets a file in twice."""
    files.make_folder(folder)
    for mark in folder.iterdir():
        with suppress(OSError):
            if time.time() - mark.stat().st_mtime > 2 * _FRESH_SECONDS:
                mark.unlink()
    record = found.record
    identity = (found.stamp, record.name, record.alias, record.user_number)
    mark = folder / hashlib.sha256(ascii(identity).encode()).hexdigest()
    if not files.create(mark, folder.with_name(files.STORE_NAME)):
        raise FileExistsError(mark)


def _refusal(cause: str, words: str) -> Failure:
    failure = Failure(cause)
    failure.apology = f"Sorry, this node's drop file {words}. Please enter the door again from your BBS."
    return failure
