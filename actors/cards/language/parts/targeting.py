"""An effect's targets: found one by one as it runs, or offered beforehand in one answer."""

from collections.abc import Callable, Iterator, Sequence

from actors.cards.language.parts.selectors import Refined
from actors.cards.language.scope import Scope
from actors.cards.mechanics.asking import Form, Picked, Slot
from actors.cards.model.elements import Element

_MOST_FORMS = 32


async def bind_targets(
    scope: Scope, targets: Sequence[Refined], picked: Picked
) -> list[Element] | None:
    """Bind each target to its name, and return them all. None if one cannot be found."""
    everything: list[Element] = []
    for target in targets:
        found = picked.get(target.name)
        if found is None and (found := await target.search_in(scope, strict=True)) is None:
            return None
        scope.bound[target.name] = found
        everything += found
    return everything


def target_forms(
    scope: Scope, targets: Sequence[Refined], narrow: Callable[[Slot], Slot] | None = None
) -> list[Form]:
    """The ways to name these targets in one answer. There are none if they cannot be found.

    Where a later target depends on a single choice, there is one form for each way to make it. A
    target that still cannot be known yet is left to be found as the effect runs.
    """
    bound = scope.bound
    forms = list(_forms(scope, targets, Form(), frozenset(), narrow))
    scope.bound = bound
    return forms


def _forms(
    scope: Scope,
    targets: Sequence[Refined],
    form: Form,
    unknown: frozenset[str],
    narrow: Callable[[Slot], Slot] | None,
) -> Iterator[Form]:
    if not targets:
        yield form
        return
    target, rest = targets[0], targets[1:]
    later = unknown | {target.name}
    if not target.chooses or target.by or target.random or target.mentions & unknown:
        yield from _forms(scope, rest, form, later, narrow)
        return
    slot = target.slot(scope, target.select(scope))
    slot = narrow(slot) if narrow else slot
    if len(slot.candidates) < slot.min:
        return
    splits = (
        not form.fixed
        and slot.min == slot.max == 1
        and len(slot.candidates) <= _MOST_FORMS
        and any(target.name in other.mentions for other in rest)
        and all(each.viewers >> scope.you.seat & 1 for each in slot.candidates)
    )
    if not splits:
        yield from _forms(scope, rest, Form(form.fixed, (*form.slots, slot)), later, narrow)
        return
    bound = scope.bound
    for each in slot.candidates:
        scope.bound = {**bound, target.name: [each]}
        fixed = Form({target.name: [each]}, (*form.slots, slot.of([each])))
        yield from _forms(scope, rest, fixed, unknown, narrow)
