"""From an accepted socket to a call by SSH."""

import asyncio
from functools import partial

import asyncssh

from door.calls.call import Call
from door.lines.endings import Ending
from door.lines.line import Line
from door.lines.ssh import SshLine, Wire
from door.lobby.by_ssh import Credentials, log_in_by_ssh
from door.play.services import Services
from door.server.admission import Admission
from door.server.entrances import Entrances
from door.server.ssh.greeter import Greeter
from door.server.ssh.host_keys import host_keys

# The large groups take long enough to hold up every other caller.
_KEY_EXCHANGES = "-gss-*,rsa*,diffie-hellman-group-exchange-*,diffie-hellman-group1?-sha512"
# ChaCha20 costs asyncssh several times as much a packet, and every client that has it has these.
_CIPHERS = "aes128-gcm@openssh.com,aes256-gcm@openssh.com,aes128-ctr,aes256-ctr"
_WINDOW = 2**20


class SshPort:
    def __init__(self, services: Services, admission: Admission, entrances: Entrances) -> None:
        self._services = services
        self._admission = admission
        self._entrances = entrances
        self._greeters: list[Greeter] = []  # asyncssh's factory takes no argument, and is called at once
        keys = host_keys(services.settings.data)
        self.fingerprints = [f"{key.get_algorithm()} {key.get_fingerprint()}" for key in keys]
        self._options = asyncssh.SSHServerConnectionOptions(
            server_factory=self._greeters.pop,
            server_version="DoubleDealer",
            server_host_keys=asyncssh.load_keypairs(keys),
            kex_algs=_KEY_EXCHANGES,
            encryption_algs=_CIPHERS,
            compression_algs=["none"],
            gss_host=None,
            x509_trusted_certs=None,
            login_timeout=0,
            agent_forwarding=False,
            line_editor=False,
            encoding=None,
            window=_WINDOW,
        )

    def line(self) -> Line:
        return SshLine(self._services.settings.limits, self._opened)

    def _opened(self, line: Line) -> None:
        assert isinstance(line, SshLine)
        limits = self._services.settings.limits
        if not self._admission.may_call(line):
            return
        # A person may be reading our fingerprint, or typing a passphrase. Only silence is cut short.
        self._admission.admit(line, seconds=limits.login_seconds)
        silence = asyncio.get_running_loop().call_later(
            limits.first_key_seconds, lambda: None if line.heard else line.end(Ending.IDLE)
        )
        line.closed.add_done_callback(lambda _: silence.cancel())

        def ready(shown: Credentials) -> None:
            self._admission.answer(line, partial(self._call, shown), counted=True)

        self._greeters.append(Greeter(line, self._services.store, ready))
        line.shake_hands(self._options, Wire(line))

    async def _call(self, shown: Credentials, call: Call) -> None:
        session = await self._entrances.session(call, self._services.settings.server.encoding)
        await self._entrances.log_in_and_play(session, partial(log_in_by_ssh, shown))
