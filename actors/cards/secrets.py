"""Changes what a viewer may not know, so that `teahouse check` can test that no frame shows it."""

from collections.abc import Callable, Iterable

from actors.cards.language.parts.effects import Catalog
from actors.cards.model.elements import Card, Face, Zone
from actors.runtime.randomness import Dice
from actors.table.model.audience import Audience
from protocol.ids import Seat


def swap_unseen(
    catalog: Catalog, zone_sets: Iterable[Iterable[Zone]], viewer: Seat | None, dice: Dice
) -> Callable[[], bool] | None:
    """Within each set of zones, exchange a few cards that the viewer cannot see.

    The returned function says whether all are still unseen. It stays true for longer if few change.
    """
    changed: list[Face] = []
    for zones in zone_sets:
        hidden = [
            [card for card in zone.cards if _is_inert(catalog, card)]
            for zone in zones
            if not Audience(zone.seen_by).includes(viewer)
        ]
        # Cards at the bottom of a pile are drawn last, so they stay unseen for longest.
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


def _is_inert(catalog: Catalog, card: Card) -> bool:
    """Whether it has no effect from a hidden zone, which would give the exchange away."""
    abilities = catalog.abilities_of(card.kind)
    return not card.face.token and not any(e.in_ for each in abilities for e in each.effects)
