"""The web port's TLS certificate: loading it, taking up a renewed one, and when it runs out."""

import ssl
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from door.errors import NO_LINE, Failure
from door.log import log
from door.settings.model import Web


class Certificate:
    """Raises Failure if the files cannot be used at the start. Later, the last good ones stay in use."""

    def __init__(self, web: Web) -> None:
        self._web = web
        self._versions = self._file_versions()
        self._context = _load(web)

    def context(self) -> ssl.SSLContext | None:
        """For a new connection. None if there is no TLS."""
        if (versions := self._file_versions()) != self._versions:
            self._versions = versions
            try:
                self._context = _load(self._web)
            except Failure as failure:
                log.warning("%s; the last certificate stays in use", failure)
            else:
                log.info("the renewed certificate %s is in use", self._web.certificate)
        return self._context

    def _file_versions(self) -> list[tuple[int, int, int]]:
        versions = []
        for path in _files(self._web):
            with suppress(OSError):
                status = path.stat()
                versions.append((status.st_ino, status.st_size, status.st_ctime_ns))
        return versions


def expiry(web: Web) -> datetime | None:
    """None if there is no TLS. Raises Failure if the certificate cannot be used, or is out of date."""
    if (server := _load(web)) is None:
        return None
    # The ssl module shows a certificate's dates only to a client that has accepted it.
    client = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    client.check_hostname = False
    client.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    up, down = ssl.MemoryBIO(), ssl.MemoryBIO()
    try:
        client.load_verify_locations(web.certificate)
        ends = client.wrap_bio(down, up), server.wrap_bio(up, down, server_side=True)
        for end in ends * 3:
            with suppress(ssl.SSLWantReadError):
                end.do_handshake()
    except ssl.SSLError as error:
        cause = error.verify_message if isinstance(error, ssl.SSLCertVerificationError) else error.reason
        raise Failure(f"browsers will refuse {web.certificate}: {cause}", NO_LINE) from None
    shown = ends[0].getpeercert()
    assert shown
    return datetime.fromtimestamp(ssl.cert_time_to_seconds(str(shown["notAfter"])), UTC)


def _files(web: Web) -> list[Path]:
    return [path for path in (web.certificate, web.key) if path]


def _load(web: Web) -> ssl.SSLContext | None:
    if web.certificate is None:
        if web.key:
            raise Failure("web.key is set, but web.certificate is not", NO_LINE)
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    files = " and ".join(map(str, _files(web)))
    try:
        context.load_cert_chain(web.certificate, web.key, password="")  # rather than ask for one
    except ssl.SSLError:
        cause = "they should be a PEM certificate and its own key, with no pass phrase"
        raise Failure(f"cannot use {files} for TLS: {cause}", NO_LINE) from None
    except OSError as error:
        raise Failure(f"cannot read {files} for TLS: {error.strerror}", NO_LINE) from None
    return context
