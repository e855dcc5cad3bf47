"""Where a client is, for the limits on each address."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network
from typing import NewType, TypeAlias

Address = NewType("Address", str)
"""Where an address is optional, None means a direct loopback client, who has no such limits."""

_Ip: TypeAlias = IPv4Address | IPv6Address
_FORWARDING = ("x-forwarded-for", "forwarded", "x-real-ip")
_WITH_PORT = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")


class AddressResolver:
    """Works out a client's address, believing forwarding headers only from the given proxies."""

    def __init__(self, proxies: Sequence[str]) -> None:
        self._proxies = [ip_network(proxy) for proxy in proxies]

    def before_headers(self, peer: str) -> Address | None:
        """The address, or None if it depends on the request's headers."""
        ip = _parse(peer)
        return None if ip is None or ip.is_loopback or self._is_proxy(ip) else _name(ip)

    def resolve(self, peer: str, headers: Mapping[str, str]) -> Address | None:
        ip = _parse(peer)
        if ip is None:
            return Address(peer)
        if not any(header in headers for header in _FORWARDING):
            return None if ip.is_loopback else _name(ip)
        # Each proxy appends its own client. Entries before those of our proxies may be forged.
        hops = headers.get("x-forwarded-for", headers.get("x-real-ip", "")).split(",")
        while self._is_proxy(ip) and hops and (hop := _parse(_without_port(hops.pop().strip()))):
            ip = hop
        return _name(ip)

    def _is_proxy(self, ip: _Ip) -> bool:
        return any(ip in network for network in self._proxies)


def read_address(text: str) -> Address | None:
    ip = _parse(text)
    return None if ip is None else _name(ip)


def uncount(counts: Counter[Address], address: Address) -> None:
    """Subtract one, and drop the entry at zero so that addresses do not pile up."""
    counts[address] -= 1
    if not counts[address]:
        del counts[address]


def _without_port(hop: str) -> str:
    """Some proxies write `198.51.100.1:50001` or `[2001:db8::1]:50001`."""
    found = _WITH_PORT.fullmatch(hop)
    return found[1] or found[2] if found else hop


def _parse(text: str) -> _Ip | None:
    try:
        ip = ip_address(text)
    except ValueError:
        return None
    return (ip.ipv4_mapped or ip) if isinstance(ip, IPv6Address) else ip


def _name(ip: _Ip) -> Address:
    # One IPv6 customer has a whole /64.
    return Address(str(ip if ip.version == 4 else IPv6Network((int(ip), 64), strict=False)))
