"""Breaks a prompt into short menus, so that any answer is a few picks of one among several.

Every choice leads on to an answer that fits the form, and every answer can be reached, but for
texts, which come from a list. No menu leads back to an earlier one, so even a policy that always
does the same thing finishes.
"""

from collections import Counter
from collections.abc import Generator, Sequence
from typing import Literal, TypeAlias, TypeVar

from attrs import frozen

from protocol.messages.prompts import Answer, Item, Number, Option, Pick, Prompt, Text, Value

T = TypeVar("T")


@frozen
class Choice:
    """One slot of a menu. `field` names the input that it helps to fill."""

    kind: Literal["option", "item", "number", "text", "done", "more"]
    label: str
    value: Option | Item | range | str | None = None
    field: str = ""


_Asking: TypeAlias = Generator[list[Choice], Choice, T]


class Draft:
    """Owns an answer in the making. Until there is an `answer`, `menu` has two choices or more."""

    def __init__(self, prompt: Prompt, slots: int, texts: Sequence[str]) -> None:
        self.menu: list[Choice] = []
        self.taken: list[Choice] = []
        """The choices so far, with those that had no alternative."""
        self.answer: Answer | None = None
        self._slots = slots
        self._texts = texts
        self._asking = self._fill(prompt)
        self._go_on(None)

    def choose(self, slot: int) -> None:
        if not 0 <= slot < len(self.menu):
            raise ValueError(f"action {slot} is masked: the menu has 0 to {len(self.menu) - 1}")
        self._go_on(self.menu[slot])

    def _go_on(self, choice: Choice | None) -> None:
        try:
            self.menu = self._asking.send(choice) if choice else next(self._asking)
        except StopIteration as finished:
            self.menu, self.answer = [], finished.value

    def _fill(self, prompt: Prompt) -> _Asking[Answer]:
        menu = [Choice("option", each.label.en, each) for each in prompt.options]
        option = (yield from self._one_of(menu)).value
        assert isinstance(option, Option)
        inputs: dict[str, Value] = {}
        for form in option.inputs:
            if isinstance(form, Pick):
                inputs[form.name] = yield from self._pick(form)
            elif isinstance(form, Number):
                inputs[form.name] = yield from self._number(form)
            else:
                inputs[form.name] = yield from self._text(form)
        return Answer(option.id, inputs)

    def _one_of(self, choices: list[Choice]) -> _Asking[Choice]:
        """A menu that is too long ends in "more", which leads to the rest."""
        page, choice = self._slots - 1, choices[0]
        while len(choices) > 1:
            fits = len(choices) <= self._slots
            choice = yield choices if fits else [*choices[:page], Choice("more", "…")]
            choices = choices[page:] if choice.kind == "more" else [choice]
        self.taken.append(choice)
        return choice

    def _pick(self, form: Pick) -> _Asking[list[str]]:
        picked: list[Item] = []
        while len(picked) < form.max:
            menu = [Choice("item", i.label.en, i, form.name) for i in _addable(form, picked)]
            if len(picked) >= form.min and form.is_set([item.id for item in picked]):
                menu.insert(0, Choice("done", "✓", field=form.name))
            item = (yield from self._one_of(menu)).value
            if not isinstance(item, Item):
                break
            picked.append(item)
        return [item.id for item in picked]

    def _number(self, form: Number) -> _Asking[int]:
        """Too many numbers for one menu are narrowed down by ranges."""
        values: object = form.values
        while isinstance(values, range) and len(values) > 1:
            size = -(-len(values) // self._slots)
            parts = [values[at : at + size] for at in range(0, len(values), size)]
            menu = [Choice("number", _span(part), part, form.name) for part in parts]
            values = (yield from self._one_of(menu)).value
        assert isinstance(values, range)
        return values[0]

    def _text(self, form: Text) -> _Asking[str]:
        fitting = dict.fromkeys(text.ljust(form.min, ".")[: form.max] for text in self._texts)
        menu = [Choice("text", text, text, form.name) for text in fitting]
        return (yield from self._one_of(menu)).label


def _addable(form: Pick, picked: list[Item]) -> list[Item]:
    """The items that are left, and after which some set can still be made."""
    used = {item.id for item in picked}
    left = [item for item in form.items if item.id not in used]
    if form.sets is None:
        return left
    kinds = {item.id: (item.group or "", "" if item.group else item.id) for item in form.items}
    held = Counter(kinds[each] for each in used)
    sets = (Counter(kinds[each] for each in ids) for ids in form.sets)
    wanted = {kind for each in sets if held <= each for kind in each - held}
    return [item for item in left if kinds[item.id] in wanted]


def _span(values: range) -> str:
    return str(values[0]) if len(values) == 1 else f"{values[0]}–{values[-1]}"
