"""The ways in which a player can come up with a card. Real and converted ones look alike."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from attrs import define

from actors.cards.language.parts.effects import Catalog, Conversion
from actors.cards.language.scope import Scope, only
from actors.cards.mechanics.asking import Asker, Form, Offer, Slot
from actors.cards.mechanics.narrator import Narrator
from actors.cards.model.elements import Card, Element, Event, Playable, Player
from actors.cards.model.headers import KindHeader
from actors.cards.resolution.effect_index import EffectIndex
from protocol.text import Label

MATERIAL = "cards"
"""The slot for the cards that are to be converted."""


class Way(NamedTuple):
    """One way to come up with a card. Where several cards make one, `slots` asks which."""

    option_id: str
    card: Playable
    slots: tuple[Slot, ...] = ()
    face_down: bool = False
    """Whether the card is only claimed to be of its kind."""

    def complete(self, picked: dict[str, list[Element]]) -> Playable:
        if self.slots:
            self.card.cards = only(Card, picked.pop(MATERIAL))
        return self.card


@define(eq=False)
class Conversions:
    """Lists the cards that a player holds or can convert to, and offers them in prompts."""

    _effects: EffectIndex
    _catalog: Catalog
    _asker: Asker
    _narrator: Narrator

    def ways(
        self, player: Player, wanted: Callable[[KindHeader], bool], event: Event | None = None
    ) -> Iterator[Way]:
        hand, card_id = player.zones["hand"].cards, self._narrator.names.card_id
        for card in hand:
            if wanted(card.kind):
                yield Way(card_id(card), Playable("played", card.kind, [card], player))
        for active in self._effects.conversions(player):
            effect = active.effect
            if not isinstance(effect, Conversion):
                continue
            kind = self._catalog.kinds.get(effect.as_)
            if kind is None or not wanted(kind):
                continue
            scope = self._effects.scope(active, event, player)
            if not effect.allows(scope):
                continue
            name = f"{active.option_id(self._narrator.names)}:{kind.id}"
            found = only(Card, scope.opened(effect.convert.select(scope)))
            cards = [c for c in found if c.controller is player and c.viewers >> player.seat & 1]
            if effect.count == 1:
                for card in cards:
                    # A card of that kind in the hand has already been listed as itself.
                    if card.kind is not kind or card not in hand:
                        converted = Playable("played", kind, [card], player, active.ability)
                        yield Way(f"{name}:{card_id(card)}", converted)
                continue
            for suffix, alike in _grouped(scope, cards, effect.same).items():
                if len(alike) >= effect.count:
                    converted = Playable("played", kind, [], player, active.ability)
                    slot = Slot(MATERIAL, alike, effect.count, effect.count)
                    yield Way(name + suffix, converted, (slot,))

    def offer(self, way: Way, form: Form = Form()) -> Offer[Way]:
        """The option to come up with a card in one way, with one form of its targets."""
        card, names = way.card, self._narrator.names
        label = names.of(card.cards[0] if card.cards else card)
        if card.via:
            spent = names.of_all(card.cards) if card.cards else Label("…")
            label = self._narrator.line(
                "{0}: {1} as {2}", "{0}：{1}当{2}", card.via.name, spent, card.kind.name
            )
        name, label = self._asker.titled(form, way.option_id, label)
        skill, slots = card.via.id if card.via else None, (*way.slots, *form.slots)
        return Offer(name, label, way, slots, card.cards, skill, card.kind.id)


def _grouped(scope: Scope, cards: list[Card], attribute: str | None) -> dict[str, list[Card]]:
    """The cards that may be spent together, by what each group adds to its option's id."""
    if attribute is None:
        return {"": cards}
    groups: dict[str, list[Card]] = {}
    for card in cards:
        for value in sorted(map(str, scope.fact(card, attribute))):
            groups.setdefault(f":{value}", []).append(card)
    return groups
