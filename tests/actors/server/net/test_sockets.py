import socket

import pytest

from actors.server.net.addresses import AddressResolver
from actors.server.net.sockets import bind, every_interface


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
@pytest.mark.parametrize("host", ["::", "0::0", every_interface()])
def test_every_interface_means_both_ipv4_and_ipv6(host, monkeypatch):
    # Tests listen on loopback only, so this socket is bound and no more.
    monkeypatch.setattr(socket.socket, "listen", lambda *_: None)

    with bind(host, 0) as bound:
        assert bound.family == socket.AF_INET6
        assert not bound.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY)


def test_a_system_without_ipv6_listens_on_ipv4(monkeypatch):
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: False)

    assert every_interface() == "0.0.0.0"


def test_an_ipv4_client_of_an_ipv6_socket_keeps_its_own_address():
    resolver = AddressResolver(["10.0.0.1"])

    assert resolver.resolve("::ffff:127.0.0.1", {}) is None
    assert resolver.resolve("::ffff:203.0.113.5", {}) == "203.0.113.5"
    assert resolver.resolve("::ffff:10.0.0.1", {"x-forwarded-for": "203.0.113.5"}) == "203.0.113.5"
