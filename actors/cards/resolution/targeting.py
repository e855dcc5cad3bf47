"""Target searches: found one by one as an effect runs, or offered beforehand as one form."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from actors.cards.language.parts.base import Selector
from actors.cards.language.parts.selectors import Refined
from actors.cards.language.scope import Scope, only
from actors.cards.model.elements import ALL, Element, Player
from actors.cards.resolution.asking import Form, Question, Slot
from actors.cards.resolution.runner import Run
from protocol.text import Label

if TYPE_CHECKING:
    from actors.cards.engine import Engine

_MOST_FORMS = 32


class Search:
    def __init__(self, engine: "Engine") -> None:
        self._engine = engine

    async def targets(self, run: Run, picked: Mapping[str, list[Element]]) -> bool:
        """Bind each of an effect's targets to its name. False if one cannot be found."""
        trace, scope, targets = self._engine.trace, run.scope, run.action.targets
        if trace.on and targets:
            trace.add("search", "unstarted", run.name, viewers=run.viewers)
            trace.add("search", "looking", run.name, viewers=run.viewers)
        found = await self.bind(scope, targets, picked)
        if trace.on and targets:
            trace.searched(run, found)
        return found is not None

    async def bind(
        self, scope: Scope, targets: Sequence[Refined], picked: Mapping[str, list[Element]]
    ) -> list[Element] | None:
        everything: list[Element] = []
        for target in targets:
            found = picked.get(target.name)
            if found is None and (found := await self.find(scope, target, strict=True)) is None:
                return None
            scope.bound[target.name] = found
            everything += found
        return everything

    async def find(
        self, scope: Scope, selector: Selector, strict: bool = False
    ) -> list[Element] | None:
        """None if there are too few to choose from, and the search is `strict`."""
        if not isinstance(selector, Refined):
            return selector.select(scope)
        engine = self._engine
        selector.prepare(scope)
        known, scope.known = scope.known, ALL
        found = selector.select(scope)
        depends_on_secrets = scope.known != ALL
        scope.known &= known
        if selector.random is not None:
            found = engine.table.random.sample(found, max(0, selector.random.number(scope)))
        if selector.chooses:
            slot = selector.slot(scope, found)
            choosers = only(Player, selector.by.select(scope)) if selector.by else [scope.you]
            short = len(slot.candidates) < slot.min
            if short:
                slot = slot.of([] if strict else slot.candidates)
            # Skipping the question would show what he holds.
            if choosers and (depends_on_secrets or not slot.forced):
                name = scope.ability.name if scope.ability else Label("Choose", "请选择")
                question = Question("choose", selector.label or name, about=engine.about(scope))
                found = await engine.asker.pick(choosers[0], question, slot)
            else:
                found = list(slot.candidates[: slot.min])
            if short and strict:
                return None
        if selector.as_:
            scope.bound[selector.as_] = found
        return found

    def forms(
        self,
        scope: Scope,
        targets: Sequence[Refined],
        narrow: Callable[[Slot], Slot] | None = None,
    ) -> list[Form]:
        """The ways to name these targets in one answer. There are none if they cannot be found.

        Where a later target depends on a single choice, there is one form for each way to make
        it. A target that still cannot be known yet is left to be found as the effect runs.
        """
        bound = scope.bound
        forms = list(self._forms(scope, targets, Form(), frozenset(), narrow))
        scope.bound = bound
        return forms

    def _forms(
        self,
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
            yield from self._forms(scope, rest, form, later, narrow)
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
            yield from self._forms(
                scope, rest, Form(form.fixed, (*form.slots, slot)), later, narrow
            )
            return
        bound = scope.bound
        for each in slot.candidates:
            scope.bound = {**bound, target.name: [each]}
            fixed = Form({target.name: [each]}, (*form.slots, slot.of([each])))
            yield from self._forms(scope, rest, fixed, unknown, narrow)
