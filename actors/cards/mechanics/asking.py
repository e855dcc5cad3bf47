"""The operation controller: turns a choice into a prompt, and pauses until the answer comes.

A card that the chooser may not see is offered face down, under an id that names no card, and
picking it gives one at random. A concession takes effect at once, and the open prompts are made
afresh, so that no answer ever refers to a table that is no longer there. One that comes out the
same stays open, with its id and its deadline.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Container, Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from attrs import define, evolve, field

from actors.cards.mechanics.interfaces import Cause
from actors.cards.mechanics.names import Names, listed
from actors.cards.mechanics.trace import Trace
from actors.cards.model.elements import ALL, Card, Element, Player, Zone
from actors.cards.model.limits import Meter
from actors.cards.model.state import TableState
from actors.table.rules.moves import Answered
from actors.table.rules.table import Table
from protocol.ids import Seat
from protocol.messages.prompts import Item, Option, Pick, Prompt
from protocol.text import Label

T = TypeVar("T", covariant=True)
V = TypeVar("V")

Picked: TypeAlias = Mapping[str, list[Element]]
"""The elements that a player picked, by the name of their slot."""

_CONFIRM = Label("Confirm", "确定")

_plain_option = lru_cache(1024)(Option)
"""Most options have no inputs, and come up again and again. One that is reused is encoded once."""


class Slot(NamedTuple):
    """One thing to pick. `max` may be more than there are."""

    name: str
    candidates: Sequence[Element]
    min: int = 1
    max: int = 1
    ordered: bool = False
    label: Label | None = None

    @property
    def is_asked(self) -> bool:
        return bool(self.candidates) and self.max > 0

    @property
    def forced(self) -> bool:
        """Whether there is only one way to fill it."""
        size = len(self.candidates)
        return not min(size, self.max) or (size == self.min and (size == 1 or not self.ordered))

    def of(self, candidates: Sequence[Element]) -> Slot:
        """The same choice among fewer, asking for no more than there are."""
        return self._replace(candidates=candidates, min=min(self.min, len(candidates)))


class Form(NamedTuple):
    """The slots of one option. `fixed` is a choice that the option itself makes, if any."""

    fixed: Mapping[str, list[Element]] = MappingProxyType({})
    slots: tuple[Slot, ...] = ()


class Offer(NamedTuple, Generic[T]):
    """An option of a prompt, and the `value` that it stands for."""

    id: str
    label: Label
    value: T
    slots: tuple[Slot, ...] = ()
    cards: Sequence[Card] = ()
    skill: str | None = None
    as_: str | None = None


class Taken(NamedTuple, Generic[T]):
    value: T
    picked: dict[str, list[Element]]


class Question(NamedTuple):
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


@define(eq=False)
class Asker:
    """Owns the question that is open, and turns offers into prompts and answers into elements."""

    _table: Table[Any]
    _state: TableState
    _names: Names
    _meter: Meter
    _trace: Trace
    _seconds: Mapping[str, float]
    _concede: Callable[[Player], Awaitable[None]]
    waiting: tuple[Question, tuple[Player, ...]] | None = field(init=False, default=None)
    """What is being asked, and of whom, unless that is secret."""
    pauses: int = field(init=False, default=0)
    """How often the rules have stopped for a player. Views change only when this does."""
    _keeps_prompts: bool = field(init=False, default=False)
    _interrupted: list[Seat] = field(init=False, factory=list)
    """The seats whose prompts a concession left open."""

    def allow_concessions(self, *, keep_prompts: bool = True) -> None:
        """Without `keep_prompts`, everyone is asked again, as tables of release 0.1 recorded."""
        self._keeps_prompts = keep_prompts

        def interrupt(seat: Seat) -> None:
            if self._state.players[seat].alive:
                raise _Concession(seat)

        self._table.on_concede(interrupt)

    def pause(self) -> None:
        """Note that the rules are about to stop, so that the views are about to be drawn."""
        self._meter.decided()
        self.pauses += 1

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
        """Ask several players at once. A player who is out takes the default."""
        answers: dict[Seat, Answered] = {}
        asked: dict[Player, Prompt] = {}
        while True:
            menus, prompts = {}, {}
            for player in players:
                menus[player] = self._menu(offers(player))
            for player, menu in menus.items():
                prompts[player] = self._prompt(player, question, menu)
            present = {player: prompts[player] for player in players if not player.gone}
            if answers:
                same = [p.seat for p, prompt in present.items() if prompt == asked[p]]
                answers = {s: answers[s] for s in same if s in answers and self._keeps_prompts}
            if await self._ask(question, present, answers):
                break
            asked = present
        taken = {}
        for player, menu in menus.items():
            answer = answers.get(player.seat) or prompts[player].default_answer()
            offer = menu[answer.option]
            picked = {
                slot.name: self._picked(
                    player, slot, answer.picks(slot.name) if slot.is_asked else ()
                )
                for slot in offer.slots
            }
            taken[player] = Taken(offer.value, picked)
            if self._trace.on and player.alive:
                chosen = [each for found in picked.values() for each in found]
                self._trace.add("ask", "answered", player, chosen, 1 << player.seat)
        return taken

    def offer_for(
        self, form: Form, name: str, label: Label, value: V, cause: Cause | None = None
    ) -> Offer[V]:
        name, label = self.titled(form, name, label)
        cards = [cause.source] if cause and isinstance(cause.source, Card) else []
        skill = cause.ability.id if cause and cause.ability else None
        return Offer(name, label, value, form.slots, cards, skill)

    def titled(self, form: Form, name: str, label: Label) -> tuple[str, Label]:
        """The id and label that tell an offer of this form from the effect's other forms."""
        for (fixed,) in form.fixed.values():
            item = self._names.item(fixed)
            name = f"{name}:{item.id}"
            label = listed([label, item.label], ": ", "：")
        return name, label

    def _menu(self, offers: Sequence[Offer[V]]) -> dict[str, Offer[V]]:
        menu = {offer.id: offer for offer in offers}
        # In version 1 of each game, an offer replaced an earlier one with its id.
        if len(menu) == len(offers) or self._table.version < 2:
            return menu
        menu = {}
        for offer in offers:
            name = offer.id
            while name in menu:
                name += "+"
            menu[name] = offer._replace(id=name)
        return menu

    async def _ask(
        self, question: Question, prompts: Mapping[Player, Prompt], answers: dict[Seat, Answered]
    ) -> bool:
        """Fill in the answers. False means that somebody conceded before the last of them."""
        table, by_seat = self._table, {player.seat: prompt for player, prompt in prompts.items()}
        if self._interrupted:
            self._withdraw_all_but(by_seat)
        if not prompts:
            return True
        self.waiting = None if question.secret else (question, tuple(prompts))
        is_public = len(prompts) == 1 and not question.secret
        for player in prompts if self._trace.on else ():
            self._trace.add("ask", "asked", player, viewers=ALL if is_public else 1 << player.seat)
        self.pause()
        try:
            await table.ask_all(by_seat, so_far=answers)
            return True
        except _Concession as concession:
            conceder = self._state.players[concession.seat]
        finally:
            self.waiting = None
            self._meter.decided()
            self._trace.decided()
        self._interrupted = list(by_seat)
        if not self._keeps_prompts:
            self._withdraw_all_but(())
        await self._concede(conceder)
        return False

    def _withdraw_all_but(self, asked_again: Container[Seat]) -> None:
        dropped = [seat for seat in self._interrupted if seat not in asked_again]
        for seat in dropped:
            self._table.withdraw(seat)
        if dropped == self._interrupted:
            self._table.stop_timer()
        self._interrupted = []

    def _prompt(
        self, player: Player, question: Question, menu: Mapping[str, Offer[object]]
    ) -> Prompt:
        options = [self._option(player, offer) for offer in menu.values()]
        return Prompt(
            question.kind,
            question.label,
            options,
            question.default if question.default and question.default in menu else options[-1].id,
            self._seconds.get(question.kind, self._seconds["default"]),
            question.secret,
            question.window or None,
            question.about,
        )

    def _option(self, player: Player, offer: Offer[object]) -> Option:
        cards = tuple(map(self._names.card_id, offer.cards)) or None
        if not offer.slots:
            return _plain_option(offer.id, offer.label, (), cards, offer.skill, offer.as_)
        inputs = [self._input(player, slot) for slot in offer.slots if slot.is_asked]
        return Option(offer.id, offer.label, inputs, cards, offer.skill, offer.as_)

    def _input(self, player: Player, slot: Slot) -> Pick:
        items = []
        self._meter.spend(len(slot.candidates))
        for item_id, element in self._items(player, slot).items():
            if isinstance(element, list):
                items.append(self._face_down(item_id, element[0].zone))
            else:
                item = self._names.item(element)
                items.append(item if item.id == item_id else evolve(item, id=item_id))
        most = min(slot.max, len(items))
        return Pick(slot.name, tuple(items), slot.min, most, slot.ordered or None, slot.label)

    def _items(self, player: Player, slot: Slot) -> dict[str, Element | list[Card]]:
        """By id, each element that the player sees, or all the cards that a face-down id may be."""
        items: dict[str, Element | list[Card]] = {}
        unseen: dict[Zone, list[Card]] = {}
        for each in slot.candidates:
            if isinstance(each, Card) and not each.zone.seen_by >> player.seat & 1:
                pile = unseen.setdefault(each.zone, [])
                pile.append(each)
                if len(pile) <= slot.max:
                    items[f"{each.zone.id}#{len(pile)}"] = pile
            else:
                name = self._names.item_id(each)
                items[f"{name}#{len(items)}" if name in items else name] = each
        return items

    def _picked(self, player: Player, slot: Slot, ids: Sequence[str]) -> list[Element]:
        items, picked = self._items(player, slot), list[Element]()
        for item_id in ids:
            found = items[item_id]
            if isinstance(found, list):
                found = found.pop(self._table.random.below(len(found)))
            picked.append(found)
        if not slot.ordered and all(isinstance(each, Player) for each in picked):
            # Players are affected in turn order, whatever order they were named in.
            picked.sort(key=slot.candidates.index)
        return picked

    def _face_down(self, item_id: str, zone: Zone) -> Item:
        where = self._names.of(zone)
        label = Label(f"A face-down card ({where.en})", f"一张暗牌（{where.read('zh')}）")
        return Item(item_id, label, seat=zone.owner.seat if zone.owner else None)
