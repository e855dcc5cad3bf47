import pytest

from tests.support.house import open_house


async def test_the_page_comes_with_a_strict_policy_and_can_be_cached(house):
    status, page, headers = await house.http("/")

    assert (status, headers["content-type"]) == (200, "text/html; charset=utf-8")
    assert page.lower().startswith(b"<!doctype html>")
    assert "default-src 'none'; script-src 'self';" in headers["content-security-policy"]
    assert (await house.http("/", headers={"if-none-match": headers["etag"]}))[0] == 304


@pytest.mark.parametrize(
    "path",
    [
        "/static/../__init__.py",
        "/static/%2e%2e/web/index.html",
        "/static//etc/passwd",
        "/static/%00.js",
        "/static/core",
        "/x",
    ],
)
async def test_nothing_outside_the_web_folder_is_served(house, path):
    assert (await house.http(path))[0] == 404


async def test_an_invitation_is_drawn_as_a_qr_code(house):
    status, drawn, headers = await house.http("/qr/abc234.svg")

    assert (status, headers["content-type"]) == (200, "image/svg+xml")
    assert drawn != (await house.http("/qr/abc235.svg"))[1]
    assert (await house.http("/qr/%3Cscript%3E.svg"))[0] == 404


@pytest.mark.parametrize(
    ("query", "headers", "base"),
    [
        ("", {"x-forwarded-prefix": "/tea/"}, "http://tea.test/tea"),
        ("?prefix=%2Fgames%2Ftea%2F", {}, "http://tea.test/games/tea"),
        ("?prefix=%2F", {}, "http://tea.test"),
        ("?prefix=@evil.test", {}, "http://tea.test"),
    ],
)
async def test_a_qr_code_keeps_the_path_that_a_proxy_took_off(house, query, headers, base):
    async with open_house(invite_url=base) as told:
        expected = (await told.http("/qr/abc234.svg"))[1]

    assert (await house.http(f"/qr/abc234.svg{query}", headers=headers))[1] == expected


async def test_qr_codes_are_drawn_by_the_checker_and_spend_only_the_askers_budget():
    async with open_house(limits={"checking_seconds_per_minute": 0.0001}) as house:
        path = f"/qr/abc234.svg?prefix={('/' + 'a' * 100) * 8}"
        peers = "203.0.113.1", "203.0.113.1", "203.0.113.2"

        assert [(await house.http(path, peer=peer))[0] for peer in peers] == [200, 429, 200]
