"""Reads and checks packages."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from actors.cards.language.parts.base import Part, Ref, walk
from actors.cards.language.parts.control import Bind
from actors.cards.language.parts.effects import (
    Activated,
    Conversion,
    Replacement,
    Triggered,
)
from actors.cards.language.parts.operations import Move
from actors.cards.language.parts.selectors import Cards
from actors.cards.language.vocabulary import PARTS, Vocabulary
from actors.cards.language.yaml import parse_yaml
from actors.cards.model.state import RELATIONS
from actors.games.sanguosha import parts
from actors.games.sanguosha.package import CardKind, General, Package, Skill, read_face
from actors.games.sanguosha.pool import SOLDIER, with_needs
from protocol.errors import Invalid
from protocol.text import quoted, suggestion

SHIPPED = ("core", "tricks", "equipment", "ex", "generals")
PHASES = ("start", "judgement", "draw", "play", "discard", "end")

_TIMINGS = (
    *("turn.start", "turn.end", "use", "play", "targeting", "targeted", "lost", "gained"),
    *("judging", "judged", "damage", "heal", "lose_hp", "dying", "death", "counter"),
    *(f"{phase}.{stage}" for phase in PHASES for stage in ("start", "end")),
)
_SHARED_ZONES = ("draw_pile", "discard_pile", "resolving", "shown")
_ZONES = (*_SHARED_ZONES, "hand", "equipment", "judgement", "viewing")
_NAMES = (
    *("self", "you", "controller", "active", "event", "it", "target", "counter", "nobody"),
    *RELATIONS,
    *_SHARED_ZONES,
)
_REPLACEABLE = (
    *("turn_draw", "effect", "damage", "heal", "lose_hp", "move", "counter"),
    *(f"{phase}.phase" for phase in PHASES),
)


def read_package(data: object, operations: Sequence[type[Part]] = ()) -> Package:
    return (_vocabulary().plus(*operations) if operations else _vocabulary()).read(data, Package)


@cache
def shipped() -> Mapping[str, Package]:
    folder = Path(__file__).with_name("data")
    return {
        name: read_package(parse_yaml((folder / f"{name}.yaml").read_bytes())) for name in SHIPPED
    }


def check_package(package: Package, others: Mapping[str, Package]) -> None:
    """Raise `Invalid` for the first name that is taken, or that nothing defines."""
    if package.id in others:
        raise _taken(package.id, "id")
    for name in package.needs:
        _expect(name, others, "needs")
    taken = {SOLDIER.id, *(each.id for other in others.values() for _, each in _named(other))}
    for path, each in _named(package):
        if each.id in taken:
            raise _taken(each.id, path)
        taken.add(each.id)
    visible = with_needs(("core", package.id), {"core": package, **others, package.id: package})
    kinds = [kind.id for each in visible for kind in each.cards]
    for kind, faces in package.deck.items():
        _expect(kind, kinds, "deck")
        for face in faces:
            try:
                read_face(face)
            except Invalid as fault:
                raise Invalid(fault.cause.en, fault.cause.zh, f"deck.{kind}") from None
    skills = [skill.id for each in visible for skill in each.skills]
    for general in package.generals:
        for skill in general.skills:
            _expect(skill, skills, f"generals.{general.id}.skills")
    signals = [p.signal for each in visible for p in walk(each) if isinstance(p, parts.Signal)]
    for path, each in _named(package):
        found = list(walk(each))
        bound = list(filter(None, map(_binds, found)))
        for part in found:
            _check_part(part, kinds, (*_TIMINGS, *signals), path)
            if isinstance(part, Ref):
                _expect(part.steps[0], (*_NAMES, *bound), path)


def _binds(part: Part) -> str | None:
    name: str | None = part.bind if isinstance(part, Bind) else getattr(part, "as_", None)
    return name


def _check_part(part: Part, kinds: Sequence[str], timings: Sequence[str], path: str) -> None:
    match part:
        case Triggered():
            _expect(part.when, timings, f"{path}: when")
        case Replacement():
            _expect(part.before, _REPLACEABLE, f"{path}: before")
        case Activated():
            _expect(part.activate, ("play", "need"), f"{path}: activate")
        case Cards():
            for zone in part.cards:
                _expect(zone, _ZONES, f"{path}: cards")
        case Move():
            _expect(part.to, _ZONES, f"{path}: to")
        case Conversion():
            _expect(part.as_, kinds, f"{path}: as")
        case parts.Request() | parts.FollowUp() | parts.Supply() | parts.Use() | parts.CanTarget():
            _expect(getattr(part, part.key), kinds, f"{path}: {part.key}")


def _named(package: Package) -> Iterator[tuple[str, CardKind | Skill | General]]:
    yield from ((f"cards.{each.id}", each) for each in package.cards)
    yield from ((f"skills.{each.id}", each) for each in package.skills)
    yield from ((f"generals.{each.id}", each) for each in package.generals)


def _expect(name: str, known: Iterable[str], path: str) -> None:
    if name not in known:
        tip = suggestion(name, known)
        raise Invalid(
            f"there is no {quoted(name)}.{tip.en}", f"没有 {quoted(name)}。{tip.zh}", path
        )


def _taken(name: str, path: str) -> Invalid:
    return Invalid(f"the id {quoted(name)} is taken.", f"id {quoted(name)} 已被占用。", path)


@cache
def _vocabulary() -> Vocabulary:
    return Vocabulary((*PARTS, *parts.PARTS))
