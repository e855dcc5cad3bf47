"""Checks paths such as `event.card.power` against what an effect can see where they stand."""

from collections.abc import Iterable, Sequence

from attrs import Factory, define

from actors.games.skirmish import terms
from actors.games.skirmish.workshop.names import unknown
from protocol.text import Label, quoted

ROOTS = ("self", "you", "controller", "active", *terms.RELATIONS, *terms.SHARED_ZONES)

_NO_EVENT = Label(
    "only a `when`, `before` or `modify` effect has an event.",
    "只有 when、before 或 modify 效果才有事件。",
)
_NO_IT = Label(
    "`it` has a meaning only in `where`, `for_each`, `request` and a modifier.",
    "it 只能用在 where、for_each、request 和修正效果中。",
)
_NO_TARGET = Label(
    "there is no `target` here: give the effect `targets`, which are found after its `if`.",
    "此处没有 target：请为效果添加 targets（目标在 if 之后才确定）。",
)


@define
class Sight:
    """The names that are bound so far in one effect, and the fields of its event."""

    bound: set[str] = Factory(set)
    event: Sequence[str] = ()
    sorts: dict[str, str | None] = Factory(dict)
    """What some of the names stand for: players, cards, zones or effects."""
    is_before: bool = False

    def fault(self, path: str) -> Label | None:
        root, *steps = path.split(".")
        if root in self.bound:
            # A bound name may hold a past event.
            return follow(steps, [*terms.ATTRIBUTES, *terms.FIELDS])
        if root == "event":
            return follow(steps, self.event) if self.event else _NO_EVENT
        if root in ROOTS:
            return follow(steps, terms.ATTRIBUTES)
        hint = {"it": _NO_IT, "target": _NO_TARGET}.get(root)
        return hint or unknown(root, Label("name", "名字"), [*sorted(self.bound), *ROOTS, "event"])

    def bind(self, name: str, sort: str | None = None) -> Label | None:
        if name in (*ROOTS, "event"):
            return Label(f"{quoted(name)} already has a meaning.", f"{quoted(name)} 已有含义。")
        self.bound.add(name)
        self.sorts[name] = sort
        return None


def follow(steps: Sequence[str], first: Iterable[str]) -> Label | None:
    known = list(first)
    for step in steps:
        if step not in known:
            is_event = "phase" in known and "power" not in known
            what = Label("field", "字段") if is_event else Label("attribute", "属性")
            return unknown(step, what, known)
        known = list(terms.ATTRIBUTES)
    return None


def fields_of(timing: object, before: bool = False) -> Sequence[str]:
    """A timing that is not known is a move's own reason, or has been complained of."""
    known = (terms.BEFORES if before else terms.TIMINGS).get(str(timing))
    return known.fields if known else tuple(terms.FIELDS)
