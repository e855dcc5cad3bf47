"""Whom a card may be used on. All is judged as if the cards being spent were already gone."""

from __future__ import annotations

from collections.abc import Sequence

from actors.cards.language.parts.targeting import target_forms
from actors.cards.language.scope import Scope, only
from actors.cards.mechanics.asking import Form, Slot
from actors.cards.model.elements import Element, Playable, Player
from actors.games.sanguosha.engine import SanguoshaEngine
from actors.games.sanguosha.package import kind_of


def scope_of(game: SanguoshaEngine, card: Playable) -> Scope:
    return Scope(game, card, card.user, ability=card.kind)


def forms(game: SanguoshaEngine, card: Playable) -> list[Form]:
    """The ways to name its targets. There are none if it cannot be used."""
    kind = kind_of(card)
    if kind.aim is None:
        return []
    if not kind.aim.chooses:
        return [Form()] if legal_targets(game, card) else []

    def narrow(slot: Slot) -> Slot:
        if slot.name != "target":
            return slot
        most = slot.max + extra_targets(game, card)
        legal = _legal(game, card, slot.candidates)
        return Slot(slot.name, legal, slot.min, most, label=slot.label)

    with game.state.without(card.cards):
        return target_forms(scope_of(game, card), kind.targets, narrow)


def legal_targets(game: SanguoshaEngine, card: Playable) -> list[Player]:
    with game.state.without(card.cards):
        return _legal(game, card, _candidates(game, card))


def can_target(game: SanguoshaEngine, card: Playable, target: Player, any_range: bool) -> bool:
    with game.state.without(card.cards):
        return target in _candidates(game, card) and bool(_legal(game, card, [target], any_range))


def extra_targets(game: SanguoshaEngine, card: Playable, is_follow_up: bool = False) -> int:
    if "extra_targets" not in game.effects.modifiers:
        return 0
    with game.state.without(card.cards):
        facts = {"card": card, "follow_up": is_follow_up}
        return game.effects.modified("extra_targets", card.user, 0, facts)


def within_limit(game: SanguoshaEngine, card: Playable, used: int) -> bool:
    """Whether the user may use one more of this kind in their Play phase."""
    limit = kind_of(card).per_phase
    if limit is None:
        return True
    if "use_limit" not in game.effects.modifiers:
        return used < limit
    with game.state.without(card.cards):
        return used < game.effects.modified("use_limit", card.user, limit, {"card": card})


def _candidates(game: SanguoshaEngine, card: Playable) -> list[Element]:
    aim = kind_of(card).aim
    return aim.select(scope_of(game, card)) if aim else []


def _legal(
    game: SanguoshaEngine, card: Playable, candidates: Sequence[Element], any_range: bool = False
) -> list[Player]:
    kind, user, facts = kind_of(card), card.user, {"card": card, "by": card.user}
    found = only(Player, candidates)
    if kind.reach is not None and not any_range:
        base = game.query("range", user) if kind.reach == "attack" else kind.reach
        reach = game.effects.modified("reach", user, base, facts)
        far = game.queries.distances(user, found)
        found = [each for each in found if far.get(each, 0) <= reach]
    if kind.subtype == "delayed":
        found = [each for each in found if game.state.admits(each.zones["judgement"], kind)]
    if "targetable" not in game.effects.modifiers:
        return found
    return [each for each in found if game.effects.modified("targetable", each, 1, facts)]
