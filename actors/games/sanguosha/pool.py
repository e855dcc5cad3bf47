"""The cards, skills and generals of one table, put together from its packages."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache, reduce

from attrs import evolve, fields_dict, frozen

from actors.cards.language.parts.base import Part, walk
from actors.cards.language.parts.effects import Action, Catalog, Conversion, Modifier
from actors.cards.resolution.effect_index import SWITCHED_OFF
from actors.games.sanguosha.package import (
    DECLARED,
    CardKind,
    Declaration,
    General,
    Mark,
    Nature,
    Package,
    Pile,
    Rule,
    Skill,
    read_face,
)
from protocol.games.sanguosha.views import Printed
from protocol.text import Label

SOLDIER = General(id="soldier", name=Label("Soldier", "士兵"), hp=4)
"""Plays when there are not enough generals to go round."""

_INHERITED = (
    *("intent", "range", "effects", "targets", "reach", "per_phase", "nullifies", "rescues"),
    *("prepare", "affects", "resolve", "finish"),
)


@frozen(eq=False)
class CardPool:
    """Owns all that one table plays with. Tables share it, so nothing in it changes."""

    packages: tuple[str, ...]
    kinds: Mapping[str, CardKind]
    skills: Mapping[str, Skill]
    generals: tuple[General, ...]
    deck: Mapping[str, Printed]
    rules: Mapping[str, Rule]
    marks: Mapping[str, Mark]
    natures: Mapping[str, Nature]
    _piles: Mapping[str, Pile]

    @cached_property
    def catalog(self) -> Catalog:
        return Catalog(self.kinds, {**self.rules, **self.marks, **self.skills})

    @cached_property
    def piles(self) -> tuple[Pile, ...]:
        return (*self._piles.values(), *[DECLARED] * self.has_declarations)

    @cached_property
    def families(self) -> Mapping[str, str]:
        """For each kind, the one whose `per_phase` it uses up."""
        return {name: _lineage(kind, self.kinds)[-1].id for name, kind in self.kinds.items()}

    @cached_property
    def dealt_kinds(self) -> tuple[CardKind, ...]:
        return tuple({self.kinds[card.kind]: None for card in self.deck.values()})

    @cached_property
    def has_declarations(self) -> bool:
        return any(isinstance(part, Declaration) for part in self._parts)

    @cached_property
    def has_seat_details(self) -> bool:
        """Whether a seat may have a pile, a spent skill, or a skill that is switched off."""
        return bool(self.piles) or any(
            (isinstance(part, Action) and part.limited)
            or (isinstance(part, Modifier) and part.modify == SWITCHED_OFF)
            for part in self._parts
        )

    @cached_property
    def has_nullification(self) -> bool:
        """Whether any card or conversion here can nullify a trick."""
        conversions = (part.as_ for part in self._parts if isinstance(part, Conversion))
        kinds = {*conversions, *(card.kind for card in self.deck.values())}
        return any(self.kinds[kind].nullifies for kind in kinds)

    @cached_property
    def _parts(self) -> list[Part]:
        abilities = (*self.kinds.values(), *self.catalog.abilities.values())
        return [part for ability in abilities for part in _parts_of(ability)]


@lru_cache(maxsize=1024)
def _parts_of(ability: object) -> tuple[Part, ...]:
    return tuple(walk(ability))


def pool_of(chosen: Iterable[str], known: Mapping[str, Package]) -> CardPool:
    """The core is always in the pool. The order in which packages are named makes no difference."""
    wanted = {"core", *chosen}
    packages = [package for name, package in known.items() if name in wanted]
    defining = with_needs(wanted, known)
    deck: dict[str, Printed] = {}
    copies = Counter[str]()
    for kind, faces in (entry for package in packages for entry in package.deck.items()):
        for suit, rank in map(read_face, faces):
            name = f"{kind}-{suit[0]}{rank}"
            copies[name] += 1
            card_id = name if copies[name] == 1 else f"{name}-{copies[name]}"
            deck[card_id] = Printed(kind, suit, rank)
    kinds = {kind.id: kind for package in defining for kind in package.cards}
    return CardPool(
        tuple(package.id for package in packages),
        {name: reduce(_modelled_on, _lineage(kind, kinds)) for name, kind in kinds.items()},
        {skill.id: skill for package in defining for skill in package.skills},
        tuple(general for package in packages for general in package.generals),
        deck,
        {rule.id: rule for package in defining for rule in package.rules},
        {mark.id: mark for package in defining for mark in package.marks},
        {nature.id: nature for package in defining for nature in package.natures},
        {pile.id: pile for package in defining for pile in package.zones},
    )


def _lineage(kind: CardKind, kinds: Mapping[str, CardKind]) -> list[CardKind]:
    """The kind, then the first that it counts as, then the first that that one does, and so on."""
    line = [kind]
    for each in line:
        if each.counts_as and (model := kinds[each.counts_as[0]]) not in line:
            line.append(model)
    return line


def _modelled_on(kind: CardKind, model: CardKind) -> CardKind:
    """Whatever a kind leaves unsaid, it takes from its model."""
    fields = fields_dict(CardKind)
    unsaid = [name for name in _INHERITED if getattr(kind, name) == fields[name].default]
    return evolve(kind, **{name: getattr(model, name) for name in unsaid})


def with_needs(names: Iterable[str], known: Mapping[str, Package]) -> list[Package]:
    """Those of `known` that are among these packages or are needed by them, in its order."""
    wanted = list(dict.fromkeys(names))
    for name in wanted:
        needs = known[name].needs if name in known else ()
        wanted += [need for need in needs if need not in wanted]
    return [package for name, package in known.items() if name in wanted]
