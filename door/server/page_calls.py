"""Calls from the page: a new one, or one that a page comes back to. door/web/call.js is the other end."""

import asyncio
import secrets
from typing import NamedTuple

from ansi.keys import BACKSPACE, DOWN, ENTER, ESC, LEFT, RIGHT, TAB, UNREADABLE, UP, is_text
from door.calls.answers import ENTRY, FORM
from door.calls.call import Call
from door.lines.endings import Ending
from door.lines.page import Message, PageLine, read_message, turn_away
from door.lines.web import WebLine
from door.play.services import Services
from door.play.session import Session
from door.server.admission import Admission
from door.server.entrances import Entrances
from door.store import tokens
from door.ui.browser import Browser, as_json

_NAMED_KEYS = (ENTER, ESC, TAB, BACKSPACE, UP, DOWN, LEFT, RIGHT)
_LONGEST_FIELD = 64
_GONE_SECONDS = 60
_SIGNED_OUT = "You are signed out."


class Hello(NamedTuple):
    """The first message on a socket."""

    load: str = ""  # names one loading of the page
    automatic: bool = False  # the page is coming back by itself, and must not take over from another
    call: str = ""  # the secret of the call that this tab had
    leave: bool = False  # end that call, and start another
    token: str = ""
    lease: int = 0
    forget: str = ""  # a token that has been signed out of
    place: str = ""
    table: str = ""
    touch: bool = False  # it lays the parts out for a thumb, in place of the frame

    @classmethod
    def read(cls, data: bytes) -> "Hello | None":
        if (message := read_message(data)) is None:
            return None
        hello = cls(**{name: message[name] for name in cls._fields if name in message})
        sound = all(
            type(field) is type(default) and len(str(field)) <= _LONGEST_FIELD and str(field).isprintable()
            for field, default in zip(hello, cls(), strict=True)
        )
        return hello if sound and 0 <= hello.lease < 2**63 else None


class PageCalls:
    def __init__(self, services: Services, admission: Admission, entrances: Entrances) -> None:
        self.services = services
        self.admission = admission
        self.entrances = entrances
        self._calls: dict[str, _PageCall] = {}

    def expect(self, socket: WebLine, cookie: str) -> None:
        """The socket counts as an unfinished handshake until it says hello."""
        socket.listener = _AwaitingHello(self, socket, cookie)

    def answer(self, socket: WebLine, hello: Hello) -> None:
        self.admission.release(socket)
        if hello.forget:  # so that no copy of the page, such as Back may bring, finds a call to return to
            for each in [each for each in self._calls.values() if each.token == hello.forget]:
                each.sign_out()
        held = self._calls.get(hello.call)
        if held and held.call and not held.call.ending:
            if not hello.leave:
                held.come_back(socket, hello)
                return
            held.call.hang_up(Ending.QUIT)
        secret = secrets.token_urlsafe(32)
        self._calls[secret] = page = _PageCall(self, socket, secret, hello)
        page.line.closed.add_done_callback(lambda _: self._calls.pop(secret))
        page.call = self.admission.answer(page.line, page.run)


class _AwaitingHello(NamedTuple):
    """Listens for a socket's first message."""

    pages: PageCalls
    socket: WebLine
    cookie: str  # the token, for a page whose storage has been cleared

    def received(self, data: bytes) -> None:
        if hello := Hello.read(data):
            if not (hello.token or hello.forget or hello.automatic):
                hello = hello._replace(token=self.cookie)
            self.pages.answer(self.socket, hello)
        else:
            turn_away(self.socket, Ending.GARBLED.farewell)

    def terminal_changed(self) -> None:
        pass

    def line_ended(self, ending: Ending, farewell: str | None = None) -> None:
        self.socket.close()


class _PageCall:
    def __init__(self, pages: PageCalls, socket: WebLine, secret: str, hello: Hello) -> None:
        self.line = PageLine(socket)
        self._socket_closed = socket.closed
        self.call: Call | None = None
        self.token = ""
        self._pages = pages
        self._hello = hello
        self._load = hello.load
        self._for_return: Message = {"call": secret}  # what the page needs in order to come back
        self._browser: Browser | None = None
        self.line.heard = self._heard

    async def run(self, call: Call) -> None:
        pages = self._pages
        session = Session(pages.services, call, "utf-8")
        session.on_takeover = pages.admission.unseat
        session.wanted_table, session.browser = self._hello.table, self
        session.display.page = self._browser = Browser(
            self.line.send_message, lambda: (session.place, session.wanted_table), call.drop_keys
        )
        self._browser.by_touch = self._hello.touch
        call.last_words = str.encode
        await pages.entrances.log_in_and_play(session, self._log_in)

    def come_back(self, socket: WebLine, hello: Hello) -> None:
        if hello.automatic and hello.load != self._load:  # a copy of its tab has the call now
            turn_away(socket, Ending.TAKEN_OVER.farewell)
            return
        if refusal := self._pages.services.room.refusal(socket.address):  # it may have moved to a banned one
            turn_away(socket, refusal[1])
            return
        if not self._pages.admission.count_call(socket):  # each brings a fresh allowance, and a whole frame
            turn_away(socket, Ending.TOO_OFTEN.farewell)
            return
        self._load, self._socket_closed = hello.load, socket.closed
        self.line.attach(socket)
        self._hand_over()
        if self._browser:
            self._browser.show_afresh()
        self._lay_out(by_touch=hello.touch)

    def _lay_out(self, *, by_touch: bool) -> None:
        if self.call and self._browser and self._browser.by_touch != by_touch:
            self._browser.by_touch = by_touch
            self.call.wake()

    async def stay_signed_in(self, session: Session) -> None:
        if session.player:
            self.token = await session.write(tokens.issue, session.player, session.now())
            self._hand_over(token=self.token, lease=session.player.lease)

    def sign_out(self) -> None:
        """Once its token is no good."""
        self._hand_over(token="", lease=0)
        if self.call:
            self.call.hang_up(Ending.QUIT, _SIGNED_OUT)

    async def _log_in(self, session: Session) -> None:
        hello = self._hello
        if hello.forget:
            await session.write(tokens.forget, hello.forget)
            self.line.send_message(b'{"forgot":true}')
        self._hand_over()
        self.token = token = hello.token
        if token and (player := await session.write(tokens.sign_in, token, hello.lease, session.now())):
            self._hand_over(token=token, lease=player.lease)  # which renews its cookie
            await session.sign_in(player)
            session.place = hello.place
            return
        if token:
            self.line.send_message(b'{"token":""}')
        self.token = ""
        session.call.time_limits.allow(None, 0)  # a visitor has no seat, and makes way for others if need be
        watching = asyncio.create_task(self._end_when_gone(session.call))
        try:
            await self._pages.entrances.login.log_in(session)
        finally:
            watching.cancel()
        await self.stay_signed_in(session)

    async def _end_when_gone(self, call: Call) -> None:
        """A page that has not signed in loses nothing by starting a new call."""
        while not self._socket_closed.done():
            await asyncio.sleep(_GONE_SECONDS)
        call.hang_up()

    def _hand_over(self, **more: object) -> None:
        self._for_return |= more
        self.line.send_message(as_json(self._for_return).encode())

    def _heard(self, message: Message) -> None:
        if not self.call:
            return
        match message:
            case {"step": int(step), "key": str(key)}:
                self.call.pressed([key] if self._browser and self._browser.accepts(step, key) else [])
            case {"step": int(step)} if not (self._browser and self._browser.accepts(step)):
                pass  # what was typed was for another question
            case {"touch": bool(by_touch)}:
                self._lay_out(by_touch=by_touch)
            case {"key": str(key)} if key in _NAMED_KEYS or (len(key) == 1 and key.isprintable()):
                self.call.pressed([key])
            case {"line": str(text)}:
                self.call.pressed([ENTRY + text])
            case {"form": list(fields)} if all(isinstance(field, str) for field in fields):
                self.call.pressed(["".join(FORM + _as_text(field) for field in fields) or FORM])
            case {"present": True}:  # typing in a field, or a tap on nothing
                self.call.pressed([])
            case _:
                self.line.end(Ending.GARBLED)


def _as_text(field: str) -> str:
    """Nothing vanishes from a name or a password, and nothing in one can pass for the start of another."""
    return "".join(char if is_text(char) else UNREADABLE for char in field)
