"""What each viewer is shown. Most answers change little, so the parts of a view are kept."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from orjson import Fragment

from actors.cards.model.elements import Player, Zone
from actors.games.sanguosha.pool import SOLDIER, CardPool
from actors.games.sanguosha.sanguosha import Sanguosha
from protocol.codec.json import dumps
from protocol.games.sanguosha.views import (
    Catalog,
    Delayed,
    GeneralInfo,
    HandView,
    KindInfo,
    Reach,
    SeatView,
    SkillInfo,
    Waiting,
    Words,
)
from protocol.ids import Json, Seat
from protocol.text import Label


class Views:
    def __init__(self, game: Sanguosha) -> None:
        self._game = game
        self._dealt = dict(Counter(game.roles.values()))
        self._parts: dict[object, tuple[object, Fragment]] = {}

    def public(self) -> Fragment:
        def draw() -> Json:
            return {key: part for key, part in self._table().items() if part is not None}

        return self._kept("public", self._game.pauses, draw)

    def private(self, seat: Seat) -> Fragment:
        player = self._game.players[seat]
        role, hand, viewing = (
            self._game.roles[player],
            player.zones["hand"],
            player.zones["viewing"],
        )
        basis = role, len(hand.cards), [card.face for card in hand.cards + viewing.cards]
        return self._kept(seat, basis, lambda: HandView(role, self._ids(hand), self._ids(viewing)))

    def _table(self) -> Json:
        """A `SanguoshaView`, put together from parts that are mostly written already."""
        game, discards = self._game, self._game.discards.cards
        return {
            "lord": game.lord.seat,
            "roles": self._dealt,
            "round": game.round,
            "seats": {str(player.seat): self._seat(player) for player in game.players},
            "draw_pile": len(game.draw_pile.cards),
            "discards": self._kept("discards", tuple(discards), self._discards),
            "resolving": self._ids(game.resolving),
            "shown": self._ids(game.shown),
            "active": game.active.seat if game.round else None,
            "phase": game.flow.phase,
            "reach": self._reach(game.active) if game.round and game.active.alive else None,
            "waiting": self._waiting(),
        }

    def _kept(self, part: object, basis: object, draw: Callable[[], object]) -> Fragment:
        """Draw a part only if its `basis`, which is all that it depends on, has changed."""
        kept = self._parts.get(part)
        if kept is None or kept[0] != basis:
            kept = self._parts[part] = basis, Fragment(dumps(draw(), sort=True))
        return kept[1]

    def _discards(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self._ids(self._game.discards))}

    def _seat(self, player: Player) -> Fragment:
        zones = player.zones
        basis = (
            (len(zones["hand"].cards), player.gone, self._game.over, *player.numbers.values()),
            (*zones["equipment"].cards, *zones["judgement"].cards, *player.counters),
        )
        return self._kept(player, basis, lambda: self._draw_seat(player))

    def _draw_seat(self, player: Player) -> SeatView:
        game, zones, numbers = self._game, player.zones, player.numbers
        equipment, judgement = zones["equipment"].cards, zones["judgement"].cards
        is_known = player is game.lord or player.gone or game.over
        marks = player.counters.values() if player.alive else ()
        return SeatView(
            hand=len(zones["hand"].cards),
            general=player.words.get("general"),
            hp=numbers.get("hp"),
            max_hp=numbers.get("max_hp"),
            role=game.roles[player] if is_known else None,
            equipment={card.kind.subtypes[0]: game.card_id(card) for card in equipment} or None,
            judgement=tuple([Delayed(game.card_id(c), c.kind.id) for c in judgement]) or None,
            marks=tuple([mark.kind.id for mark in marks]) or None,
            dying=bool(numbers.get("dying")) or None,
            dead=player.gone or None,
        )

    def _reach(self, player: Player) -> Reach:
        distances = self._game.distances(player, self._game.players)
        by_seat = {str(other.seat): far for other, far in distances.items()}
        return Reach(self._game.query("range", player), by_seat)

    def _waiting(self) -> Waiting | None:
        if self._game.asker.waiting is None:
            return None
        question, asked = self._game.asker.waiting
        # Even one alone in a window goes unnamed, since that would show who had passed.
        alone = len(asked) == 1 and question.kind != "nullify"
        return Waiting(question.kind, asked[0].seat if alone else None, question.about)

    def _ids(self, zone: Zone) -> tuple[str, ...]:
        return tuple(map(self._game.card_id, zone.cards))


@lru_cache(maxsize=32)
def catalog(pool: CardPool) -> Catalog:
    return Catalog(
        pool.packages,
        pool.deck,
        {
            k.id: KindInfo(_words(k.name), _words(k.text), k.type, k.subtype, k.range, k.intent)
            for k in pool.kinds.values()
        },
        {
            g.id: GeneralInfo(_words(g.name), g.hp, g.skills, g.kingdom, g.gender)
            for g in (*pool.generals, SOLDIER)
        },
        {
            s.id: SkillInfo(
                _words(s.name), _words(s.text), s.lord or None, s.locked or None, s.intent
            )
            for s in pool.skills.values()
        },
    )


def _words(label: Label) -> Words:
    return Words(label.en, label.read("zh"))
