"""A card's change of zone: as it is asked for, as it happened, and as a timing."""

from typing import NamedTuple

from attrs import frozen

from actors.cards.model.elements import Card, Event, Player, Zone
from actors.cards.model.headers import KindHeader


@frozen
class Move:
    card: Card
    to: Zone
    reason: str
    top: bool = False
    guise: KindHeader | None = None
    """What the card is to count as, for as long as it stays there."""
    by: Player | None = None


class Moved(NamedTuple):
    """A token that has just been made has no `old`."""

    old: Card | None
    new: Card
    reason: str
    by: Player | None = None

    @property
    def origin(self) -> Zone | None:
        return self.old.zone if self.old else None

    @property
    def viewers(self) -> int:
        """Whoever could see the card at either end."""
        return self.new.zone.seen_by | (self.old.zone.seen_by if self.old else 0)


def movement(code: str, card: Card, origin: Zone | None, to: Zone, reason: str) -> Event:
    """A timing about one card's move. Its `player` is whose side the card is on."""
    player = card.controller or (origin.owner if origin else None) or to.owner or card.face.owner
    return Event(code, player=player, card=card, to=to, reason=reason, **{"from": origin})
