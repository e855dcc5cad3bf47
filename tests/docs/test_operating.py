"""The operators' page says what the code does, and its nginx configuration works."""

import re
import shutil
import socket
import ssl
import subprocess
from functools import partial
from pathlib import Path

import pytest
import trio
from attrs import asdict

from actors.runtime.limits import Limits
from protocol.errors import Code
from tests.support.house import open_house
from tests.support.network import has_ipv6_loopback
from tests.support.process import ServerProcess
from tests.support.visitor import Visitor

DOCS = Path(__file__).parents[2] / "docs"


def test_every_limit_is_listed_with_its_default():
    page = (DOCS / "operating.md").read_text("utf-8").partition("## Limits")[2]
    listed = {name: float(value) for name, value in re.findall(r"\| `(\w+)` \| ([\d.]+) \|", page)}
    assert listed == asdict(Limits())


def test_every_error_code_is_listed():
    page = (DOCS / "protocol.md").read_text("utf-8").partition("## Errors")[2]
    assert [code for code in Code if f"`{code}`" not in page] == []


@pytest.fixture
def behind_nginx(tmp_path, request):
    """The port of nginx, set up by the deployment files, and the certificate that it shows.

    Given a path as its parameter, two workers are served under it, as the page says to do that.
    """
    path = getattr(request, "param", None)
    if not (shutil.which("nginx") and shutil.which("openssl")):
        pytest.skip("needs nginx and openssl: apt-get install nginx-light openssl")
    certificate, key = tmp_path / "fullchain.pem", tmp_path / "privkey.pem"
    words = (
        "req -x509 -newkey rsa:2048 -nodes -subj /CN=tea.test -addext subjectAltName=DNS:tea.test"
    )
    subprocess.run(
        ["openssl", *words.split(), "-out", certificate, "-keyout", key],
        check=True,
        capture_output=True,
    )
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    flags = "--config", DOCS / "deploy/teahouse.toml", "--limit", "free_megabytes=0"
    if path:
        flags = "--proxy", "127.0.0.1", "--workers", 2, *flags[2:]
    with ServerProcess(tmp_path, *flags) as server:
        site = (DOCS / "deploy/nginx.conf").read_text().replace("/etc/ssl/teahouse", str(tmp_path))
        site = site.replace("listen 443", f"listen 127.0.0.1:{port}").replace(
            "8765", str(server.port)
        )
        if path:
            header = f"proxy_set_header X-Forwarded-Prefix {path};"
            site = site.replace("location / {", f"location {path}/ {{ {header}")
            site = site.replace(f":{server.port};", f":{server.port}/;")
        ipv6 = f"listen [::1]:{port} ssl;" if has_ipv6_loopback() else ""
        site = site.replace("listen [::]:443 ssl;", ipv6)
        scratch = "".join(
            f"{kind}_temp_path {kind};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        main = "daemon off; master_process off; pid pid; events {}"
        (tmp_path / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch} {site} }}")
        with subprocess.Popen(
            ["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "errors"]
        ) as nginx:
            yield port, certificate
            nginx.terminate()


async def dial_tls(port, certificate, host="127.0.0.1"):
    while True:
        try:
            stream = await trio.open_tcp_stream(host, port)
        except OSError:
            await trio.sleep(0.05)
        else:
            context = ssl.create_default_context(cafile=certificate)
            return trio.SSLStream(
                stream, context, server_hostname="tea.test", https_compatible=True
            )


async def test_a_game_is_played_through_nginx_over_tls(behind_nginx, nursery):
    dial = partial(dial_tls, *behind_nginx)
    ann = await Visitor(await dial()).open(nursery, [(b"origin", b"https://tea.test")])
    assert (await ann.hello())["invite_url"] == "https://tea.example.org"
    await ann.ask("join", table=await ann.create(seats=1, options={"turns": 1}))
    await ann.speak()
    assert ann.view.ended.reason == "finished"
    await ann.drop()

    async with await dial("::1" if has_ipv6_loopback() else "127.0.0.1") as stream:
        await stream.send_all(b"GET /metrics HTTP/1.1\r\nHost: tea.test\r\n\r\n")
        assert (await stream.receive_some()).startswith(b"HTTP/1.1 401")


@pytest.mark.slow
@pytest.mark.parametrize("behind_nginx", ["/tea"], indirect=True)
async def test_redirects_and_qr_codes_keep_a_path_through_nginx(behind_nginx, nursery):
    async def visit(target):
        visitor = await Visitor(await dial_tls(*behind_nginx)).open(nursery, target=target)
        await visitor.hello()
        return visitor

    guests = [await visit(f"/tea/ws?worker={number}") for number in range(2)]
    table = await guests[0].create(seats=2)
    replies = [await each.ask("watch", table=table) for each in guests]
    [url] = [reply["url"] for reply in replies if reply["type"] == "redirect"]
    assert url.startswith("wss://tea.test/tea/ws?worker=")
    redirected = await visit(url.removeprefix("wss://tea.test"))
    assert (await redirected.ask("join", table=table))["type"] == "joined"
    for each in (*guests, redirected):
        await each.drop()

    async with open_house(invite_url="https://tea.test/tea") as told:
        expected = (await told.http("/qr/abc.svg"))[1]
    async with await dial_tls(*behind_nginx) as stream:
        await stream.send_all(b"GET /tea/qr/abc.svg HTTP/1.0\r\nHost: tea.test\r\n\r\n")
        assert b"".join([part async for part in stream]).endswith(expected)
