"""The ways in which a player can come up with a card. Real and converted ones look alike."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from attrs import frozen

from actors.cards.language.parts.effects import Conversion, Kind
from actors.cards.language.scope import only
from actors.cards.model.elements import Card, Element, Event, Playable, Player
from actors.cards.resolution.asking import Slot

if TYPE_CHECKING:
    from actors.cards.engine import Engine

MATERIAL = "cards"


@frozen
class Way:
    """`id` suits an option. Where several cards make one, `slots` asks which."""

    id: str
    card: Playable
    slots: tuple[Slot, ...] = ()

    def complete(self, picked: dict[str, list[Element]]) -> Playable:
        if self.slots:
            self.card.cards = only(Card, picked.pop(MATERIAL))
        return self.card


def ways(
    engine: "Engine",
    player: Player,
    hand: Sequence[Card],
    wanted: Callable[[Kind], bool],
    event: Event | None = None,
) -> Iterator[Way]:
    for card in hand:
        if wanted(card.kind):
            yield Way(engine.card_id(card), Playable("played", card.kind, [card], player))
    for live in engine.roster.conversions(player):
        effect = live.effect
        assert isinstance(effect, Conversion)
        kind = engine.catalog.kinds.get(effect.as_)
        scope = live.scope(engine, event, player)
        if kind is None or not wanted(kind) or not effect.allows(scope):
            continue
        name = f"{engine.asker.ability_id(live)}:{kind.id}"
        found = only(Card, scope.opened(effect.convert.select(scope)))
        cards = [c for c in found if c.controller is player and c.viewers >> player.seat & 1]
        if effect.count == 1:
            for card in cards:
                # A card that already is one gains nothing by it.
                if card.kind is not kind or card not in hand:
                    converted = Playable("played", kind, [card], player, live.ability)
                    yield Way(f"{name}:{engine.card_id(card)}", converted)
        elif len(cards) >= effect.count:
            slot = Slot(MATERIAL, cards, effect.count, effect.count)
            yield Way(name, Playable("played", kind, [], player, live.ability), (slot,))
