"""The whole client, against a real server."""

import os
import pty
import re
import signal
import subprocess
import termios
from contextlib import asynccontextmanager

import pytest
import trio

from clients.sdk import connect
from clients.sdk.tasks import open_helpers
from clients.terminal.app import play
from clients.terminal.game_view import GameView
from clients.terminal.lobby.identity import Identity
from clients.terminal.lobby.menus import PlayFlags
from clients.terminal.table import table_session
from clients.terminal.ui.screen import Screen
from protocol.messages.prompts import Answer
from tests.clients.terminal.screens import console
from tests.support.process import TEAHOUSE, clean_environment
from tests.support.releases import EDITED, SLOW, Host


@pytest.fixture
def url(server):
    return server.url


class Person:
    def __init__(self, language):
        self._paper = console()
        self._read = 0
        self.screen = Screen(self._paper, language)

    async def types(self, *lines):
        await self.screen.type("".join(f"{line}\n" for line in lines))

    async def sees(self, pattern):
        """Wait for something to be printed, after whatever was seen last."""
        with trio.move_on_after(60):
            while True:
                if found := re.compile(pattern).search(self._paper.file.getvalue(), self._read):
                    self._read = found.end()
                    return found
                await trio.sleep(0.01)
        pytest.fail(f"never saw {pattern!r} in:\n{self._paper.file.getvalue()[self._read :]}")


@pytest.fixture
def visit(url, tmp_path):
    @asynccontextmanager
    async def run(name, language="en", password=None, **flags):
        person, identity = Person(language), Identity(url, name, tmp_path)
        async with open_helpers() as tasks:
            given = identity, PlayFlags(**flags), password
            tasks.start_soon(play, person.screen, url, name, None, *given)
            yield person

    return run


async def test_two_friends_set_up_a_table_play_and_have_a_rematch(visit):
    async with visit("Ann", game="relay") as ann:
        await ann.types("create", "seats", "lots", "3", "options.turns", "2", "1")
        await ann.sees("That is not a number")
        link = (await ann.sees(r"Invite others: (\S+)"))[1]
        async with visit("Bo", "zh") as bo:
            await bo.types("code", link)
            await bo.sees("邀请链接")

            await ann.types("2", "[bold]hello")
            await bo.sees(r"Ann: \[bold\]hello")
            await bo.types("你好")
            await bo.sees("最后一句说完了")
            await ann.sees("Bo: 你好")

            await ann.types("rematch")
            await bo.sees("加入下一局")
            await bo.types("1")
            await ann.sees("The game begins")


async def test_a_table_says_what_it_is_and_a_latecomer_what_happened(visit):
    async with visit("Ann", game="ghost") as ann:
        await ann.types("create", "seats", "99", "1")
        await ann.sees("Seats: This game takes")
        await ann.types("seats", "5", "options.in_person", "1")
        link = (await ann.sees(r"Invite others: (\S+)"))[1]
        await ann.sees("Everyone is in one room")
        await ann.types("bots")
        await ann.sees("Your word is face down")
        await ann.types("/secret")
        await ann.sees("Your word: |You are a ghost")
        async with visit("Bo", table=link) as bo:
            await bo.sees("The game began before you came, so you are watching")


async def test_one_line_of_the_form_chooses_battle(visit):
    async with visit("Ann", game="sanguosha") as ann:
        await ann.types("create")
        await ann.sees("● Standard")
        await ann.types("battle")
        await ann.sees("● Battle")
        await ann.types("1")
        await ann.sees(r"Battle\s+cards,\s+Wind\s+generals,\s+Fire")


@pytest.mark.parametrize(
    ("language", "standard", "offered", "picked"),
    [
        ("en", "Packages: Basic cards, Tricks", "6 Battle cards", "Packages: Tricks, Wind"),
        ("zh", "扩展包：基本牌、锦囊牌", "6 军争篇", "扩展包：锦囊牌、风包武将"),
    ],
)
async def test_the_form_calls_packages_by_their_names(visit, language, standard, offered, picked):
    async with visit("Ann", language, game="sanguosha") as ann:
        await ann.types("create")
        await ann.sees(standard)
        await ann.types("options.packages")
        await ann.sees(offered)
        await ann.types("2 7")
        await ann.sees(picked)


async def test_a_whole_game_of_ghost_is_played_by_number_from_the_front_menu(visit):
    async with visit("Ann") as ann:
        await ann.types("1", "1", "seats", "5", "1")
        await ann.sees("Your word|You are a ghost")
        while number := (await ann.sees(r"What next|(\d+) (Pass|Abstain|Give up)\b"))[1]:
            await ann.types(number)
        await ann.sees("Rematch")


async def test_someone_who_quits_finds_his_game_again_and_may_ask_for_a_hint(visit, tmp_path):
    async with visit("Ann", game="relay", bots=True, seats=2) as ann:
        await ann.types("before")
        await ann.sees("Ann: before")
        await ann.types("/quit")
        await ann.sees("Your seat is kept")
    assert {file.stat().st_mode & 0o777 for file in tmp_path.iterdir()} == {0o600}

    async with visit("Ann") as ann:
        await ann.sees("1 Return to Relay · 20")
        await ann.types("1", "/hint", "/say hello", "/dance", "/leave")
        await ann.sees("Ann: before")
        await ann.sees("Hint: Speak: it is")
        await ann.sees("You may not talk now")
        await ann.sees("There is no '/dance'")
        await ann.sees("Teahouse\n 1 Catch the Ghost")


async def test_a_prompt_that_leaves_no_choice_is_answered_unasked(visit, monkeypatch):
    monkeypatch.setattr(table_session, "_FORCED_ANSWER_DELAY_SECONDS", (0, 0))
    game_view = GameView(forced_answer=lambda prompt: Answer("speak", {"text": "of course"}))
    monkeypatch.setattr(table_session, "game_view_for", lambda game: game_view)

    async with visit("Ann", game="relay", bots=True, seats=1, options={"turns": 1}) as ann:
        assert (await ann.sees("Your line|Ann: of course"))[0] == "Ann: of course"
        await ann.sees("What next")


async def test_a_token_that_the_server_has_forgotten_is_replaced(visit, url, tmp_path):
    identity = Identity(url, "Ann", tmp_path)
    identity.keep("from another life")

    async with visit("Ann") as ann:
        await ann.sees("Teahouse")

    assert identity.recall() not in (None, "from another life")


async def test_a_member_signs_in_once_and_is_told_who_they_are(visit, url):
    async with connect(url, name="Marguerite") as first:
        await first.club.claim("Marguerite", "green tea leaves")

    for password in ("green tea leaves", None):
        async with visit("marguerite", password=password) as member:
            await member.sees("You are signed in as Marguerite")
    async with visit("Marguerite") as guest:
        await guest.sees(r"You play as Marguerite \(guest\)\. .* add --sign-in")


async def test_signing_in_keeps_a_way_back_to_the_games_begun_as_a_guest(visit, url, tmp_path):
    Identity(url, "Odile (guest)", tmp_path).keep("an earlier guest's")
    async with visit("Odile", game="relay", bots=True, seats=2) as guest:
        await guest.types("before")
        await guest.sees("Odile: before")
    async with connect(url, name="Odile") as elsewhere:
        await elsewhere.club.claim("Odile", "green tea leaves")

    async with visit("Odile", password="green tea leaves") as member:
        await member.sees(r"--name\s+'Odile\s+\(guest\s+2\)'")
        await member.sees("You are signed in as Odile")
    async with visit("Odile (guest 2)") as guest:
        await guest.sees("1 Return to Relay · 20")
        await guest.types("1")
        await guest.sees("Odile: before")
    assert Identity(url, "Odile (guest)", tmp_path).recall() == "an earlier guest's"


async def test_a_latecomer_watches(visit, url):
    async with connect(url, name="Host") as host:
        table = await host.create("relay", seats=1, options={"turns": 1})
        await host.join(table)
        async with visit("Cy", table=table) as cy:
            await cy.sees("The game begins")
            await host.answer(await host.next_prompt(), Answer("speak", {"text": "only me"}))

            await cy.sees("Host: only me")
            await cy.sees("1 Back to the lobby")


@pytest.mark.parametrize(("ending", "status"), [("interrupt", 130), ("terminate", 130), ("eof", 0)])
def test_a_real_terminal_is_put_back_however_the_client_ends(url, tmp_path, ending, status):
    keyboard, terminal = pty.openpty()
    settings = clean_environment(TERM="xterm", XDG_STATE_HOME=str(tmp_path))
    command = [*TEAHOUSE, "play", "relay", "--bots", "--url", url, "--name", "Ann"]
    with subprocess.Popen(
        command, stdin=terminal, stdout=terminal, stderr=subprocess.PIPE, env=settings
    ) as client:
        shown = b""
        while b"Your line" not in shown:
            shown += os.read(keyboard, 4096)
        assert not termios.tcgetattr(terminal)[3] & termios.ECHO
        if ending == "eof":
            os.write(keyboard, b"\x04")
        else:
            # Once a key is echoed, the client has started all of its tasks.
            os.write(keyboard, b"~")
            while b"~" not in os.read(keyboard, 4096):
                pass
            client.send_signal(signal.SIGINT if ending == "interrupt" else signal.SIGTERM)

        assert (client.stderr.read(), client.wait()) == (b"", status)
    assert termios.tcgetattr(terminal)[3] & termios.ECHO
    os.close(keyboard)
    os.close(terminal)


@pytest.mark.parametrize(
    ("language", "notice", "back"),
    [
        ("en", "on hold, because", "Connected again"),
        ("zh", "本局已搁置：", "已重新连接"),
    ],
)
async def test_a_held_game_says_so_and_goes_on_by_itself(tmp_path, language, notice, back):
    with Host(tmp_path) as host:
        ann, identity = Person(language), Identity(host.url, "Ann", tmp_path)
        async with host.player("two") as client:
            flags = PlayFlags(table=client.table)
            identity.keep(client.token)
        async with open_helpers() as tasks:
            tasks.start_soon(play, ann.screen, host.url, "Ann", None, identity, flags)
            await ann.sees("How many")

            host.restart(EDITED)
            await ann.sees(notice)
            await ann.types("/concede")
            await ann.sees(notice)

            host.restart(SLOW)
            await ann.sees(back)
            await ann.sees("How many")
            await ann.types("1")
            await ann.sees("two, one")


async def test_chat_in_the_waiting_room_is_printed_both_ways(url, visit):
    async with connect(url, name="ann") as ann:
        await ann.join(await ann.create("relay", seats=3))
        await ann.say("anyone?")
        async with visit("bo", table=ann.table) as bo:
            await bo.sees("ann: anyone?")
            await bo.types("/say here")
            await ann.until(lambda _: len(ann.chat) == 2)
            await bo.sees("bo: here")
