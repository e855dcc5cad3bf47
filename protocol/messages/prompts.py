"""Prompts are forms. Every answer that fits is legal, and every legal move fits some form."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from attrs import Factory, field, frozen

from protocol.codec.marks import SERVER_ONLY, Recurring, wire_name
from protocol.errors import Code, Refusal
from protocol.ids import Seat
from protocol.text import Label, quoted

Value: TypeAlias = str | int | Sequence[str]
Inputs: TypeAlias = Mapping[str, Value]

# JavaScript's numbers are exact only this far.
_LARGEST_NUMBER = 2**53 - 1


def _tuple(items: Iterable[Any]) -> tuple[Any, ...]:
    """Calling `tuple[Item, ...]` would do the same, at several times the cost."""
    return tuple(items)


def _sets(sets: Iterable[Iterable[str]] | None) -> tuple[tuple[str, ...], ...] | None:
    return None if sets is None else tuple(map(tuple, sets))


@frozen
class Item(Recurring):
    """One thing that can be picked. In a pick's `sets`, items of one `group` are alike.

    It may name a `seat`, a `card` or a `cell` of the view, which a player then taps to pick it.
    """

    id: str
    label: Label
    seat: Seat | None = None
    card: str | None = None
    group: str | None = None
    cell: str | None = None


@frozen
class Pick:
    """Asks for `min` to `max` distinct ids out of `items`.

    With `sets`, the ids must make one of them, in any order. An item may take the place of another
    of its `group`, so a pair of sevens need be listed only once. `min` and `max` are widened to
    take in every set. If `sets` is empty, the prompt leaves the whole option out.
    """

    name: str
    items: tuple[Item, ...] = field(converter=_tuple, metadata=wire_name("from"))
    min: int = 1
    max: int = 1
    ordered: bool | None = None
    label: Label | None = None
    kind: Literal["pick"] = "pick"
    sets: tuple[tuple[str, ...], ...] | None = field(default=None, converter=_sets, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if self.sets:
            object.__setattr__(self, "min", min(self.min, *map(len, self.sets)))
            object.__setattr__(self, "max", max(self.max, *map(len, self.sets)))

    def is_set(self, picked: Sequence[str]) -> bool:
        """Whether these ids make one of the `sets`. Without sets, any do."""
        if self.sets is None:
            return True
        alike = {item.id: (item.group or "", "" if item.group else item.id) for item in self.items}

        def kinds(ids: Sequence[str]) -> list[tuple[str, str]]:
            return sorted(alike.get(each, ("", each)) for each in ids)

        wanted = kinds(picked)
        return any(len(ids) == len(wanted) and kinds(ids) == wanted for ids in self.sets)


@frozen
class Text:
    """Asks for a string of `min` to `max` characters."""

    name: str
    min: int = 1
    max: int = 200
    label: Label | None = None
    kind: Literal["text"] = "text"


@frozen
class Number:
    """Asks for a whole number: `min`, or `min` and some `step`s, up to `max`."""

    name: str
    min: int
    max: int
    step: int = 1
    label: Label | None = None
    kind: Literal["number"] = "number"

    def __attrs_post_init__(self) -> None:
        bounds = self.min, self.max, self.step
        if any(type(each) is not int or abs(each) > _LARGEST_NUMBER for each in bounds):
            raise ValueError(f"{self.name!r} needs whole numbers below 2**53, not {bounds}")
        if self.min > self.max or self.step < 1:
            raise ValueError("no number goes from {} to {} in steps of {}".format(*bounds))

    @property
    def values(self) -> range:
        """Every number that fits."""
        return range(self.min, self.max + 1, self.step)


Field: TypeAlias = Pick | Text | Number


@frozen
class Option(Recurring):
    """One thing that a seat may do, with the inputs that it takes.

    For bots and pages, it may say which `cards` or `skill` it uses, and `as_` what. With one
    card or a `cell`, a player takes it by tapping that. The table sets `interrupt`.
    """

    id: str
    label: Label
    inputs: tuple[Field, ...] = field(default=(), converter=_tuple)
    cards: tuple[str, ...] | None = None
    skill: str | None = None
    as_: str | None = field(default=None, metadata=wire_name("as"))
    cell: str | None = None
    interrupt: bool | None = None


@frozen
class Answer:
    """An option and its inputs. A bot may add a line of free talk to `say` first."""

    option: str
    inputs: Inputs = Factory(dict)
    say: str | None = None

    def picks(self, name: str) -> Sequence[str]:
        """The ids that are picked for an input. It has none if it is absent, or is no pick."""
        value = self.inputs.get(name, ())
        return () if isinstance(value, str | int) else value


def _possible(options: Iterable[Option]) -> tuple[Option, ...]:
    options = tuple(options)
    for option in options:
        for form in option.inputs:
            if type(form) is Pick and form.sets == ():
                return _possible(each for each in options if each is not option)
    return options


def _last_option(prompt: "Prompt") -> str:
    return prompt.options[-1].id if prompt.options else ""


@frozen
class Prompt:
    """A question to one seat.

    After `seconds`, the `default` option is taken, which is the last unless given.
    `optional` marks a short response window: `turn_seconds` leaves it alone, and missing it
    never brings a stand-in. `secret` means that others may not learn that this seat was asked.
    The table fills in `id` and `ms_left`.
    """

    kind: str
    label: Label
    options: tuple[Option, ...] = field(converter=_possible)
    default: str = Factory(_last_option, takes_self=True)
    seconds: float | None = field(default=60, metadata=SERVER_ONLY)
    secret: bool = field(default=False, metadata=SERVER_ONLY)
    optional: bool | None = None
    about: Mapping[str, Any] | None = None
    id: int = 0
    # Not a plain default, which would leave it out: here null says that there is no deadline.
    ms_left: int | None = field(factory=lambda: None)

    @property
    def is_standing(self) -> bool:
        """Whether it only holds interrupts, so that nobody is waiting for an answer."""
        return self.kind == "interrupt" and any(option.interrupt for option in self.options)

    def option(self, option_id: str) -> Option | None:
        """The option with this id, if there is one."""
        for option in self.options:
            if option.id == option_id:
                return option
        return None

    def default_answer(self) -> Answer:
        """The default option, with empty texts, the least numbers and the first items or sets."""
        option = self.option(self.default)
        if option is None:
            raise ValueError(f"the {self.kind} prompt has no option {self.default!r} to default to")
        return Answer(option.id, {form.name: _default(form) for form in option.inputs})

    def fit(self, option_id: str, inputs: Inputs) -> Inputs:
        """Return the inputs that the option asks for, or refuse them."""
        option = self.option(option_id)
        if option is None:
            raise _illegal(
                "option",
                f"{quoted(option_id)} is not one of this prompt's options",
                f"本次提示没有选项 {quoted(option_id)}",
            )
        return {form.name: _fit(form, inputs) for form in option.inputs}


def _default(form: Field) -> Value:
    if isinstance(form, Pick):
        return list(form.sets[0]) if form.sets else [item.id for item in form.items[: form.min]]
    return "" if isinstance(form, Text) else form.min


def _fit(form: Field, inputs: Inputs) -> Value:
    if isinstance(form, Pick):
        return _fit_pick(form, inputs.get(form.name, ()))
    if isinstance(form, Text):
        return _fit_text(form, inputs.get(form.name, ""))
    return _fit_number(form, inputs.get(form.name))


def _fit_number(form: Number, value: Value | None) -> int:
    where = f"inputs.{form.name}"
    if type(value) is not int:
        raise _illegal(where, "expected a whole number", "应为整数")
    if value not in form.values:
        en, zh = (
            (f" in steps of {form.step}", f"（每档 {form.step}）") if form.step > 1 else ("", "")
        )
        raise _illegal(
            where,
            f"expected {_span(form)}{en}, not {value}",
            f"应为 {_span(form, '至')}{zh}，实际为 {value}",
        )
    return value


def _fit_text(form: Text, value: Value) -> str:
    where = f"inputs.{form.name}"
    if not isinstance(value, str):
        raise _illegal(where, "expected a string", "应为字符串")
    if not form.min <= len(value) <= form.max:
        raise _illegal(
            where,
            f"expected {_span(form)} characters, not {len(value)}",
            f"应为 {_span(form, '至')} 个字，实际为 {len(value)} 个",
        )
    return value


def _fit_pick(form: Pick, value: Value) -> Sequence[str]:
    where = f"inputs.{form.name}"
    if isinstance(value, str | int):
        raise _illegal(where, "expected a list of ids", "应为 id 列表")
    if not form.min <= len(value) <= form.max:
        raise _illegal(
            where,
            f"pick {_span(form)}, not {len(value)}",
            f"应选 {_span(form, '至')} 项，实际选了 {len(value)} 项",
        )
    offered = {item.id for item in form.items}
    for picked in value:
        if picked not in offered:
            name = quoted(str(picked))
            raise _illegal(where, f"{name} is not on offer", f"{name} 不在可选之列")
    if len(set(value)) < len(value):
        raise _illegal(where, "an id is picked twice", "同一项选了两次")
    if form.sets and not form.is_set(value):
        raise _illegal(where, "these do not make one of the sets", "所选的不是可用的组合")
    return tuple(value)


def _span(form: Field, to: str = "to") -> str:
    return str(form.min) if form.min == form.max else f"{form.min} {to} {form.max}"


def _illegal(where: str, en: str, zh: str) -> Refusal:
    return Refusal(Code.ILLEGAL_ANSWER, f"{where}: {en}.", f"{where}：{zh}。")
