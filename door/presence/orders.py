"""The sysop's orders: which addresses they shut out, and how callers read them."""

from collections.abc import Iterable
from ipaddress import ip_address, ip_network

from door.store.room import AddressBan, Closure
from door.text import span


class Bans:
    """A look-up for each size of network, so a long list costs no more than a short one."""

    def __init__(self, bans: Iterable[AddressBan]) -> None:
        self._by_size: dict[tuple[int, int], dict[int, AddressBan]] = {}
        for ban in bans:
            network = ip_network(ban.network)
            host_bits = network.max_prefixlen - network.prefixlen
            same_size = self._by_size.setdefault((network.version, host_bits), {})
            same_size[int(network.network_address) >> host_bits] = ban

    def on(self, address: str, now: float) -> AddressBan | None:
        if not address:
            return None
        caller = ip_address(address)
        for (version, host_bits), bans in self._by_size.items():
            ban = bans.get(int(caller) >> host_bits)
            if ban and version == caller.version and (ban.expires is None or ban.expires > now):
                return ban
        return None


def said(words: str) -> str:
    return f"Sysop: {words}"


def kicked(reason: str) -> str:
    return _because("The sysop has ended this call", reason)


def closing(closure: Closure, now: float) -> str:
    return _because(f"Double Dealer closes in {span(closure.began - now)}", closure.message)


def closed(closure: Closure) -> str:
    return _because("Double Dealer is closed for now", closure.message)


def barred(ban: AddressBan, now: float) -> str:
    how_long = f" for {span(ban.expires - now)}" if ban.expires else ""
    return _because(f"The sysop has barred your address{how_long}", ban.reason)


def _because(sentence: str, reason: str) -> str:
    return f"{sentence}: {reason}" if reason else f"{sentence}."
