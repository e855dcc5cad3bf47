"""What each viewer is shown."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import count
from operator import attrgetter

from actors.cards.language.parts.effects import Ability, Action, Effect
from actors.cards.model.elements import ALL, Player, Zone
from actors.cards.resolution.effect_index import SWITCHED_OFF
from actors.cards.view_cache import ViewCache, as_json
from actors.games.sanguosha.engine import SanguoshaEngine
from actors.games.sanguosha.package import Mark, Rule, Skill
from actors.games.sanguosha.pool import SOLDIER, CardPool
from actors.games.sanguosha.state import SanguoshaState
from actors.table.rules.step_builder import PlainView
from protocol.games.sanguosha.views import (
    Catalog,
    GeneralInfo,
    KindInfo,
    SkillInfo,
    Words,
)
from protocol.ids import Json, Seat
from protocol.text import Label

_FACE = attrgetter("face")


class Views:
    """Owns the cached pieces of one table's views."""

    def __init__(self, game: SanguoshaEngine) -> None:
        self._game, self._state = game, game.state
        self._dealt = dict(Counter(game.state.roles.values()))
        self._public = ViewCache(self._draw_table)
        self._hands = ViewCache(self._draw_hand)
        self._seats = ViewCache(self._draw_seat)
        self._discards = ViewCache(self._draw_places)
        self._piles = [pile.id for pile in game.pool.piles]
        self._has_details = game.pool.has_seat_details

    def public(self) -> PlainView:
        return self._public.get(self._state, self._game.asker.pauses)

    def private(self, seat: Seat) -> PlainView:
        player = self._state.players[seat]
        hand, viewing = player.zones["hand"].cards, player.zones["viewing"].cards
        basis = self._state.roles[player], len(hand), *map(_FACE, hand + viewing)
        if self._piles:
            return self._hands.get(player, (basis, self._own_piles(player)))
        return self._hands.get(player, basis)

    def _draw_hand(self, player: Player) -> PlainView:
        """A `HandView`."""
        hand, viewing = self._ids(player.zones["hand"]), self._ids(player.zones["viewing"])
        view = PlainView(role=self._state.roles[player], hand=hand, viewing=viewing)
        if self._piles and (piles := self._own_piles(player)):
            view["piles"] = piles
        return view

    def _own_piles(self, player: Player) -> dict[str, list[str]]:
        zones = (player.zones[name] for name in self._piles if name in player.zones)
        return {z.name: self._ids(z) for z in zones if z.cards and z.seen_by == 1 << player.seat}

    def _open_piles(self, zones: Mapping[str, Zone]) -> Json | None:
        """A `PileView` for each of the packages' zones here that holds any card."""
        held = [zones[name] for name in self._piles if name in zones and zones[name].cards]
        return {
            z.name: {"size": len(z.cards), "cards": self._ids(z) if z.seen_by == ALL else None}
            for z in held
        } or None

    def _draw_table(self, state: SanguoshaState) -> PlainView:
        """A `SanguoshaView`."""
        return PlainView(
            lord=state.lord.seat,
            roles=self._dealt,
            round=state.round,
            seats={str(player.seat): self._seat(player) for player in state.players},
            draw_pile=len(state.draw_pile.cards),
            discards=self._discards.get(state.discards, tuple(state.discards.cards)),
            resolving=self._ids(state.resolving),
            shown=self._ids(state.shown),
            active=state.active.seat if state.round else None,
            phase=state.phase,
            reach=self._reach(state.active) if state.round and state.active.alive else None,
            waiting=self._waiting(),
            piles=self._open_piles(state.zones) if self._piles else None,
        )

    def _draw_places(self, pile: Zone) -> dict[str, int]:
        return dict(zip(self._game.names.card_ids(pile.cards), count()))

    def _seat(self, player: Player) -> Json:
        zones = player.zones
        basis = (
            (len(zones["hand"].cards), player.gone, self._state.over, *player.numbers.values()),
            (*zones["equipment"].cards, *zones["judgement"].cards, *player.counters),
            self._details(player) if self._has_details or player.counters else None,
        )
        return self._seats.get(player, basis)

    def _draw_seat(self, player: Player) -> Json:
        """A `SeatView`."""
        state, card_id = self._state, self._game.names.card_id
        zones, numbers = player.zones, player.numbers
        equipment, judgement = zones["equipment"].cards, zones["judgement"].cards
        is_known = player is state.lord or player.gone or state.over
        marks = player.counters.values() if player.alive else ()
        return {
            "hand": len(zones["hand"].cards),
            "general": player.words.get("general"),
            "hp": numbers.get("hp"),
            "max_hp": numbers.get("max_hp"),
            "role": state.roles[player] if is_known else None,
            "equipment": {card.kind.subtypes[0]: card_id(card) for card in equipment} or None,
            "judgement": [{"card": card_id(c), "kind": c.kind.id} for c in judgement] or None,
            "marks": [mark.kind.id for mark in marks] or None,
            "dying": bool(numbers.get("dying")) or None,
            "dead": player.gone or None,
            "face_down": bool(player.alive and numbers.get("face_down")) or None,
            **(self._details(player) if self._has_details or marks else {}),
        }

    def _details(self, player: Player) -> Json:
        """The parts of a `SeatView` that only some packages give cause for."""
        if player.gone:
            # The death that ends the game leaves every card where it was.
            return {"piles": self._open_piles(player.zones)}
        effects, totals = self._game.effects, dict[str, int]()
        for mark in player.counters.values():
            totals[mark.kind.id] = totals.get(mark.kind.id, 0) + mark.amount
        held = effects.held_by(player) if self._has_details else []
        spent = {each.ability.id for each in held if each.used[1] and _is_limited(each.effect)}
        switchable = held if SWITCHED_OFF in effects.modifiers else []
        off = {each.ability.id for each in switchable if effects.is_switched_off(each)}
        return {
            "counts": {name: total for name, total in totals.items() if total > 1} or None,
            "spent": sorted(spent) or None,
            "off": sorted(off) or None,
            "piles": self._open_piles(player.zones),
        }

    def _reach(self, player: Player) -> Json:
        """A `Reach`."""
        distances = self._game.queries.distances(player, self._game.players)
        by_seat = {str(other.seat): far for other, far in distances.items()}
        return {"range": self._game.query("range", player), "distances": by_seat}

    def _waiting(self) -> Json | None:
        """A `Waiting`."""
        if self._game.asker.waiting is None:
            return None
        question, asked = self._game.asker.waiting
        # A Nullification window never names a seat, since that could show who had passed.
        alone = len(asked) == 1 and question.kind != "nullify"
        about = None if question.about is None else as_json(question.about)
        return {"kind": question.kind, "seat": asked[0].seat if alone else None, "about": about}

    def _ids(self, zone: Zone) -> list[str]:
        return list(self._game.names.card_ids(zone.cards)) if zone.cards else []


@lru_cache(maxsize=32)
def catalog(pool: CardPool) -> Catalog:
    return Catalog(
        pool.packages,
        pool.deck,
        {
            k.id: KindInfo(
                *(_words(k.name), _words(k.text), k.type, k.subtype, k.range, k.intent),
                *(k.counts_as or None, k.nature, k.recast or None),
            )
            for k in pool.kinds.values()
        },
        {
            g.id: GeneralInfo(_words(g.name), g.hp, g.skills, g.kingdom, g.gender)
            for g in (*pool.generals, SOLDIER)
        },
        {name: _skill_info(each) for name, each in pool.catalog.abilities.items()},
        {pile.id: _words(pile.name) for pile in pool.piles} or None,
        {nature.id: _words(nature.name) for nature in pool.natures.values()} or None,
    )


def _skill_info(ability: Ability) -> SkillInfo:
    assert isinstance(ability, Skill | Mark | Rule)
    name, text = _words(ability.name), _words(ability.text)
    if isinstance(ability, Rule):
        return SkillInfo(name, text, sort="rule")
    if isinstance(ability, Mark):
        return SkillInfo(name, text, intent=ability.intent, sort="mark", sign=ability.sign)
    limited = any(map(_is_limited, ability.effects)) or None
    lord, locked = ability.lord or None, ability.locked or None
    return SkillInfo(name, text, lord, locked, ability.intent, limited)


def _is_limited(effect: Effect) -> bool:
    return isinstance(effect, Action) and effect.limited


def _words(label: Label) -> Words:
    return Words(label.en, label.read("zh"))
