"""Whom a card may be used on. All is judged as if the cards being spent were already gone."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from actors.cards.language.scope import Scope, only
from actors.cards.model.elements import Element, Playable, Player
from actors.cards.resolution.asking import Form, Slot
from actors.games.sanguosha.package import kind_of

if TYPE_CHECKING:
    from actors.games.sanguosha.sanguosha import Sanguosha


def scope_of(game: "Sanguosha", card: Playable) -> Scope:
    return Scope(game, card, card.user, ability=card.kind)


def forms(game: "Sanguosha", card: Playable) -> list[Form]:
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
        return Slot(
            slot.name, _legal(game, card, slot.candidates), slot.min, most, label=slot.label
        )

    with game.without(card.cards):
        return game.search.forms(scope_of(game, card), kind.targets, narrow)


def legal_targets(game: "Sanguosha", card: Playable) -> list[Player]:
    with game.without(card.cards):
        return _legal(game, card, _candidates(game, card))


def can_target(game: "Sanguosha", card: Playable, target: Player, any_range: bool) -> bool:
    with game.without(card.cards):
        return target in _candidates(game, card) and bool(_legal(game, card, [target], any_range))


def extra_targets(game: "Sanguosha", card: Playable) -> int:
    with game.without(card.cards):
        return game.roster.modified("extra_targets", card.user, 0, {"card": card})


def within_limit(game: "Sanguosha", card: Playable, used: int) -> bool:
    """Whether he may use one more of this kind in his Play phase."""
    limit = kind_of(card).per_phase
    if limit is None:
        return True
    with game.without(card.cards):
        return used < game.roster.modified("use_limit", card.user, limit, {"card": card})


def _candidates(game: "Sanguosha", card: Playable) -> list[Element]:
    aim = kind_of(card).aim
    return aim.select(scope_of(game, card)) if aim else []


def _legal(
    game: "Sanguosha", card: Playable, candidates: Sequence[Element], any_range: bool = False
) -> list[Player]:
    kind, user, facts = kind_of(card), card.user, {"card": card, "by": card.user}
    found = only(Player, candidates)
    if kind.reach is not None and not any_range:
        base = game.query("range", user) if kind.reach == "attack" else kind.reach
        reach = game.roster.modified("reach", user, base, facts)
        far = game.distances(user, found)
        found = [each for each in found if far.get(each, 0) <= reach]
    if kind.subtype == "delayed":
        found = [each for each in found if game.admits(each.zones["judgement"], kind)]
    return [each for each in found if game.roster.modified("targetable", each, 1, facts)]
