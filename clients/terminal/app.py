"""Connects, and hands the person to the lobby."""

import shlex
from contextlib import AsyncExitStack, suppress
from functools import partial

from rich.text import Text

from clients.sdk import Refused, connect
from clients.sdk.urls import http_url
from clients.terminal.lobby.identity import Identity
from clients.terminal.lobby.menus import Lobby, PlayFlags
from clients.terminal.ui.screen import Screen
from protocol.errors import Code
from protocol.messages.replies import Welcome
from protocol.text import printable

_PATIENCE_SECONDS = 300


async def play(
    screen: Screen,
    url: str,
    name: str,
    key: str | None,
    identity: Identity,
    flags: PlayFlags,
    password: str | None = None,
) -> None:
    """Until the person quits, or the input ends. With a `password`, `name` is a handle."""
    async with AsyncExitStack() as stack:
        hello = partial(
            connect,
            url,
            name=name,
            language=screen.language,
            key=key,
            patience=_PATIENCE_SECONDS,
            warn=screen.log_fault,
        )
        token = identity.recall()
        try:
            client = await stack.enter_async_context(hello(token=token, password=password))
        except Refused as refusal:
            # The session has ended, or the server has new data.
            if refusal.code != Code.BAD_TOKEN:
                raise
            client = await stack.enter_async_context(hello())
            stale = (
                "Your last sign-in is no longer good, so you are a guest.",
                "上次的登录已失效，你现在是游客。",
            )
            screen.log(Text(screen.words(*stale), "dim"))
        seated_guest = None
        if token and password is not None:
            with suppress(Refused):
                async with hello(token=token) as before:
                    if before.welcome.tables and not before.welcome.account:
                        seated_guest = token
        if client.token != token:
            _remember(screen, identity, client.token, seated_guest)
        _say_who(screen, client.welcome, name)
        try:
            with suppress(EOFError):
                await Lobby(screen, client, identity, http_url(url), flags).run()
        finally:
            if client.table and client.view.seat is not None and not client.view.ended:
                kept = screen.words(
                    "Your seat is kept. Run this again to return to it.",
                    "座位已保留，再次运行即可回到牌局。",
                )
                screen.log(Text(kept, "dim"))


def _say_who(screen: Screen, welcome: Welcome, name: str) -> None:
    """A token is kept under the name as it was typed, so another spelling is another person."""
    shown = printable(welcome.name or name)
    if welcome.account:
        words = f"You are signed in as {shown}.", f"你已登录为 {shown}。"
    elif len(shown) > len(name):
        # The server marks a guest whose name looks like a handle.
        words = (
            f"You play as {shown}. If the handle is yours, add --sign-in.",
            f"你现在是 {shown}。如果这是你的用户名，请加上 --sign-in。",
        )
    else:
        return
    screen.log(Text(screen.words(*words), "dim"))


def _remember(screen: Screen, identity: Identity, token: str, seated_guest: str | None) -> None:
    """`seated_guest` is the token that this one replaces, if it is the only way back to a game."""
    try:
        if seated_guest:
            flag = f"--name {shlex.quote(identity.keep_as_guest(seated_guest))}"
            kept = screen.words(
                f"To return to the games that you began as a guest, play with {flag}",
                f"要回到你以游客身份开始的牌局，请使用 {flag}",
            )
            screen.log(Text(kept))
        identity.keep(token)
    except OSError as error:
        screen.log_fault(
            screen.words(
                f"After quitting you will not be able to return to your games: {error}",
                f"退出后将无法回到牌局：{error}",
            )
        )
