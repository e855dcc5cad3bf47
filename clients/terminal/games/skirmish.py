"""Skirmish in the terminal: each side with its field, your own last, and then your hand."""

from collections.abc import Iterable, Iterator

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from clients.terminal.game_view import GameView
from clients.terminal.ui.text import plain, player_name
from protocol.codec.json import structure
from protocol.games.skirmish.views import CardView, Catalog, HandView, SideView, SkirmishView
from protocol.ids import Json, Seat
from protocol.text import Label, Language
from protocol.view import View

_WIDTH = 80
_BETWEEN = " │ "
_PHASES = {
    "upkeep": Label("Upkeep", "维持"),
    "draw": Label("Draw", "抽牌"),
    "main": Label("Main phase", "主要阶段"),
    "battle": Label("Battle", "战斗"),
    "dusk": Label("Dusk", "黄昏"),
}


class _Board:
    def __init__(self, view: View, language: Language) -> None:
        self._view = view
        self._language: Language = language
        self._public = structure(view.public, SkirmishView)
        self._own = structure(view.private, HandView) if view.private else HandView((), ())
        catalog: Json = next((e for e in view.events if e["type"] == Catalog.type), {})
        self._entries: Json = catalog.get("abilities", {}) | catalog.get("cards", {})

    def draw(self) -> RenderableType:
        public, seats = self._public, len(self._public.sides)
        first = 0 if self._view.seat is None else self._view.seat + 1
        rows: list[RenderableType] = [self._heading()]
        for seat in ((first + offset) % seats for offset in range(seats)):
            side = public.sides[str(seat)]
            rows.append(self._side(seat, side))
            rows += [self._list(side.field)] if side.field else []
        if public.resolving:
            rows.append(self._list(public.resolving, self._words("Resolving: ", "结算中：")))
        if self._own.viewing:
            rows.append(self._list(self._own.viewing, self._words("Looking at: ", "查看：")))
        return Group(*rows, *self._hand(), *self._abilities_elsewhere())

    def explain(self) -> RenderableType:
        """The whole text of each card in sight, and of the keywords and rules that they name."""
        public = self._public
        fields = (card for side in public.sides.values() for card in side.field)
        cards = [*self._own.hand, *self._own.viewing, *fields, *public.resolving]
        cards += [public.terrain] if public.terrain else []
        keywords = (keyword for card in cards for keyword in card.keywords or ())
        rows = Table.grid(padding=(0, 2))
        keys = [*(card.kind for card in cards), *keywords, *(public.rules or ()), *self._offered()]
        for key in dict.fromkeys(keys):
            rows.add_row(plain(self._name(key), "bold"), plain(self._text(key)))
        return rows

    def _heading(self) -> Text:
        public = self._public
        turn = self._words(f"Turn {public.turn}", f"第 {public.turn} 回合")
        parts = [turn] if public.turn else []
        parts += [_PHASES[public.phase].read(self._language)] if public.phase in _PHASES else []
        parts += [self._words("Trial", "试玩")] if public.trial else []
        parts += [self._name(public.terrain.kind)] if public.terrain else []
        parts += map(self._name, public.rules or ())
        return plain(" · ".join(parts) or self._words("Picking decks", "选择套牌"), "bold")

    def _side(self, seat: Seat, side: SideView) -> Text:
        sides = self._public.sides
        teams = len({each.group for each in sides.values()}) < len(sides)
        piles = self._words(
            f"hand {side.hand}  library {side.library}  graveyard {len(side.graveyard)}",
            f"手牌 {side.hand}  牌库 {side.library}  墓地 {len(side.graveyard)}",
        )
        line = Text.assemble(
            ("▶ " if self._public.turn and seat == self._public.active else "  ", "bold green"),
            player_name(self._view, seat, self._language, bots=False),
            self._words(f" (team {side.group + 1})", f"（{side.group + 1} 队）") if teams else "",
            (f"  ♥ {side.life}", "bold red"),
            (f"  ◆ {side.mana}/{side.max_mana}", "bold blue"),
            (f"  {piles}", "dim"),
            *(plain(f"  {self._name(key)} ×{n}") for key, n in (side.counters or {}).items()),
        )
        line.stylize("dim strike" if side.out else "")
        return line

    def _list(self, cards: Iterable[CardView], lead: str = "") -> RenderableType:
        """As many to a row as fit, with none broken across two."""
        rows: list[Text] = []
        for shown in map(self._card, cards):
            if rows and rows[-1].cell_len + len(_BETWEEN) + shown.cell_len <= _WIDTH:
                rows[-1] += Text.assemble((_BETWEEN, "dim"), shown)
            else:
                rows.append(Text.assemble("    ", "" if rows else lead, shown))
        return Group(*rows)

    def _card(self, card: CardView) -> Text:
        shown = plain(self._name(card.kind), "dim" if card.ready is False else "")
        if card.toughness is not None:
            left = card.toughness - (card.damage or 0)
            shown.append(f" {card.power}/{left}", "bold red" if card.damage else "bold")
        notes = [self._name(keyword) for keyword in card.keywords or ()]
        notes += [f"{self._name(key)} ×{n}" for key, n in (card.counters or {}).items()]
        notes += [self._words("tired", "疲惫")] if card.ready is False else []
        notes += [self._words("new", "新进场")] if card.fresh else []
        shown.append(plain(f" {', '.join(notes)}" if notes else "", "dim"))
        battle = self._public.battle
        if battle and card.id in battle.attackers and card.id in battle.blocks:
            shown.append(self._words(" ⚔ blocked", " ⚔ 被阻挡"), "bold yellow")
        elif battle and card.id in battle.attackers:
            shown.append(self._words(" ⚔ attacks", " ⚔ 进攻"), "bold yellow")
        elif battle and card.id in battle.blocks.values():
            shown.append(self._words(" blocks", " 阻挡"), "bold cyan")
        return shown

    def _hand(self) -> Iterator[Text]:
        """A line for each kind, cheapest first. What cannot be paid for now is dim."""
        hand = sorted(self._own.hand, key=lambda card: card.cost)
        for card in {(card.kind, card.cost): card for card in hand}.values():
            copies = sum((each.kind, each.cost) == (card.kind, card.cost) for each in hand)
            affordable = card.cost <= self._public.sides[str(self._view.seat)].mana
            yield Text.assemble(
                (f"  ◆{card.cost} ", "blue"),
                plain(self._name(card.kind), "bold" if affordable else "dim"),
                f" {card.power}/{card.toughness}" if card.toughness is not None else "",
                f" ×{copies}" if copies > 1 else "",
                plain(f"  {self._text(card.kind)}", "dim"),
                no_wrap=True,
                overflow="ellipsis",
            )

    def _offered(self) -> list[str]:
        """The cards and counters whose abilities the prompt offers."""
        prompt = self._view.prompt
        return [option.skill for option in prompt.options if option.skill] if prompt else []

    def _abilities_elsewhere(self) -> Iterator[Text]:
        """The text, with its cost, of each ability on offer from a graveyard or a counter."""
        fields = (card for side in self._public.sides.values() for card in side.field)
        in_sight = {card.kind for card in (*self._own.hand, *fields)}
        for key in dict.fromkeys(self._offered()):
            if key not in in_sight and self._text(key):
                yield Text.assemble(
                    plain(f"  {self._name(key)}", "bold"), plain(f"  {self._text(key)}")
                )

    def _name(self, key: str) -> str:
        return str(self._entries[key]["name"][self._language]) if key in self._entries else key

    def _text(self, key: str) -> str:
        text = self._entries[key]["text"][self._language] if key in self._entries else ""
        return " ".join(text.splitlines())

    def _words(self, en: str, zh: str) -> str:
        return Label(en, zh).read(self._language)


GAME_VIEW = GameView(
    draw=lambda view, language: _Board(view, language).draw(),
    explain=lambda view, language: _Board(view, language).explain(),
)
