"""Sanguosha in the terminal: a row for each seat in the order of play, and then your hand."""

from collections.abc import Iterable, Iterator, Mapping

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from clients.terminal.game_view import GameView
from clients.terminal.ui.roster import Roster, Row
from clients.terminal.ui.text import plain, seat_name, seat_note
from protocol.codec.json import structure
from protocol.games.sanguosha.views import Catalog, PileView, SanguoshaView, SeatView
from protocol.ids import Json, Seat
from protocol.messages.prompts import Answer, Prompt
from protocol.text import Label, Language
from protocol.view import View

_ROLES = {
    "lord": (Label("Lord", "主公"), "bold yellow"),
    "loyalist": (Label("Loyalist", "忠臣"), "yellow"),
    "rebel": (Label("Rebel", "反贼"), "green"),
    "renegade": (Label("Renegade", "内奸"), "blue"),
}
_PHASES = {
    "start": Label("Start", "准备阶段"),
    "judgement": Label("Judgement", "判定阶段"),
    "draw": Label("Draw", "摸牌阶段"),
    "play": Label("Play", "出牌阶段"),
    "discard": Label("Discard", "弃牌阶段"),
    "end": Label("End", "结束阶段"),
}
_SUITS = {"spade": ("♠", ""), "club": ("♣", ""), "heart": ("♥", "red"), "diamond": ("♦", "red")}
_FACES = {1: "A", 11: "J", 12: "Q", 13: "K"}
_EXPANSIONS = ("maneuvering", "wind", "fire")


class _Board:
    def __init__(self, view: View, language: Language) -> None:
        self._view = view
        self._language: Language = language
        self._public = structure(view.public, SanguoshaView)
        self._catalog: Json = next(e for e in view.events if e["type"] == Catalog.type)

    def draw(self) -> RenderableType:
        public, private = self._public, self._view.private
        rows = []
        for offset in range(len(public.seats)):
            seat = (public.lord + offset) % len(public.seats)
            state = public.seats[str(seat)]
            cells, details = list(self._cells(seat, state)), self._details(seat, state)
            rows.append(Row(cells, details, "dim" if state.dead else ""))
        piles = (
            (Label("Resolving: ", "结算中："), public.resolving),
            (Label("Shown: ", "亮出："), public.shown),
            (Label("Looking at: ", "观看："), private.get("viewing")),
            (Label("Your hand: ", "手牌："), private.get("hand")),
        )
        lines = (
            Text.assemble((self._read(lead), "bold"), self._cards(cards))
            for lead, cards in piles
            if cards
        )
        shared = self._piles(public.piles, {})
        return Group(self._heading(), Roster(rows), *shared, *lines)

    def explain(self) -> RenderableType:
        """The skills and marks of the living, and the text of each kind of card in sight."""
        catalog, rows = self._catalog, Table.grid(padding=(0, 2))
        public, private = self._public, self._view.private
        cards = (*private.get("hand", ()), *private.get("viewing", ()), *public.shown)
        kinds = [catalog["cards"][card]["kind"] for card in (*cards, *public.resolving)]
        marks: list[str] = []
        for state in self._public.seats.values():
            marks += state.marks or ()
            kinds += self._worn(state)
            kinds += [delayed.kind for delayed in state.judgement or ()]
            if state.general and not state.dead:
                for skill in catalog["generals"][state.general]["skills"]:
                    title = f"{self._name(state.general, 'generals')} · {self._name(skill)}"
                    rows.add_row(plain(title, "bold"), self._text("skills", skill))
        for mark in dict.fromkeys(marks):
            if mark in catalog["skills"]:
                rows.add_row(plain(self._name(mark), "bold"), self._text("skills", mark))
        for kind in dict.fromkeys(kinds):
            title = self._name(kind, "kinds")
            if nature := catalog["kinds"][kind].get("nature"):
                title += f" ({catalog['natures'][nature][self._language]})"
            rows.add_row(plain(title, "bold"), self._text("kinds", kind))
        return rows

    def _heading(self) -> Text:
        public = self._public
        now = Label(f"Round {public.round}", f"第 {public.round} 轮")
        parts = [now if public.round else Label("Choosing generals", "选将")]
        parts += [_PHASES[public.phase]] if public.phase in _PHASES else []
        parts += [Label(f"Pile {public.draw_pile}", f"牌堆 {public.draw_pile}")]
        if reach := public.reach:
            parts.append(Label(f"Range {reach.range}", f"攻击范围 {reach.range}"))
        return Text(" · ".join(map(self._read, parts)), "bold")

    def _cells(self, seat: Seat, state: SeatView) -> Iterator[Text]:
        public, view = self._public, self._view
        awaited = public.waiting and public.waiting.seat == seat and not view.ended
        mark = "▶ " if seat == public.active else "… " if awaited else "  "
        pointer = Text(mark, "bold green")
        yield pointer + seat_name(view, seat)
        role = view.private.get("role") if seat == view.seat else state.role
        yield Text(self._read(_ROLES[role][0]), _ROLES[role][1]) if role else Text("?", "dim")
        yield plain(self._name(state.general, "generals") if state.general else "")
        yield self._health(state)
        yield Text(self._read(Label(f"hand {state.hand}", f"手牌 {state.hand}")))
        distance = public.reach.distances.get(str(seat)) if public.reach else None
        away = Label(f"dist {distance}", f"距离 {distance}")
        yield Text(self._read(away) if distance else "", "dim")

    def _details(self, seat: Seat, state: SeatView) -> Text:
        view = self._view
        note = seat_note(view, seat, self._language, bots=False)
        notes = [Text(f"({note})", "dim")] if note else []
        worn = [plain(self._name(kind, "kinds")) for kind in self._worn(state)]
        delayed = [plain(self._name(d.kind, "kinds"), "magenta") for d in state.judgement or ()]
        own = view.private.get("piles", {}) if seat == view.seat else {}
        piles = self._piles(state.piles, own)
        return Text(", ").join([*worn, *delayed, *self._conditions(state), *piles, *notes])

    def _conditions(self, state: SeatView) -> Iterator[Text]:
        if state.face_down:
            yield Text(self._read(Label("face down", "翻面")), "reverse")
        for mark in dict.fromkeys(state.marks or ()):
            count = (state.counts or {}).get(mark)
            yield plain(self._name(mark) + (f" ×{count}" if count else ""), "cyan")
        for skills, why in (
            (state.spent, Label(" spent", "已发动")),
            (state.off, Label(" off", "已失效")),
        ):
            yield from (plain(self._name(each) + self._read(why), "dim") for each in skills or ())

    def _piles(self, piles: Mapping[str, PileView] | None, own: Json) -> Iterator[Text]:
        """`own` has the cards of those that only this viewer sees."""
        for key, pile in (piles or {}).items():
            title = plain(f"{self._catalog['piles'][key][self._language]} {pile.size}", "yellow")
            cards = pile.cards or own.get(key)
            yield Text.assemble(title, " [", self._cards(cards), "]") if cards else title

    def _worn(self, state: SeatView) -> list[str]:
        return [self._catalog["cards"][card]["kind"] for card in (state.equipment or {}).values()]

    def _health(self, state: SeatView) -> Text:
        if state.dead:
            return Text(self._read(Label("dead", "阵亡")))
        if state.hp is None or state.max_hp is None:
            return Text()
        return Text(f"♥ {state.hp}/{state.max_hp}", "bold red reverse" if state.dying else "red")

    def _cards(self, cards: Iterable[str]) -> Text:
        def face(printed: Json) -> Text:
            suit, colour = _SUITS[printed["suit"]]
            index = f" {suit}{_FACES.get(printed['rank'], printed['rank'])}"
            return plain(self._name(printed["kind"], "kinds")) + plain(index, colour)

        return Text(", ").join(face(self._catalog["cards"][card]) for card in cards)

    def _name(self, key: str, section: str = "skills") -> str:
        """Where a skill is expected, there may be a kind of card."""
        entry = self._catalog[section].get(key) or self._catalog["kinds"].get(key)
        return str(entry["name"][self._language]) if entry else key

    def _text(self, section: str, key: str) -> Text:
        return plain(self._catalog[section][key]["text"][self._language])

    def _read(self, label: Label) -> str:
        return label.read(self._language)


def _nothing_to_play(prompt: Prompt) -> Answer | None:
    only_passes = all(option.id in ("pass", "pass_all") for option in prompt.options)
    return Answer("pass") if prompt.optional and only_passes else None


def _editions(schema: Json) -> dict[Label, Json]:
    packages = schema["properties"]["packages"]
    standard, offered = packages["default"], packages["items"]["enum"]
    # Where a host's package has taken an expansion's id, ours has a prefix.
    ours = [f"teahouse_{name}" if f"teahouse_{name}" in offered else name for name in _EXPANSIONS]
    return {
        Label("Standard", "标准版"): {"packages": standard},
        Label("Battle", "军争"): {"packages": [*standard, *ours]},
    }


GAME_VIEW = GameView(
    draw=lambda view, language: _Board(view, language).draw(),
    explain=lambda view, language: _Board(view, language).explain(),
    forced_answer=_nothing_to_play,
    hidden_options=("sources",),
    presets=_editions,
)
