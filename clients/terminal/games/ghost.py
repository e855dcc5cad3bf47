"""Catch the Ghost in the terminal: your secret, and everyone's clues side by side."""

from collections import defaultdict

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from clients.terminal.game_view import GameView
from clients.terminal.ui.text import plain, player_name, seat_name
from protocol.codec.json import structure
from protocol.games.ghost.views import GhostPrivate, GhostPublic
from protocol.ids import Seat
from protocol.messages.events import Spoke
from protocol.text import Label, Language
from protocol.view import View

_PHASES = {
    "ghosts": Label("The ghosts confer", "鬼在商议"),
    "speaking": Label("Clues", "发言"),
    "vote": Label("Vote", "投票"),
    "guess": Label("The ghost guesses", "鬼猜词"),
    "last_words": Label("Last words", "遗言"),
    "over": Label("Game over", "游戏结束"),
}
_ROLES = {
    "human": Label("human", "人"),
    "ghost": Label("ghost", "鬼"),
    "civilian": Label("civilian", "好人"),
    "idiot": Label("idiot", "白痴"),
}
_FACE_DOWN = Label(
    "Your word is face down. /secret shows it, and Enter hides it.",
    "你的词已盖住。输入 /secret 查看，回车盖回。",
)


def draw(view: View, language: Language) -> RenderableType:
    public, private = structure(view.public, GhostPublic), structure(view.private, GhostPrivate)
    clues = defaultdict(list)
    for event in view.events:
        if event["type"] == Spoke.type and event["text"]:
            clues[event["seat"]].append(event["text"])
    rows = Table.grid(padding=(0, 1), expand=True)
    for _ in range(3):
        rows.add_column(no_wrap=True)
    rows.add_column(ratio=1, no_wrap=True, overflow="ellipsis")
    for seat in range(view.public["table"]["seats"]):
        name, gone = player_name(view, seat, language, bots=False), str(seat) in public.out
        name.stylize("dim strike" if gone else "")
        # The newest first, since a long row loses its end.
        said = plain(" · ".join(reversed(clues[seat])), "dim" if gone else "")
        pointer = Text("▶" if seat == public.speaker else " ", "bold green")
        rows.add_row(pointer, name, _known_role(public, private, seat, language), said)
    secret = _secret(view, public, private, language)
    if secret and public.in_person and not public.revealed:
        secret = Text(_FACE_DOWN.read(language), "dim")
    return Group(_heading(public, language), *([secret] if secret else []), rows)


def peek(view: View, language: Language) -> str | None:
    if not view.private:
        return None
    public, private = structure(view.public, GhostPublic), structure(view.private, GhostPrivate)
    secret = _secret(view, public, private, language)
    return secret.plain if secret else None


def _heading(public: GhostPublic, language: Language) -> Text:
    counts, parts = public.counts, []
    if public.round:
        parts.append(Label(f"Round {public.round}", f"第 {public.round} 轮"))
    if public.pk:
        parts.append(Label(f"PK {public.pk}"))
    parts.append(_PHASES[public.phase])
    dealt = Label(
        f"Civilians {counts.civilians}, idiots {counts.idiots}, ghosts {counts.ghosts}",
        f"好人 {counts.civilians}，白痴 {counts.idiots}，鬼 {counts.ghosts}",
    )
    now = " · ".join(part.read(language) for part in parts)
    return Text.assemble((now, "bold"), "   ", (dealt.read(language), "dim"))


def _secret(
    view: View, public: GhostPublic, private: GhostPrivate, language: Language
) -> Text | None:
    if words := public.revealed:
        both = Label(
            f"Civilians' word: {words.civilian_word}   Idiots' word: {words.idiot_word}",
            f"好人的词：{words.civilian_word}   白痴的词：{words.idiot_word}",
        )
        return plain(both.read(language), "bold yellow")
    if private.word:
        lead = Label("Your word: ", "你的词：").read(language)
        return Text.assemble(lead, plain(f" {private.word} ", "bold black on yellow"))
    if not private.ghosts:
        return None
    lead = Label("You are a ghost. Ghosts: ", "你是鬼。鬼有：").read(language)
    size = private.word_length
    length = Label(f". The word has {size} letters.", f"。好人的词有 {size} 个字。").read(language)
    ghosts = Text(", ").join(seat_name(view, seat) for seat in private.ghosts)
    return Text.assemble((lead, "bold red"), ghosts, length)


def _known_role(public: GhostPublic, private: GhostPrivate, seat: Seat, language: Language) -> Text:
    """What this viewer knows of a seat's side."""
    known: str | None = public.out.get(str(seat))
    if public.revealed:
        known = public.revealed.roles[str(seat)]
    elif seat in (public.tied or ()) and not known:
        return Text("PK", "bold yellow")
    elif seat in (private.ghosts or ()) and not public.in_person:
        known = "ghost"
    return Text(_ROLES[known].read(language) if known else "", "red" if known == "ghost" else "dim")


GAME_VIEW = GameView(draw=draw, secret=peek, hidden_options=("played",))
