"""Prompts are forms. Every answer that fits is legal, and every legal move fits some form."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from attrs import Factory, field, frozen

from protocol.codec.marks import SERVER_ONLY, Recurring, wire_name
from protocol.errors import Code, Refusal
from protocol.ids import Seat
from protocol.text import Label, quoted

Inputs: TypeAlias = Mapping[str, str | Sequence[str]]


def _tuple(items: Iterable[Any]) -> tuple[Any, ...]:
    """Calling `tuple[Item, ...]` would do the same, at several times the cost."""
    return tuple(items)


@frozen
class Item(Recurring):
    """One thing that can be picked."""

    id: str
    label: Label
    seat: Seat | None = None
    card: str | None = None


@frozen
class Pick:
    """Asks for `min` to `max` distinct ids out of `items`."""

    name: str
    items: tuple[Item, ...] = field(converter=_tuple, metadata=wire_name("from"))
    min: int = 1
    max: int = 1
    ordered: bool | None = None
    label: Label | None = None
    kind: Literal["pick"] = "pick"


@frozen
class Text:
    """Asks for a string of `min` to `max` characters."""

    name: str
    min: int = 1
    max: int = 200
    label: Label | None = None
    kind: Literal["text"] = "text"


@frozen
class Option(Recurring):
    id: str
    label: Label
    inputs: tuple[Pick | Text, ...] = field(default=(), converter=_tuple)
    cards: tuple[str, ...] | None = None
    skill: str | None = None
    as_: str | None = field(default=None, metadata=wire_name("as"))


@frozen
class Answer:
    """An option and its inputs. A bot may add a line of free talk to `say` first."""

    option: str
    inputs: Inputs = Factory(dict)
    say: str | None = None


@frozen
class Prompt:
    """A question to one seat.

    `optional` marks a short response window: `turn_seconds` leaves it alone, and missing it
    never brings a stand-in. `secret` means that others may not learn that this seat was asked.
    The table fills in `id` and `ms_left`.
    """

    kind: str
    label: Label
    options: tuple[Option, ...] = field(converter=_tuple)
    default: str
    seconds: float | None = field(default=60, metadata=SERVER_ONLY)
    secret: bool = field(default=False, metadata=SERVER_ONLY)
    optional: bool | None = None
    about: Mapping[str, Any] | None = None
    id: int = 0
    # Not a plain default, which would leave it out: here null says that there is no deadline.
    ms_left: int | None = field(factory=lambda: None)

    def option(self, option_id: str) -> Option | None:
        for option in self.options:
            if option.id == option_id:
                return option
        return None

    def default_answer(self) -> Answer:
        """The default option, with the fewest and first items of each pick, and texts empty."""
        option = self.option(self.default)
        if option is None:
            raise ValueError(f"the {self.kind} prompt has no option {self.default!r} to default to")
        inputs: Inputs = {
            form.name: "" if isinstance(form, Text) else [i.id for i in form.items[: form.min]]
            for form in option.inputs
        }
        return Answer(option.id, inputs)

    def fit(self, option_id: str, inputs: Inputs) -> Inputs:
        """Return the inputs that the option asks for, or refuse them."""
        option = self.option(option_id)
        if option is None:
            raise _illegal(
                "option",
                f"{quoted(option_id)} is not one of this prompt's options",
                f"本次提示没有选项 {quoted(option_id)}",
            )
        return {
            form.name: _fit_text(form, inputs.get(form.name, ""))
            if isinstance(form, Text)
            else _fit_pick(form, inputs.get(form.name, ()))
            for form in option.inputs
        }


def _fit_text(form: Text, value: str | Sequence[str]) -> str:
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


def _fit_pick(form: Pick, value: str | Sequence[str]) -> Sequence[str]:
    where = f"inputs.{form.name}"
    if isinstance(value, str):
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
    return tuple(value)


def _span(form: Pick | Text, to: str = "to") -> str:
    return str(form.min) if form.min == form.max else f"{form.min} {to} {form.max}"


def _illegal(where: str, en: str, zh: str) -> Refusal:
    return Refusal(Code.ILLEGAL_ANSWER, f"{where}: {en}.", f"{where}：{zh}。")
