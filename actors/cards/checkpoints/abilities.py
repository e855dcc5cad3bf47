"""How a checkpoint names a kind of card or an ability, and finds it again in the catalog."""

from actors.cards.checkpoints.records import SavedAbility
from actors.cards.language.parts.base import walk
from actors.cards.language.parts.effects import Ability, Catalog
from actors.cards.language.parts.operations import Grant
from actors.cards.model.headers import AbilityHeader, KindHeader


class CannotSave(Exception):
    """The table holds something that a checkpoint has no record for."""


def name_kind(catalog: Catalog, kind: KindHeader) -> str:
    if catalog.kinds.get(kind.id) is not kind:
        raise CannotSave
    return kind.id


def name_ability(catalog: Catalog, ability: AbilityHeader) -> SavedAbility:
    kind, named = catalog.kinds.get(ability.id), catalog.ability(ability.id)
    if ability is kind or ability is named:
        return SavedAbility(ability.id, ability is kind or None)
    if type(ability) is not Ability:
        raise CannotSave
    is_marker = not ability.effects and ability.id not in catalog.abilities
    if is_marker and ability.name == named.name:
        return SavedAbility(ability.id)
    # A grant takes the id and name of the card or ability in which its effects are written.
    for giver in (named, kind) if kind else (named,):
        for place, grant in enumerate(_grants_in(giver)):
            if grant.effects is ability.effects and giver.name == ability.name:
                return SavedAbility(ability.id, giver is kind or None, place)
    raise CannotSave


def find_ability(catalog: Catalog, saved: SavedAbility) -> Ability:
    named = catalog.kinds[saved.id] if saved.is_kind else catalog.ability(saved.id)
    if saved.grant is None:
        return named
    return Ability(id=named.id, name=named.name, effects=_grants_in(named)[saved.grant].effects)


def _grants_in(ability: Ability) -> list[Grant]:
    return [part for part in walk(ability) if isinstance(part, Grant)]
