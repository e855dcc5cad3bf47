"""Changes what a viewer may not know, so that `teahouse check` can see whether he notices."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from actors.cards.model.elements import Card, Face, Zone
from actors.runtime.randomness import Dice
from actors.table.model.audience import Audience
from protocol.ids import Seat

if TYPE_CHECKING:
    from actors.cards.engine import Engine


def swap_unseen(
    engine: "Engine", pools: Iterable[Iterable[Zone]], viewer: Seat | None, dice: Dice
) -> Callable[[], bool] | None:
    """In each pool of zones, exchange a few cards that the viewer cannot see.

    Only a few, since the test that this returns fails as soon as he is shown any one of them.
    """
    changed: list[Face] = []
    for zones in pools:
        hidden = [
            [card for card in zone.cards if _is_inert(engine, card)]
            for zone in zones
            if not Audience(zone.seen_by).includes(viewer)
        ]
        # The last of a pile is the last to be drawn.
        cards = [dice.choice(pile[-4:]) for pile in hidden if pile]
        if len(cards) == 1:
            cards = max(hidden, key=len)[-2:]
        faces = [card.face for card in cards]
        for card, face in zip(cards, faces[1:] + faces[:1], strict=True) if len(cards) > 1 else ():
            card.face, card.kind, face.seen = face, face.kind, 0
            card.covered_by.clear()
            changed.append(face)
    if not changed:
        return None
    return lambda: not any(Audience(face.seen).includes(viewer) for face in changed)


def _is_inert(engine: "Engine", card: Card) -> bool:
    """A card that acts from a hidden zone shows itself by acting."""
    abilities = engine.catalog.abilities_of(card.kind)
    return not card.face.token and not any(e.in_ for each in abilities for e in each.effects)
