import pytest

from clients.sdk.urls import http_url, socket_url, table_id
from protocol.errors import Failure


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("localhost", "ws://localhost:8765/ws"),
        (" localhost:9000\n", "ws://localhost:9000/ws"),
        ("[::1]:9000", "ws://[::1]:9000/ws"),
        ("http://localhost:9000/", "ws://localhost:9000/ws"),
        ("HTTP://localhost:9000/#/table/abc", "ws://localhost:9000/ws"),
        ("https://tea.example", "wss://tea.example/ws"),
        ("https://tea.example/games/", "wss://tea.example/games/ws"),
        ("ws://localhost:9000", "ws://localhost:9000/ws"),
        ("wss://tea.example/node/2?worker=1", "wss://tea.example/node/2?worker=1"),
    ],
)
def test_an_address_is_understood_however_it_is_written(written, meant):
    assert socket_url(written) == meant


@pytest.mark.parametrize("written", ["", "ftp://x", "x:port", "x:70000", "a b", "[::1", "a..b"])
def test_what_is_no_address_is_refused_with_an_example(written):
    with pytest.raises(Failure, match="is not a server's address, such as ws://"):
        socket_url(written)


def test_pages_are_beside_the_socket():
    assert http_url("wss://tea.example/games/ws") == "https://tea.example/games"


@pytest.mark.parametrize(
    "text", ["ab-1", " ab%2D1 ", "http://localhost/#/table/ab-1/", "localhost/#/replay/ab-1?seat=2"]
)
def test_a_table_is_named_by_its_id_or_by_any_link_to_it(text):
    assert table_id(text) == "ab-1"
