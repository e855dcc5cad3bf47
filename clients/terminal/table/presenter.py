"""Keeps the screen in step with one table: the log, the board, the form and the countdown."""

from functools import partial
from math import ceil

import trio
from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.text import Text

from clients.sdk.client import Client, stood_in_for
from clients.terminal.game_view import GameView
from clients.terminal.table.drawing import draw_any, draw_waiting
from clients.terminal.table.log import Log, chat_line, log_line
from clients.terminal.ui.form import Form
from clients.terminal.ui.questions import menu
from clients.terminal.ui.screen import Pane, Screen
from clients.terminal.ui.text import plain
from protocol.ids import Json
from protocol.messages.events import RecordCleared, Started
from protocol.messages.prompts import Prompt
from protocol.text import Label
from protocol.view import View

_BACKLOG = 200
_ERASABLE_ROWS = 5
_HURRY_SECONDS = 10
_SETTLE_SECONDS = 0.5
# After a shorter wait, the player is still looking.
_BELL_AFTER_SECONDS = 5

ON_HOLD = Label(
    "On hold. The game will go on by itself if the operator can mend it.  /lobby  /quit",
    "本局已搁置。若管理员修复，本局会自动继续。  /lobby  /quit",
)


class Presenter:
    """Owns what the screen shows of one table, and the `form` that is being filled in.

    That is the open prompt's form, or the client's own menu before and after the game.
    """

    def __init__(
        self, screen: Screen, client: Client, game_view: GameView, layouts: Json | None
    ) -> None:
        self.form: Form | None = None
        self.last_answer: str | None = None
        self._screen = screen
        self._client = client
        self._view = client.view
        self._game_view = game_view
        self._draw = game_view.draw or partial(draw_any, layouts=layouts)
        self._log = Log()
        self._chat = Log()
        self._connected = True
        self._prompt: Prompt | None = None
        self._timer: Json | None = None
        self._form_since = trio.current_time()
        self._prompt_due: float | None = None
        self._timer_due: float | None = None
        self._prompt_due_ms: int | None = None
        """The prompt's deadline by the table's clock, which stops while the server is down."""
        self._public = self._view.public
        self._set_aside: Form | None = None
        """The form of a prompt that a snapshot lacked. After a restart the prompt may follow."""

    def refresh(self) -> None:
        self._write_log()
        self._follow_prompt()
        form = self.form
        table = self._view.public["table"]
        present = [player.get("away") for player in table["players"].values()]
        key = form and (form.prompt.id or form.prompt, form.stage, present)
        self._screen.show(Pane(key, self.board(), self.question(), self._clock_text))

    @property
    def is_new(self) -> bool:
        """Whether the open prompt came too lately to have been read."""
        return bool(self._view.prompt) and self._form_age < _SETTLE_SECONDS

    @property
    def _form_age(self) -> float:
        return trio.current_time() - self._form_since

    def board(self) -> RenderableType:
        view, language = self._view, self._screen.language
        draw = self._draw if self._begun else draw_waiting
        # Erasable talk is drawn here, since nothing can be erased from the scrollback.
        erasable = [e for e in view.events if e.get("erasable")] if self._screen.live else []
        lines = filter(None, map(self._line, erasable[-_ERASABLE_ROWS:]))
        return Group(Rule(style="dim"), draw(view, language), *lines)

    def question(self) -> RenderableType | None:
        words, view = self._screen.words, self._view
        if self.form:
            tip = self._game_view.help if view.prompt else None
            tips = [Text(tip.read(self._screen.language), "dim")] if tip else []
            return Group(self.form.question(), *tips)
        if not self._screen.live:
            return None
        if self._client.held_because:
            return Text(ON_HOLD.read(self._screen.language), "bold yellow")
        if stood_in_for(view):
            status = words("A bot is playing for you: /reclaim", "机器人正在托管：/reclaim 收回")
            return Text(status, "yellow")
        en, zh = ("Watching.", "旁观中。") if view.seat is None else ("Waiting.", "等待中。")
        done = f"✓ {self.last_answer}  " if self.last_answer else ""
        return plain(f"{done}{words(en, zh)}  /say  /help", "dim")

    @property
    def _asked(self) -> bool:
        return bool(self._view.prompt and not self._view.prompt.is_standing)

    @property
    def _begun(self) -> bool:
        """The status would not tell, since a table can close before its game has begun."""
        return any(event["type"] == Started.type for event in self._view.events)

    def _write_log(self) -> None:
        screen = self._screen
        fresh = self._log.news(self._view)
        if any(event["type"] == RecordCleared.type for event in fresh):
            self.last_answer = None
        kept = (e for e in fresh[-_BACKLOG:] if not (screen.live and e.get("erasable")))
        if lines := [line for line in map(self._line, kept) if line]:
            screen.log(Group(*lines))
        # After a rejoin the list is empty for a moment, and then has the same lines again.
        if chat := self._client.chat:
            for said in self._chat.news(View(events=list(chat))):
                screen.log(chat_line(said, screen.language))
        if self._connected != self._client.connected:
            self._connected = self._client.connected
            lost = screen.words("The connection is lost. Trying again…", "连接已断开，正在重连…")
            back = screen.words("Connected again.", "已重新连接。")
            screen.log(Text(back, "green") if self._connected else Text(lost, "red"))

    def _line(self, event: Json) -> Text | None:
        # A game with a drawing of its own labels all that it wants read.
        return log_line(event, self._view, labelled_only=self._game_view.draw is not None)

    def _follow_prompt(self) -> None:
        view, before, now = self._view, self._prompt, trio.current_time()
        if view.timer is not self._timer:
            self._timer = view.timer
            self._timer_due = now + view.timer["ms_left"] / 1000 if view.timer else None
        rejoined, self._public = view.public is not self._public, view.public
        if view.prompt is not before:
            closed = before and (view.prompt is None or view.prompt.id != before.id)
            if before and closed and view.answered != before.id:
                if rejoined and view.prompt is None and not self._overdue:
                    self._set_aside, self.last_answer = self.form, None
                else:
                    self._missed(before)
            self._prompt, left = view.prompt, view.prompt.ms_left if view.prompt else None
            self._prompt_due = None if left is None else now + left / 1000
            self._prompt_due_ms = None if left is None else self._client.clock_ms + left
        if self._set_aside and (view.prompt or view.ended):
            if view.prompt and view.prompt.id == self._set_aside.prompt.id:
                self.form = self._set_aside
            else:
                self._screen.drop_answer()
            self._set_aside = None
        wanted, held = view.prompt or self._own_menu(), self.form and self.form.prompt
        if wanted is None or (view.prompt and self._game_view.forced_answer(view.prompt)):
            if self.form:
                self.form, self._form_since = None, now
        elif not (held and (held == wanted or held.id == wanted.id != 0)):
            numbered = not (view.prompt and self._game_view.read)
            was_asked = held and not held.is_standing
            if self._asked and not was_asked and self._form_age >= _BELL_AFTER_SECONDS:
                self._screen.ring()
            self.form = Form(wanted, self._screen.language, numbered=numbered)
            self._form_since = now

    @property
    def _overdue(self) -> bool:
        due = self._prompt_due_ms
        return due is not None and self._client.clock_ms > due - 1000

    def _missed(self, prompt: Prompt) -> None:
        self._screen.drop_answer()
        self.last_answer = None
        if self._overdue and not prompt.optional:
            self._screen.log(Text(self._screen.words("Your time ran out.", "你超时了。"), "yellow"))

    def _own_menu(self) -> Prompt | None:
        view, table = self._view, self._view.public["table"]
        if view.ended:
            again = Label("Rematch", "再来一局")
            if "rematch" in table:
                again = Label("Join the rematch", "加入下一局")
            entries = {} if view.seat is None else {"rematch": again}
            entries |= {
                "lobby": Label("Back to the lobby", "返回大厅"),
                "quit": Label("Quit", "退出"),
            }
            return menu(Label("What next?", "接下来？"), entries)
        if table["status"] != "waiting" or view.seat is None:
            return None
        host = table.get("host")
        if host != view.seat and not table["players"].get(str(host), {}).get("away"):
            return None
        entries = {
            "bots": Label("Start now, with bots in the free seats", "用机器人补齐，立即开始"),
            "start": Label("Start with those who are here", "就这些人，立即开始"),
            "leave": Label("Leave the table", "离开牌桌"),
        }
        title = Label("The game starts when every seat is taken.", "坐满后自动开始。")
        return menu(title, entries)

    def _clock_text(self) -> Text:
        if self._client.held_because:
            return Text()
        due = self._prompt_due if self._asked else self._timer_due
        if due is None:
            elapsed = self._game_view.elapsed if self._begun else None
            ms = elapsed(self._view, self._client.clock_ms) if elapsed else None
            return Text("" if ms is None else _minutes(max(0, ms) // 1000), "dim")
        seconds = max(0, ceil(due - trio.current_time()))
        hurry = "bold red" if seconds <= _HURRY_SECONDS else "bold"
        return Text(_minutes(seconds), hurry if self._asked else "dim")


def _minutes(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02} "
