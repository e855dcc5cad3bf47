"""What each viewer is shown. A window takes many answers and changes nothing, so views are kept."""

from functools import lru_cache

from orjson import Fragment

from actors.cards.elements import Player, Zone
from actors.games.sanguosha.library import SOLDIER, Box
from actors.games.sanguosha.sanguosha import Sanguosha
from protocol.codec import dumps
from protocol.games.sanguosha import (
    Catalog,
    Delayed,
    GeneralInfo,
    HandView,
    KindInfo,
    Reach,
    SanguoshaView,
    SeatView,
    SkillInfo,
    Waiting,
    Words,
)
from protocol.ids import Seat
from protocol.text import Label


class Views:
    def __init__(self, game: Sanguosha) -> None:
        self._game = game
        self._public: tuple[int, Fragment] | None = None
        self._private: dict[Seat, tuple[int, object, Fragment]] = {}

    def public(self) -> Fragment:
        pauses = self._game.pauses
        if self._public is None or self._public[0] != pauses:
            self._public = pauses, Fragment(dumps(self._table(), sort=True))
        return self._public[1]

    def private(self, seat: Seat) -> Fragment:
        game, kept = self._game, self._private.get(seat)
        if kept and kept[0] == game.pauses:
            return kept[2]
        player = game.players[seat]
        hand, viewing = player.zones["hand"], player.zones["viewing"]
        shown = game.roles[player], self._ids(hand), self._ids(viewing)
        drawn = (
            kept[2] if kept and kept[1] == shown else Fragment(dumps(HandView(*shown), sort=True))
        )
        self._private[seat] = game.pauses, shown, drawn
        return drawn

    def _table(self) -> SanguoshaView:
        game = self._game
        return SanguoshaView(
            lord=game.lord.seat,
            round=game.round,
            seats={str(player.seat): self._seat(player) for player in game.players},
            draw_pile=len(game.draw_pile.cards),
            discards={name: place for place, name in enumerate(self._ids(game.discards))},
            resolving=self._ids(game.resolving),
            shown=self._ids(game.shown),
            active=game.active.seat if game.round else None,
            phase=game.flow.phase,
            reach=self._reach(game.active) if game.round and game.active.alive else None,
            waiting=self._waiting(),
        )

    def _seat(self, player: Player) -> SeatView:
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
        game = self._game
        others = game.players_from(player)[1:]
        distances = {str(other.seat): game.distance(player, other) for other in others}
        return Reach(game.query("range", player), distances)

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
def catalog(box: Box) -> Catalog:
    return Catalog(
        box.packages,
        box.deck,
        {
            k.id: KindInfo(_words(k.name), _words(k.text), k.type, k.subtype, k.range, k.intent)
            for k in box.kinds.values()
        },
        {
            g.id: GeneralInfo(_words(g.name), g.hp, g.skills, g.kingdom, g.gender)
            for g in (*box.generals, SOLDIER)
        },
        {
            s.id: SkillInfo(
                _words(s.name), _words(s.text), s.lord or None, s.locked or None, s.intent
            )
            for s in box.skills.values()
        },
    )


def _words(label: Label) -> Words:
    return Words(label.en, label.read("zh"))
