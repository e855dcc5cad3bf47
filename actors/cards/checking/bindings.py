"""Checks paths such as `event.card.power` against the names that are bound where they stand."""

from collections.abc import Sequence

from attrs import Factory, define, evolve

from actors.cards.checking.names import KnownNames, did_you_mean, objects_in, unknown
from actors.cards.checking.sorts import sort_of
from actors.cards.language.terms import RELATIONS
from protocol.text import Label, quoted

_NO_EVENT = Label(
    "only a `when`, `before` or `modify` effect has an event.",
    "只有 when、before 或 modify 效果才有事件。",
)
_OF_A_ZONE = ("size", "cards", "name", "limit", "excess", "controller")
_HINTS = {
    "it": Label(
        "`it` has a meaning only in `where`, `for_each`, `request` and a modifier.",
        "it 只能用在 where、for_each、request 和修正效果中。",
    ),
    "target": Label(
        "there is no `target` here: give the effect `targets`, which are found after its `if`.",
        "此处没有 target：请为效果添加 targets（目标在 if 之后才确定）。",
    ),
}


@define
class Bindings:
    """Owns the names that are bound so far in one effect, and the fields of its event."""

    names: KnownNames
    bound: set[str] = Factory(set)
    event: Sequence[str] = ()
    sorts: dict[str, str | None] = Factory(dict)
    """What some of the names stand for: players, cards, zones or effects."""
    is_before: bool = False
    zones: frozenset[str] = frozenset()
    """The names that `bind` gave to zones. In `sorts` they would refuse sets that 0.1 took."""

    @property
    def roots(self) -> tuple[str, ...]:
        """The names that mean the same in every effect."""
        return ("self", "you", "controller", "active", *RELATIONS, *self.names.terms.roots, "event")

    def inner(self, event: Sequence[str], is_before: bool = False) -> "Bindings":
        """A copy for an effect, so that what the effect binds stays inside it."""
        event = (*event, *self.names.added("fields")) if event else ()
        return evolve(
            self, bound=set(self.bound), sorts=dict(self.sorts), event=event, is_before=is_before
        )

    def fault(self, path: str) -> Label | None:
        root, *steps = path.split(".")
        attributes = self.names.known("attributes")
        if root in self.bound:
            # A bound name may hold a past event.
            return self.follow(steps, [*attributes, *self.names.known("fields")])
        if root == "event":
            return self.follow(steps, self.event) if self.event else _NO_EVENT
        if root in self.roots:
            return self.follow(steps, attributes)
        known = [*sorted(self.bound), *self.roots]
        return _HINTS.get(root) or unknown(root, Label("name", "名字"), known, self._rooted(path))

    def is_zone(self, data: object) -> bool:
        if isinstance(data, str) and data in self.zones:
            return True
        if data in ("event.from", "event.to"):
            return "from" in self.event
        return sort_of(data, self.sorts, self.names.terms) == "zones"

    def follow(self, steps: Sequence[str], known: Sequence[str]) -> Label | None:
        """The first step must be one of `known`, and each later one an attribute."""
        for before, step in zip(("", *steps), steps, strict=False):
            if step not in known:
                is_event = "phase" in known and "controller" not in known
                what = Label("field", "字段") if is_event else Label("attribute", "属性")
                if self.is_zone(before):
                    return unknown(step, what, _OF_A_ZONE)
                tip = None if is_event else self.names.advice("attributes", step)
                return unknown(step, what, known, tip)
            known = self.names.known("attributes")
        return None

    def bind(self, name: str, sort: str | None = None, is_zone: bool = False) -> Label | None:
        if name in self.roots:
            return Label(f"{quoted(name)} already has a meaning.", f"{quoted(name)} 已有含义。")
        self.bound.add(name)
        self.sorts[name] = sort
        self.zones = self.zones | {name} if is_zone else self.zones - {name}
        return None

    def _rooted(self, path: str) -> Label | None:
        """The tip for a path that begins with a field or attribute, and does not say whose."""
        root, known = path.partition(".")[0], self.names.known
        owners = {
            "event": self.event,
            "you": known("zones") + known("purse"),
            "self": known("queries"),
        }
        return next((did_you_mean(f"{who}.{path}") for who in owners if root in owners[who]), None)


def bound_in(data: object) -> set[str]:
    """Every name that `bind` or `as` gives, anywhere in some data."""
    given = (each.get(key) for each in objects_in(data) for key in ("bind", "as"))
    return {name for name in given if isinstance(name, str)}
