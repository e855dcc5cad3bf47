"""The operation controller: turns a choice into a prompt, and pauses until the answer comes.

A card that the chooser may not see is offered face down, under an id that leads nowhere, and
picking it gives one at random. A concession withdraws the open prompts, takes effect, and has
them made afresh, so that no answer ever refers to a table that is no longer there.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from attrs import Factory, evolve, frozen

from actors.cards.model.elements import ALL, Card, Element, Player, Zone
from actors.table.rules.moves import Answered
from protocol.ids import Seat
from protocol.messages.prompts import Item, Option, Pick, Prompt
from protocol.text import Label

if TYPE_CHECKING:
    from actors.cards.engine import Engine
    from actors.cards.resolution.effect_index import Live

T = TypeVar("T", covariant=True)
V = TypeVar("V")

DECLINE = Label("No", "不发动")
_CONFIRM = Label("Confirm", "确定")


@frozen
class Slot:
    """One thing to pick. `max` may be more than there are."""

    name: str
    candidates: Sequence[Element]
    min: int = 1
    max: int = 1
    ordered: bool = False
    label: Label | None = None

    @property
    def forced(self) -> bool:
        """Whether there is only one way to fill it."""
        size = len(self.candidates)
        return not min(size, self.max) or (size == self.min and (size == 1 or not self.ordered))

    def of(self, candidates: Sequence[Element]) -> "Slot":
        """The same choice among fewer, asking for no more than there are."""
        return evolve(self, candidates=candidates, min=min(self.min, len(candidates)))


@frozen
class Form:
    """`fixed` names the choice that this form stands for. Its slot has that one candidate."""

    fixed: Mapping[str, list[Element]] = Factory(dict)
    slots: tuple[Slot, ...] = ()


@frozen
class Offer(Generic[T]):
    """An option of a prompt, and the `value` that it stands for."""

    id: str
    label: Label
    value: T
    slots: tuple[Slot, ...] = ()
    cards: Sequence[Card] = ()
    skill: str | None = None
    as_: str | None = None


@frozen
class Taken(Generic[T]):
    value: T
    picked: dict[str, list[Element]]


@frozen
class Question:
    """A prompt without its options. The default is the last of them, unless one is named."""

    kind: str
    label: Label
    default: str | None = None
    about: Mapping[str, Any] | None = None
    window: bool = False
    secret: bool = False


class _Concession(Exception):
    def __init__(self, seat: Seat) -> None:
        self.seat = seat


class Asker:
    def __init__(self, engine: "Engine") -> None:
        self.waiting: tuple[Question, tuple[Player, ...]] | None = None
        """What is being asked, and of whom, unless that is secret."""
        self._engine = engine

    def allow_concessions(self) -> None:
        def interrupt(seat: Seat) -> None:
            if self._engine.players[seat].alive:
                raise _Concession(seat)

        self._engine.table.on_concede(interrupt)

    async def pick(self, player: Player, question: Question, slot: Slot) -> list[Element]:
        def offers() -> list[Offer[None]]:
            left = [each for each in slot.candidates if not each.gone]
            return [Offer("choose", _CONFIRM, None, (slot.of(left),))]

        return (await self.offer(player, question, offers)).picked[slot.name]

    async def offer(
        self, player: Player, question: Question, offers: Callable[[], Sequence[Offer[V]]]
    ) -> Taken[V]:
        return (await self.offer_all([player], question, lambda _: offers()))[player]

    async def offer_all(
        self,
        players: Sequence[Player],
        question: Question,
        offers: Callable[[Player], Sequence[Offer[V]]],
    ) -> dict[Player, Taken[V]]:
        """Ask several players at once. One who is out takes the default."""
        engine = self._engine
        while True:
            menus = {player: {offer.id: offer for offer in offers(player)} for player in players}
            prompts = {p: self._prompt(p, question, menu) for p, menu in menus.items()}
            answers = await self._ask(question, {p: prompts[p] for p in players if p.alive})
            if answers is not None:
                break
        taken = {}
        for player, menu in menus.items():
            answer = answers.get(player.seat) or prompts[player].default_answer()
            offer = menu[answer.option]
            picked = {
                slot.name: self._picked(player, slot, answer.inputs.get(slot.name, ()))
                for slot in offer.slots
            }
            taken[player] = Taken(offer.value, picked)
            if engine.trace.on and player.alive:
                chosen = [each for found in picked.values() for each in found]
                engine.trace.add("ask", "answered", engine.name(player), chosen, 1 << player.seat)
        return taken

    def ability_id(self, live: "Live") -> str:
        source = live.source
        return self._engine.card_id(source) if isinstance(source, Card) else live.ability.id

    def offer_for(
        self, form: Form, name: str, label: Label, value: V, live: "Live | None" = None
    ) -> Offer[V]:
        """An offer of one form, whose id and label tell it from the effect's other forms."""
        engine = self._engine
        for (fixed,) in form.fixed.values():
            item = engine.item(fixed)
            name = f"{name}:{item.id}"
            label = Label(
                f"{label.en}: {item.label.en}", f"{label.read('zh')}：{item.label.read('zh')}"
            )
        cards = [live.source] if live and isinstance(live.source, Card) else []
        return Offer(name, label, value, form.slots, cards, live.ability.id if live else None)

    async def _ask(
        self, question: Question, prompts: Mapping[Player, Prompt]
    ) -> Mapping[Seat, Answered] | None:
        """None if somebody conceded first."""
        engine, table = self._engine, self._engine.table
        if not prompts:
            return {}
        self.waiting = None if question.secret else (question, tuple(prompts))
        if engine.trace.on:
            for player in prompts:
                viewers = ALL if len(prompts) == 1 and not question.secret else 1 << player.seat
                engine.trace.add("ask", "asked", engine.name(player), viewers=viewers)
        engine.pause()
        try:
            return await table.ask_all({player.seat: prompt for player, prompt in prompts.items()})
        except _Concession as concession:
            conceder = engine.players[concession.seat]
        finally:
            self.waiting = None
            engine.resume()
        table.stop_timer()
        for player in prompts:
            table.withdraw(player.seat)
        async with engine.frames.open():
            await engine.eliminate([conceder], "conceded")
        return None

    def _prompt(
        self, player: Player, question: Question, menu: Mapping[str, Offer[object]]
    ) -> Prompt:
        engine = self._engine
        options = tuple(
            Option(
                offer.id,
                offer.label,
                tuple([self._input(player, slot) for slot in offer.slots if _is_asked(slot)]),
                tuple(map(engine.card_id, offer.cards)) or None,
                offer.skill,
                offer.as_,
            )
            for offer in menu.values()
        )
        return Prompt(
            question.kind,
            question.label,
            options,
            question.default if question.default and question.default in menu else options[-1].id,
            engine.seconds(question.kind),
            question.secret,
            question.window or None,
            question.about,
        )

    def _input(self, player: Player, slot: Slot) -> Pick:
        items = []
        self._engine.meter.spend(len(slot.candidates))
        for item_id, element in self._items(player, slot).items():
            if isinstance(element, list):
                items.append(self._face_down(item_id, element[0].zone))
            else:
                item = self._engine.item(element)
                items.append(item if item.id == item_id else evolve(item, id=item_id))
        most = min(slot.max, len(items))
        return Pick(slot.name, tuple(items), slot.min, most, slot.ordered or None, slot.label)

    def _items(self, player: Player, slot: Slot) -> dict[str, Element | list[Card]]:
        """By id, each element that he can see, or all the cards that a face-down id may be."""
        items: dict[str, Element | list[Card]] = {}
        unseen: dict[Zone, list[Card]] = {}
        for each in slot.candidates:
            if isinstance(each, Card) and not each.viewers >> player.seat & 1:
                pile = unseen.setdefault(each.zone, [])
                pile.append(each)
                if len(pile) <= slot.max:
                    items[f"{each.zone.id}#{len(pile)}"] = pile
            else:
                name = self._engine.item_id(each)
                items[f"{name}#{len(items)}" if name in items else name] = each
        return items

    def _picked(self, player: Player, slot: Slot, ids: Sequence[str]) -> list[Element]:
        items, picked = self._items(player, slot), list[Element]()
        for item_id in ids:
            found = items[item_id]
            if isinstance(found, list):
                found = found.pop(self._engine.table.random.below(len(found)))
            picked.append(found)
        if not slot.ordered and all(isinstance(each, Player) for each in picked):
            # Players are affected in turn order, whatever order they were named in.
            picked.sort(key=slot.candidates.index)
        return picked

    def _face_down(self, item_id: str, zone: Zone) -> Item:
        where = self._engine.name(zone)
        label = Label(f"A face-down card ({where.en})", f"一张暗牌（{where.read('zh')}）")
        return Item(item_id, label, seat=zone.owner.seat if zone.owner else None)


def _is_asked(slot: Slot) -> bool:
    return bool(slot.candidates) and slot.max > 0
