"""The cards, skills and generals of one table, put together from its packages."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

from attrs import frozen

from actors.cards.language.parts.base import walk
from actors.cards.language.parts.effects import Catalog, Conversion
from actors.games.sanguosha.package import CardKind, General, Package, Skill, read_face
from protocol.games.sanguosha.views import Printed
from protocol.text import Label

SOLDIER = General(id="soldier", name=Label("Soldier", "士兵"), hp=4)
"""Plays when there are not enough generals to go round."""


@frozen(eq=False)
class CardPool:
    """Owns all that one table plays with. Tables share it, so nothing in it changes."""

    packages: tuple[str, ...]
    kinds: Mapping[str, CardKind]
    skills: Mapping[str, Skill]
    generals: tuple[General, ...]
    deck: Mapping[str, Printed]

    @cached_property
    def catalog(self) -> Catalog:
        return Catalog(self.kinds, self.skills)

    @cached_property
    def has_nullification(self) -> bool:
        """Whether any card or conversion here can nullify a trick."""
        conversions = (p.as_ for p in walk((self.kinds, self.skills)) if isinstance(p, Conversion))
        kinds = {*conversions, *(card.kind for card in self.deck.values())}
        return any(self.kinds[kind].nullifies for kind in kinds)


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
    return CardPool(
        tuple(package.id for package in packages),
        {kind.id: kind for package in defining for kind in package.cards},
        {skill.id: skill for package in defining for skill in package.skills},
        tuple(general for package in packages for general in package.generals),
        deck,
    )


def with_needs(names: Iterable[str], known: Mapping[str, Package]) -> list[Package]:
    """These packages and all that they need, in the order of `known`."""
    wanted = list(dict.fromkeys(names))
    for name in wanted:
        wanted += [need for need in known[name].needs if need not in wanted]
    return [package for name, package in known.items() if name in wanted]
