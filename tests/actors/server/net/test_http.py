"""What RFC 9110 and RFC 6455 ask of responses, and what is read from a request."""

import time
from email.utils import parsedate_to_datetime

import pytest

from actors.server.net.http import HttpRequest


@pytest.mark.parametrize("path", ["/", "/healthz", "/nothing"])
async def test_a_response_is_dated(house, path):
    date = (await house.http(path))[2]["date"]

    assert date.endswith(" GMT")
    assert parsedate_to_datetime(date).timestamp() == pytest.approx(time.time(), abs=600)


@pytest.mark.parametrize("cached", ["{}", "W/{}", '"old", {}', "*"])
async def test_not_modified_says_nothing_of_a_body(house, cached):
    tag = (await house.http("/"))[2]["etag"]

    status, _, headers = await house.http("/", headers={"if-none-match": cached.format(tag)})

    assert (status, headers["etag"]) == (304, tag)
    assert not {"content-length", "content-type", "transfer-encoding"} & headers.keys()


@pytest.mark.parametrize("given", ["bearer open sesame", "BEARER  open sesame"])
async def test_the_scheme_of_the_admin_token_may_be_in_any_case(house, given):
    assert (await house.http("/admin/status", headers={"authorization": given}))[0] == 200


@pytest.mark.parametrize("given", ["Bearer OPEN SESAME", "Basic open sesame", "Bearer"])
async def test_a_refused_token_is_told_the_scheme(house, given):
    status, _, headers = await house.http("/admin/status", headers={"authorization": given})

    assert (status, headers["www-authenticate"]) == (401, 'Bearer realm="teahouse"')


async def test_upgrade_required_names_the_protocol(house):
    status, _, headers = await house.http("/ws")

    assert (status, headers["upgrade"]) == (426, "websocket")


@pytest.mark.parametrize("key", ["", "tea", "dGVh", "!" * 22 + "==", "A" * 24])
async def test_a_key_that_is_not_sixteen_bytes_in_base64_is_refused(house, key):
    headers = {
        "upgrade": "websocket",
        "connection": "upgrade",
        "sec-websocket-version": "13",
        "sec-websocket-key": key,
    }

    status, body, _ = await house.http("/ws", headers=headers)

    assert (status, body["message"]) == (400, "Sec-WebSocket-Key: expected 16 bytes in base64.")


@pytest.mark.parametrize(("host", "prefix"), [("Tea.test", "/tea"), ("127.0.0.1:8765", "")])
def test_the_path_of_the_public_url_applies_only_on_its_own_host(host, prefix):
    request = HttpRequest("GET", "/ws", {}, {"host": host}, b"", b"", b"")

    assert request.prefix("https://tea.test/tea") == prefix
