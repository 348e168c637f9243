"""The web port: who a request is from, and whether it is for a file, the page's socket or a raw one."""

import asyncio
import gzip
import re
from functools import partial
from http import HTTPStatus
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple

from websockets.http11 import Request

from door.calls import journal
from door.lines.certificate import Certificate
from door.lines.endings import Ending
from door.lines.line import Line, Way
from door.lines.telnet import BorrowedTelnetLine, TelnetLine
from door.lines.web import Tunnel, WebLine
from door.play.services import Services
from door.server.admission import Admission
from door.server.entrances import Entrances, is_among
from door.server.page_calls import PageCalls
from door.server.page_files import read_files
from door.server.public_pages import PATHS, STYLE_NAME, Edition, PublicPages
from door.store import tokens
from door.ui import document

_PAGE = "doubledealer"
_RAW = ("binary", "telnet")

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",  # or an upgraded server would meet an old page
    "Vary": "Accept-Encoding",
}
_TOKEN = r"[\w-]{43}"
_TOKEN_PATH = "/play/token"  # a cookie set here goes only to /play, under whatever path a proxy has put it


class File(NamedTuple):
    body: bytes
    zipped: bytes
    headers: dict[str, str]


def _page_files() -> dict[str, File]:
    """By their paths in a request. They are read once, so no such path ever reaches the disk."""
    bodies = read_files() | {STYLE_NAME: document.STYLE.encode()}
    files = {
        f"/{name}": File(body, gzip.compress(body), {"Content-Type": _TYPES[suffix], **_HEADERS})
        for name, body in bodies.items()
        if (suffix := Path(name).suffix) in _TYPES
    }
    return files | {"/": files["/index.html"]}


class WebPort:
    def __init__(self, services: Services, admission: Admission, entrances: Entrances) -> None:
        self._services = services
        self._admission = admission
        self._entrances = entrances
        self._pages = PageCalls(services, admission, entrances)
        self._files = _page_files()
        self._public = PublicPages(services)
        self._certificate = Certificate(services.settings.web)

    def line(self) -> Line:
        tls = self._certificate.context()
        return WebLine(self._services.settings.limits, tls, self._opened, self._requested)

    def _opened(self, line: Line) -> None:
        self._admission.admit(line, exempt=self._is_proxy(line.address))

    def _is_proxy(self, address: str) -> bool:
        return is_among(address, self._services.settings.web.proxies)

    def _requested(self, line: WebLine, request: Request) -> None:
        if "Upgrade" not in request.headers:
            self._serve(line, request)
            return
        if self._is_proxy(line.address):
            self._believe_proxy(line, request)
            self._admission.admit(line)
        web, offered = self._services.settings.web, _listed(request, "Sec-WebSocket-Protocol")
        origin = " ".join(request.headers.get_all("Origin")).lower()
        if _PAGE in offered:
            own = [
                f"{scheme}://{host}".lower()
                for scheme in ("http", "https")
                for host in _listed(request, "Host")
            ]
            public = "/".join(web.public_url.split("/")[:3])
            if not origin or origin not in (*own, public):
                self._refuse(line, origin, "is not this page's own, or web.public_url")
            elif line.upgrade(request, _PAGE):
                self._pages.expect(line, _kept_token(request))
        elif origin not in web.origins:
            self._refuse(line, origin, "is not in web.origins")
        elif line.upgrade(request, subprotocol := next((each for each in offered if each in _RAW), None)):
            # fTelnet offers "binary" whether it speaks telnet or not, so that one is only ever answered.
            kind = TelnetLine if subprotocol == "telnet" else BorrowedTelnetLine
            self._admission.release(line)
            Tunnel(line, kind(Way.WEBSOCKET, self._services.settings.limits, self._entrances.answer_telnet))

    def _serve(self, line: WebLine, request: Request) -> None:
        path = request.path.partition("?")[0]
        if request.method not in ("GET", "HEAD"):
            line.respond(HTTPStatus.METHOD_NOT_ALLOWED, b"", {"Allow": "GET, HEAD"})
        elif file := self._files.get(path):
            _send(line, request, file)
        elif path in PATHS and self._services.settings.room.guests:
            self._public.edition().add_done_callback(partial(_send_public, line, request, path))
        elif path.endswith("/") and path[:-1] in PATHS:
            # The pages' links are relative, and so is this, to keep whatever path a proxy has put us under.
            line.respond(HTTPStatus.MOVED_PERMANENTLY, b"", {"Location": f"..{path[:-1]}"})
        elif request.path == _TOKEN_PATH and "X-Token" in request.headers:  # which no other site can send
            if self._is_proxy(line.address):
                self._believe_proxy(line, request)
            cookie = _cookie(request, secure=line.encrypted)
            line.respond(HTTPStatus.OK, b"", {"Set-Cookie": cookie, "Cache-Control": "no-store"})
        else:
            line.respond(HTTPStatus.NOT_FOUND, b"There is no such page.\n", head=request.method == "HEAD")

    def _believe_proxy(self, line: WebLine, request: Request) -> None:
        """Each proxy adds to the end. Whatever comes before the last unlisted address, a caller wrote."""
        for claimed in reversed(_listed(request, "X-Forwarded-For")):
            try:
                line.address = str(ip_address(claimed.removeprefix("::ffff:").partition("%")[0]))
            except ValueError:
                break
            if not self._is_proxy(line.address):
                break
        line.encrypted = set(_listed(request, "X-Forwarded-Proto")) == {"https"}

    def _refuse(self, line: WebLine, origin: str, why: str) -> None:
        journal.never_came_in(line, journal.Who(), Ending.REFUSED, f"The origin {origin[:100]!r} {why}.")
        line.respond(HTTPStatus.FORBIDDEN, f"This origin {why}.\n".encode())


def _send(line: WebLine, request: Request, file: File) -> None:
    body, headers = file.body, file.headers
    if "gzip" in _listed(request, "Accept-Encoding"):
        body, headers = file.zipped, headers | {"Content-Encoding": "gzip"}
    has_body = any(name in request.headers for name in ("Content-Length", "Transfer-Encoding"))
    keep = "keep-alive" in _listed(request, "Connection") and not has_body
    line.respond(HTTPStatus.OK, body, headers, head=request.method == "HEAD", keep=keep)


def _send_public(line: WebLine, request: Request, path: str, made: asyncio.Task[Edition]) -> None:
    if line.closed.done() or made.cancelled():
        return
    if page := made.result().get(path):
        _send(line, request, File(*page, {"Content-Type": _TYPES[".html"], **_HEADERS}))
    else:
        line.respond(
            HTTPStatus.SERVICE_UNAVAILABLE,
            b"The scores cannot be read just now.\n",
            head=request.method == "HEAD",
        )


def _cookie_name(request: Request) -> str:
    """A browser shares cookies among a host's ports."""
    port = re.search(r":(\d+)$", "".join(request.headers.get_all("Host")))
    return f"{_PAGE}{port[1] if port else ''}"


def _cookie(request: Request, *, secure: bool) -> str:
    """It keeps the page's token where Safari does not clear it. Anything but a token removes it."""
    token = "".join(request.headers.get_all("X-Token"))
    token, seconds = (token, tokens.UNUSED_SECONDS) if re.fullmatch(_TOKEN, token) else ("", 0)
    cookie = f"{_cookie_name(request)}={token}; Max-Age={seconds}; HttpOnly; SameSite=Strict"
    return f"{cookie}; Secure" if secure else cookie


def _kept_token(request: Request) -> str:
    cookies = "; ".join(request.headers.get_all("Cookie"))
    found = re.search(rf"(?:^|; ){_cookie_name(request)}=({_TOKEN})(?:;|$)", cookies)
    return found[1] if found else ""


def _listed(request: Request, header: str) -> list[str]:
    return [item.strip() for value in request.headers.get_all(header) for item in value.split(",")]
