"""The web port: who a request is from, and whether it is for a file, the page's socket or a raw one."""

import ssl
from functools import lru_cache
from http import HTTPStatus
from ipaddress import ip_address, ip_network

from websockets.http11 import Request

from door.calls import journal
from door.errors import NO_LINE, Failure
from door.lines.endings import Ending
from door.lines.line import Line, Way
from door.lines.telnet import BorrowedTelnetLine, TelnetLine
from door.lines.tunnel import Tunnel
from door.lines.web import WebLine
from door.play.services import Services
from door.server.admission import Admission
from door.server.entrances import Entrances
from door.server.web.files import page_files
from door.server.web.pages import Pages
from door.settings.model import Web

_PAGE = "doubledealer"
_RAW = ("binary", "telnet")


class WebPort:
    def __init__(self, services: Services, admission: Admission, entrances: Entrances) -> None:
        self._services = services
        self._admission = admission
        self._entrances = entrances
        self._pages = Pages(services, admission, entrances)
        self._files = page_files()
        self._tls = _tls(services.settings.web)

    def line(self) -> Line:
        return WebLine(self._services.settings.limits, self._tls, self._opened, self._requested)

    def _opened(self, line: Line) -> None:
        self._admission.admit(line, exempt=self._is_proxy(line.address))

    def _is_proxy(self, address: str) -> bool:
        return _is_among(address, self._services.settings.web.proxies)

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
                self._pages.expect(line)
        elif origin not in web.origins:
            self._refuse(line, origin, "is not in web.origins")
        elif line.upgrade(request, subprotocol := next((each for each in offered if each in _RAW), None)):
            # fTelnet offers "binary" whether it speaks telnet or not, so that one is only ever answered.
            kind = TelnetLine if subprotocol == "telnet" else BorrowedTelnetLine
            self._admission.release(line)
            Tunnel(line, kind(Way.WEBSOCKET, self._services.settings.limits, self._entrances.answer_telnet))

    def _serve(self, line: WebLine, request: Request) -> None:
        if request.method not in ("GET", "HEAD"):
            line.respond(HTTPStatus.METHOD_NOT_ALLOWED, b"", {"Allow": "GET, HEAD"})
        elif file := self._files.get(request.path.partition("?")[0]):
            line.respond(HTTPStatus.OK, file.body, file.headers, head=request.method == "HEAD")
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


def _listed(request: Request, header: str) -> list[str]:
    return [item.strip() for value in request.headers.get_all(header) for item in value.split(",")]


@lru_cache(maxsize=1024)
def _is_among(address: str, networks: tuple[str, ...]) -> bool:
    return bool(address) and any(ip_address(address) in ip_network(each) for each in networks)


def _tls(web: Web) -> ssl.SSLContext | None:
    if web.certificate is None:
        if web.key:
            raise Failure("web.key is set, but web.certificate is not", NO_LINE)
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    files = " and ".join(str(path) for path in (web.certificate, web.key) if path)
    try:
        context.load_cert_chain(web.certificate, web.key, password="")  # rather than ask for one
    except ssl.SSLError:
        cause = "they should be a PEM certificate and its own key, with no pass phrase"
        raise Failure(f"cannot use {files} for TLS: {cause}", NO_LINE) from None
    except OSError as error:
        raise Failure(f"cannot read {files} for TLS: {error.strerror}", NO_LINE) from None
    return context
