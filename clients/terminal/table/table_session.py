"""What each typed line does at a table."""

from contextlib import suppress
from random import uniform

import trio
from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.table import Table
from rich.text import Text

from clients.sdk import Client, Refused
from clients.sdk.session import CutOff
from clients.sdk.tasks import open_helpers
from clients.terminal.games import game_view_for
from clients.terminal.table.presenter import ON_HOLD, Presenter
from clients.terminal.ui.form import Form
from clients.terminal.ui.screen import Pane, Screen
from clients.terminal.ui.text import plain, sentence
from protocol.errors import Invalid
from protocol.messages.prompts import Answer
from protocol.messages.replies import GameInfo
from protocol.text import Label, fold, quoted

_COMMANDS = {
    "/say TEXT": Label("Talk, where the game allows it", "聊天（游戏允许时）"),
    "/hint": Label("Ask what the house bot would do", "看看机器人会怎么走"),
    "/back": Label("Start this answer again", "重新选择"),
    "/view": Label("Print the whole table and question", "完整显示牌桌和问题"),
    "/cards": Label("Read the cards in sight", "查看场上和手中各牌的说明"),
    "/secret": Label("Look at your secret for a moment", "看一眼你的秘密"),
    "/export": Label("Print the game so far, to copy", "导出本局记录"),
    "/rules": Label("How to play", "玩法说明"),
    "/bell": Label("Switch the bell for your turn off or on", "关闭或开启轮到你时的提示音"),
    "/reclaim": Label("Take your seat back from a bot", "取消托管"),
    "/lobby": Label("Go to the lobby, and keep your seat", "返回大厅，保留座位"),
    "/quit": Label("Quit, and keep your seat", "退出，保留座位"),
    "/leave": Label("Give up your seat for good", "离开牌桌，不再回来"),
    "/concede": Label("Concede the game", "认输"),
}
_FORCED_ANSWER_DELAY_SECONDS = 0.5, 2
_REMOVED = {
    "unseated": Label("The host has freed your seat.", "房主请你离座了。"),
    "kicked": Label("The operator has removed you.", "管理员将你移出了牌桌。"),
    "expired": Label("Your seat has expired.", "你的座位已过期。"),
    "seat_taken": Label("The game began while you were away.", "你离开期间，游戏已经开始。"),
}


class TableSession:
    """Owns a person's time at one table, from sitting down to going back to the lobby."""

    def __init__(self, screen: Screen, client: Client, game: GameInfo, link: str) -> None:
        self._screen = screen
        self._client = client
        self._view = client.view
        self._game = game
        self._link = link
        self._game_view = game_view_for(game.id)
        self._presenter = Presenter(screen, client, self._game_view, game.layout)
        self._at_table = trio.CancelScope()
        self._rematch = False

    async def run(self) -> bool:
        """Until the person goes. True means that they want a rematch."""
        screen, client = self._screen, self._client
        screen.log(Rule(plain(f"{self._game.name} · {client.table}", "bold")))
        if self._view.public["table"]["status"] == "waiting":
            screen.log(plain(screen.words("Invite others: ", "邀请链接：") + self._link))
        self._presenter.refresh()
        try:
            async with open_helpers() as helpers:
                with self._at_table:
                    helpers.start_soon(self._follow)
                    helpers.start_soon(self._give_forced_answers)
                    while True:
                        await self._take(await self._line(), helpers)
        finally:
            if self._view.ended and screen.live:
                screen.log(self._presenter.board())
            screen.show(Pane())
        if reason := client.left_because:
            screen.log_fault(_REMOVED.get(reason, Label(reason)).read(screen.language))
        return self._rematch

    async def _line(self) -> str:
        try:
            return await self._screen.line()
        except EOFError:
            # A watcher in a pipe needs no input, and prints the game to its end.
            if self._view.seat is None and not self._screen.live:
                await self._form()
            raise

    async def _follow(self) -> None:
        while self._client.table:
            await self._client.changed()
            self._presenter.refresh()
        self._at_table.cancel()

    async def _give_forced_answers(self) -> None:
        """After a pause, since an instant answer would show that there was no choice."""
        view, forced_answer = self._view, self._game_view.forced_answer
        while True:
            await self._client.until(lambda _: view.prompt and forced_answer(view.prompt))
            prompt = view.prompt
            await trio.sleep(uniform(*_FORCED_ANSWER_DELAY_SECONDS))
            if prompt and view.prompt is prompt and (answer := forced_answer(prompt)):
                with suppress(Refused):
                    await self._client.answer(prompt, answer)

    async def _take(self, line: str, helpers: trio.Nursery) -> None:
        screen = self._screen
        word, _, rest = line.strip().replace("\u3000", " ").partition(" ")
        try:
            if fold(word) == "/hint" and screen.live:
                helpers.start_soon(self._hint)  # A solver may think for a long time.
            elif fold(word).startswith("/"):
                await self._command(fold(word)[1:], rest.strip())
            else:
                await self._fill(line)
        except Invalid as fault:
            self._presenter.refresh()
            screen.note(fault.label.read(screen.language))
        except (Refused, CutOff) as refusal:
            self._presenter.refresh()
            screen.note(sentence(refusal), "red")
        else:
            self._presenter.refresh()

    async def _fill(self, line: str) -> None:
        form = await self._form()
        if form is None:
            if self._client.held_because:
                raise Invalid(ON_HOLD.en, ON_HOLD.zh)
            if line.strip():
                raise Invalid(
                    "You are not being asked anything. To talk, type /say and your words.",
                    "现在不需要你回答。聊天请输入 /say 加内容。",
                )
            return
        if self._screen.live and not line.strip() and self._presenter.is_new:
            # A second Enter was meant for the question before.
            return
        prompt, read = self._view.prompt, self._game_view.read
        answers = read(line, self._view, prompt) if prompt and read and line.strip() else []
        if not answers and (whole := form.take(line)):
            answers = [whole]
        for answer in answers:
            if prompt is None:
                await self._act(answer.option)
            elif self._view.prompt:
                await self._client.answer(self._view.prompt, answer)
                self._presenter.last_answer = form.describe(answer)

    async def _act(self, choice: str) -> None:
        """A choice from the menu before or after the game."""
        if choice in ("bots", "start"):
            await self._client.start(bots=choice == "bots", patient=True)
        elif choice == "rematch":
            self._rematch = True
            self._at_table.cancel()
        else:
            await self._command(choice, "")

    async def _form(self) -> Form | None:
        """A line from a pipe waits for its question, since it was written in advance."""

        def question() -> Form | None:
            self._presenter.refresh()
            return self._presenter.form

        if not self._screen.live:
            await self._client.until(lambda _: question())
        return question()

    async def _command(self, name: str, text: str) -> None:
        screen, client, presenter = self._screen, self._client, self._presenter
        match name:
            case "say" | "s" if text:
                await client.say(text)
            case "say" | "s":
                raise Invalid("Type /say and your words.", "请在 /say 后输入内容。")
            case "hint":
                await self._hint()
            case "back":
                if presenter.form:
                    presenter.form.restart()
            case "view":
                screen.log(Group(*filter(None, (presenter.board(), presenter.question()))))
            case "cards" if self._game_view.explain:
                screen.log(self._game_view.explain(self._view, screen.language))
            case "secret" if self._game_view.secret:
                none = screen.words("You have no secret now.", "你现在没有秘密。")
                screen.note(self._game_view.secret(self._view, screen.language) or none, "")
            case "export" if self._game_view.export:
                screen.log_verbatim(self._game_view.export(self._view) or "")
            case "rules":
                screen.log(rules_of(self._game))
            case "help" | "?" | "":
                screen.log(self._help())
            case "bell":
                screen.rings = not screen.rings
                on = screen.words("The bell is on.", "提示音已开启。")
                screen.note(
                    on if screen.rings else screen.words("The bell is off.", "提示音已关闭。")
                )
            case "reclaim":
                await client.reclaim()
            case "leave":
                await client.leave()
            case "concede":
                await client.concede()
            case "lobby":
                self._at_table.cancel()
            case "quit":
                raise EOFError
            case _:
                typed = quoted(f"/{name}")
                raise Invalid(f"There is no {typed}. Try /help.", f"没有 {typed}，请看 /help。")

    async def _hint(self) -> None:
        screen, form = self._screen, await self._form()
        if screen.live:
            screen.note(screen.words("Thinking…", "思考中…"), "dim")
        try:
            answer = await self._client.hint()
        except Refused as refusal:
            screen.note(sentence(refusal), "red")
            return
        if form and form is self._presenter.form:
            screen.note(screen.words("Hint: ", "提示：") + self._hint_text(form, answer), "green")

    def _hint_text(self, form: Form, answer: Answer) -> str:
        notation = self._game_view.write and self._game_view.write(answer, self._view)
        return f"{notation}  ({form.describe(answer)})" if notation else form.describe(answer)

    def _help(self) -> RenderableType:
        rows = Table.grid(padding=(0, 2))
        hooks = self._game_view
        extras = {"/cards": hooks.explain, "/secret": hooks.secret, "/export": hooks.export}
        lacking = {"/leave", "/concede"} - {f"/{request}" for request in self._game.exits}
        for command, meaning in _COMMANDS.items():
            if extras.get(command, True) and command not in lacking:
                rows.add_row(Text(command, "bold"), Text(meaning.read(self._screen.language)))
        return rows


def rules_of(game: GameInfo) -> RenderableType:
    return Group(Rule(plain(game.name, "bold")), *map(plain, game.rules.en.splitlines()))
