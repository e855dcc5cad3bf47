"""Where the client writes and reads.

A log scrolls by. In a terminal, a pane below it keeps the table, the question and the line being
typed up to date. Through a pipe, each question is simply printed once.
"""

import signal
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, aclosing, asynccontextmanager, suppress

import trio
from attrs import frozen
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.live import Live
from rich.segment import Segment, Segments
from rich.text import Text

from clients.sdk.tasks import open_helpers
from clients.terminal.ui.keyboard import LineEditor, key_by_key, read_keys
from clients.terminal.ui.text import plain
from protocol.text import Label, Language

_TICK_SECONDS = 0.2
_LINES_AHEAD = 100


@frozen
class Pane:
    """`key` changes when the question does. `prefix` is what stands before the cursor."""

    key: object = None
    board: RenderableType | None = None
    question: RenderableType | None = None
    prefix: Callable[[], Text] = Text


class Screen:
    """Owns the console and the lines typed. This one is for pipes and plain terminals."""

    live = False

    def __init__(self, console: Console, language: Language) -> None:
        self.language: Language = language
        self.rings = True
        self._console = console
        self._pane = Pane()
        self._editor = LineEditor()
        self._entered, self._lines = trio.open_memory_channel[str](_LINES_AHEAD)

    def words(self, en: str, zh: str) -> str:
        return Label(en, zh).read(self.language)

    def log(self, entry: RenderableType) -> None:
        self._console.print(entry)

    def log_verbatim(self, text: str) -> None:
        """With no line breaks added, so that it can be copied."""
        self._console.print(Text("\n").join(map(plain, text.splitlines())), soft_wrap=True)

    def log_fault(self, text: str) -> None:
        self.log(plain(text, "red"))

    def note(self, text: str, style: str = "yellow") -> None:
        """A remark that is of no use once the next line has been typed."""
        self.log(plain(text, style))

    def ring(self) -> None:
        if self.rings and self.live:
            self._console.bell()

    def show(self, pane: Pane) -> None:
        if pane.key != self._pane.key and pane.question:
            self._console.print(*filter(None, (pane.board, pane.question)))
            if prefix := pane.prefix():
                self._console.print(prefix)
        self._pane = pane

    async def line(self) -> str:
        try:
            return await self._lines.receive()
        except trio.EndOfChannel:
            raise EOFError from None

    def drop_answer(self) -> None:
        """Forget a half-typed answer, so that it cannot go to another question."""

    async def type(self, keys: str) -> None:
        for line in self._editor.press(keys):
            await self._entered.send(line)

    async def listen(self, descriptor: int) -> None:
        with suppress(EOFError):
            async with aclosing(read_keys(descriptor)) as arriving:
                async for keys in arriving:
                    await self.type(keys if self.live else keys.replace("\r", ""))
            if self._editor.typed and not self.live:
                await self.type("\n")
        self._entered.close()


class LiveScreen(Screen):
    """A screen that also owns a pane below the log, and redraws it in place."""

    live = True

    def __init__(self, console: Console, language: Language, region: Live) -> None:
        super().__init__(console, language)
        self._region = region
        self._note: Text | None = None
        self._drawn: list[list[Segment]] = []
        self._shown: object = None

    def note(self, text: str, style: str = "yellow") -> None:
        self._note = plain(text, style)
        self._lay_out()

    def show(self, pane: Pane) -> None:
        if pane.key != self._pane.key:
            self._note = None
        self._pane = pane
        self._lay_out()

    def drop_answer(self) -> None:
        if not self._editor.typed.startswith("/"):
            self._editor.typed = ""

    async def type(self, keys: str) -> None:
        if self._note and ("\n" in keys or "\r" in keys):
            self._note = None
            self._lay_out()
        await super().type(keys)
        self._paint()

    async def keep_current(self) -> None:
        """For the countdown, and for a window that changes its size."""
        while True:
            size = self._console.size
            await trio.sleep(_TICK_SECONDS)
            if size != self._console.size:
                self._lay_out()
            elif self._shown != self._input_line():
                self._paint()

    def _lay_out(self) -> None:
        """In a low window the question gets its rows first, and the board gets the rest."""
        room = self._console.height - 2
        question = self._rows(self._pane.question) + self._rows(self._note)
        board = self._rows(self._pane.board)
        if len(question) > room:
            board, question = [], self._cut(question, room)
        self._drawn = self._cut(board, room - len(question)) + question
        self._paint()

    def _cut(self, rows: list[list[Segment]], room: int) -> list[list[Segment]]:
        if len(rows) <= room:
            return rows
        more = self.words("… /view shows the rest", "… 输入 /view 查看全部")
        return (rows[: max(0, room - 1)] + self._rows(Text(more, "dim")))[:room]

    def _rows(self, part: RenderableType | None) -> list[list[Segment]]:
        return self._console.render_lines(part, pad=False) if part else []

    def _input_line(self) -> Text:
        prefix = Text.assemble(self._pane.prefix(), ("> ", "bold"))
        typed = self._editor.typed[-self._console.width :]
        while typed and prefix.cell_len + cell_len(typed) >= self._console.width:
            typed = typed[1:]
        return prefix + plain(typed)

    def _paint(self) -> None:
        self._shown = line = self._input_line()
        above = [segment for row in self._drawn for segment in (*row, Segment.line())]
        self._region.update(Segments([*above, *line.render(self._console)]), refresh=True)


@asynccontextmanager
async def open_screen(language: Language) -> AsyncIterator[Screen]:
    """The process's own input and output. The terminal is put back however this ends."""
    console = Console(highlight=False, markup=False, emoji=False)
    keyboard = sys.stdin.fileno()
    rich_terminal = sys.stdout.isatty() and not console.is_dumb_terminal and sys.platform != "win32"
    with ExitStack() as undo:
        async with open_helpers() as helpers:
            screen = Screen(console, language)
            if sys.stdin.isatty() and rich_terminal:
                undo.enter_context(key_by_key(keyboard))
                region = Live(console=console, auto_refresh=False, transient=True)
                screen = LiveScreen(console, language, undo.enter_context(region))
                console.show_cursor()
                helpers.start_soon(screen.keep_current)
                helpers.start_soon(_follow_signals, keyboard, undo)
            helpers.start_soon(screen.listen, keyboard)
            yield screen


async def _follow_signals(keyboard: int, undo: ExitStack) -> None:
    """A shell resets the terminal after Ctrl-Z, and a plain SIGTERM would leave it without echo."""
    with trio.open_signal_receiver(signal.SIGCONT, signal.SIGTERM) as signals:
        async for number in signals:
            if number == signal.SIGTERM:
                raise KeyboardInterrupt
            undo.enter_context(key_by_key(keyboard))
