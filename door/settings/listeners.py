"""Where the server listens, as the settings have it."""

from ipaddress import ip_network
from typing import NamedTuple

from door.settings.model import Settings

LOOPBACK = "127.0.0.1"


class Listener(NamedTuple):
    key: str  # the setting that gives its port
    host: str
    port: int  # 0: any free one


def listeners(settings: Settings) -> list[Listener]:
    """Every port that is on: telnet's, SSH's, the web's, RLogin's, and then the nodes'."""
    host = settings.server.host
    optional = [
        ("ssh.port", settings.ssh.host or host, settings.ssh.port),
        ("web.port", web_host(settings), settings.web.port),
        ("rlogin.port", settings.rlogin.host or host, settings.rlogin.port),
    ]
    return [
        Listener("server.port", host, settings.server.port),
        *(Listener(key, host, max(0, port)) for key, host, port in optional if port),
        *(
            Listener(f"nodes.port (entry {n})", LOOPBACK, node.port)
            for n, node in enumerate(settings.nodes, 1)
        ),
    ]


def web_host(settings: Settings) -> str:
    """Behind a proxy on this machine, the plain port is for the proxy alone, unless a site embeds it."""
    web, host = settings.web, settings.server.host
    proxies = [ip_network(each, strict=False) for each in web.proxies]
    if web.host or web.origins or not proxies or not all(proxy.is_loopback for proxy in proxies):
        return web.host or host
    if host in ("localhost", "::1") or host.startswith("127."):
        return host
    only_ipv6 = ":" in host or all(proxy.version == 6 for proxy in proxies)
    return "::1" if only_ipv6 else LOOPBACK


def clash(settings: Settings) -> str | None:
    """Words for the first two listeners that share a port."""
    owners: dict[int, str] = {}
    for key, _, port in listeners(settings):
        if port and owners.setdefault(port, key) != key:
            return f"{key} and {owners[port]} are both {port}; each needs a port of its own"
    return None
