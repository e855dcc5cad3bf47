"""The client's own questions, asked with the same forms as a game's."""

from collections.abc import Mapping

from rich.console import Group
from rich.text import Text

from clients.terminal.ui.form import Form
from clients.terminal.ui.screen import Pane, Screen
from protocol.errors import Invalid
from protocol.messages import prompts
from protocol.messages.prompts import Answer, Option, Prompt
from protocol.text import Label, fold


class Back(Exception):
    """The person has typed /back."""


def menu(title: Label, entries: Mapping[str, Label]) -> Prompt:
    options = tuple(Option(key, label) for key, label in entries.items())
    return Prompt("menu", title, options, options[0].id)


async def choose(screen: Screen, title: Label, entries: Mapping[str, Label]) -> str:
    return (await _ask(screen, menu(title, entries))).option


async def ask_for(screen: Screen, title: Label, form: prompts.Pick | prompts.Text) -> Answer:
    return await _ask(screen, Prompt("menu", title, (Option("give", title, (form,)),), "give"))


async def ask_text(screen: Screen, title: Label, longest: int = 200) -> str:
    return str((await ask_for(screen, title, prompts.Text("text", 0, longest))).inputs["text"])


async def _ask(screen: Screen, prompt: Prompt) -> Answer:
    """Raises `Back`, or `EOFError` if the person quits."""
    form, asking = Form(prompt, screen.language), object()
    while True:
        question = Group(Text(), form.question())
        screen.show(Pane((asking, form.stage), question=question))
        line = await screen.line()
        match fold(line).strip():
            case "/quit":
                raise EOFError
            case "/back" | "/lobby":
                raise Back
            case "/view":
                screen.log(question)
            case "/help":
                screen.note(
                    screen.words(
                        "Type a number and press Enter. /back goes back, and /quit quits.",
                        "输入编号后按回车。/back 返回，/quit 退出。",
                    )
                )
            case _:
                try:
                    if answer := form.take(line):
                        screen.show(Pane())
                        return answer
                except Invalid as fault:
                    screen.note(fault.label.read(screen.language))
