"""Any prompt as a numbered form, filled in a line at a time."""

import re
from collections.abc import Iterable, Sequence

from attrs import Factory, frozen
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from clients.terminal.ui.text import plain
from protocol.errors import Invalid
from protocol.messages import prompts
from protocol.messages.prompts import Answer, Field, Inputs, Number, Option, Pick, Prompt, Value
from protocol.text import Label, Language, fold, quoted

_SHORT_MENU = 14
_ONE_COLUMN = 7


@frozen
class _Entry:
    """A line of the menu: an option, perhaps with its one pick already made."""

    option: Option
    inputs: Inputs = Factory(dict)


class Form:
    """Owns the answer to one prompt while it is being typed."""

    def __init__(self, prompt: Prompt, language: Language, *, numbered: bool = True) -> None:
        self.prompt = prompt
        self._language: Language = language
        self._menu = _menu(prompt.options) if numbered else []
        texts = [o for o in prompt.options if [form.kind for form in o.inputs] == ["text"]]
        self._typed_option = texts[0] if len(texts) == 1 else None
        self._option: Option | None = None
        self._inputs: dict[str, Value] = {}
        self.restart()

    @property
    def stage(self) -> tuple[str | None, int]:
        return self._option.id if self._option else None, len(self._inputs)

    def restart(self) -> None:
        """Back to the menu, or to the first input if there is nothing to choose between."""
        first = self.prompt.options[0]
        lone = len(self.prompt.options) == 1 and first.inputs
        self._option, self._inputs = first if lone else None, {}

    def take(self, line: str) -> Answer | None:
        """The answer, once it is complete. `Invalid` changes nothing."""
        before = self._option, dict(self._inputs)
        try:
            return self._take(line.strip())
        except Invalid:
            self._option, self._inputs = before
            raise

    def question(self) -> RenderableType:
        title = plain(self._read(self.prompt.label), "bold cyan")
        form = self._waiting_for()
        if self._option is None or form is None:
            labels = [self._entry_label(entry) for entry in self._menu]
            if self._typed_option:
                title.append(self._words("  Type it, or choose:", "  直接输入，或选择："), "dim")
            return Group(title, _numbered(labels))
        parts = [self._option.label] if len(self.prompt.options) > 1 else []
        parts += [form.label] if form.label else []
        guide = plain("".join(f"{self._read(part)} › " for part in parts))
        guide.append(self._guide(form), "dim")
        if len(self.prompt.options) > 1 or self._inputs:
            guide.append(self._words("  /back", "  /back 返回"), "dim")
        items = form.items if isinstance(form, Pick) else ()
        return Group(title, guide, _numbered([self._read(item.label) for item in items]))

    def describe(self, answer: Answer) -> str:
        """An answer in the prompt's own words."""
        option = self.prompt.option(answer.option)
        if option is None:
            return answer.option
        values = []
        for form in option.inputs:
            value = answer.inputs.get(form.name, "")
            if isinstance(form, Pick) and not isinstance(value, int):
                labels = {item.id: self._read(item.label) for item in form.items}
                value = ", ".join(labels.get(picked, picked) for picked in value)
            values += [str(value)] if value != "" else []
        label = self._read(option.label)
        return f"{label}{self._words(': ', '：')}{'; '.join(values)}" if values else label

    def _take(self, line: str) -> Answer | None:
        rest: str | None = line
        if self._option is None:
            rest = self._choose(line)
        assert self._option is not None
        if rest is not None and (form := self._waiting_for()):
            self._inputs[form.name] = _value(form, rest)
        while isinstance(form := self._waiting_for(), Pick) and _is_forced(form):
            self._inputs[form.name] = [item.id for item in form.items]
        if self._waiting_for():
            return None
        answer = Answer(self._option.id, self._inputs)
        self.restart()
        return answer

    def _choose(self, line: str) -> str | None:
        """Take an option off the front of the line, and return the rest for its first input."""
        head, _, rest = line.replace("\u3000", " ").partition(" ")
        named = [option for option in self.prompt.options if fold(option.id) == fold(line)]
        numeric = fold(head).isdecimal() and not (rest and self._typed_option)
        if numeric and self._menu:
            entry = self._menu[_number(head, len(self._menu))]
            self._option, self._inputs = entry.option, dict(entry.inputs)
            if rest and not self._waiting_for():
                raise Invalid("Type just one number.", "请只输入一个编号。")
            return rest or None
        if named or (not line and len(self.prompt.options) == 1):
            self._option = (named or self.prompt.options)[0]
            return None
        if self._typed_option and line:
            self._option = self._typed_option
            return line
        if self._menu:
            raise _out_of_range(len(self._menu))
        raise Invalid(f"{quoted(line)} is not a move.", f"{quoted(line)} 不是可行的走法。")

    def _waiting_for(self) -> Field | None:
        forms = self._option.inputs if self._option else ()
        return next((form for form in forms if form.name not in self._inputs), None)

    def _entry_label(self, entry: _Entry) -> str:
        more = "…" if len(entry.inputs) < len(entry.option.inputs) else ""
        return self.describe(Answer(entry.option.id, entry.inputs)) + more

    def _guide(self, form: Field) -> str:
        if isinstance(form, Number):
            return self._read(_which_numbers(form))
        if isinstance(form, prompts.Text) and form.min == 0:
            return self._words("Type it, or just Enter for none.", "请输入，直接回车表示不填。")
        if isinstance(form, prompts.Text):
            return self._words(
                f"Type up to {form.max} characters.", f"请输入，最多 {form.max} 字。"
            )
        guide = self._read(_how_many(form))
        if form.ordered and form.max > 1:
            guide += self._words(" Order counts.", "按顺序输入。")
        if form.min == 0:
            guide += self._words(" Enter picks none.", "直接回车表示不选。")
        return guide

    def _read(self, label: Label) -> str:
        return label.read(self._language)

    def _words(self, en: str, zh: str) -> str:
        return self._read(Label(en, zh))


def _menu(options: Sequence[Option]) -> list[_Entry]:
    """While the menu stays short, "vote, then pick a name" becomes a line for each name."""

    def entries(most_items: int) -> Iterable[_Entry]:
        for option in options:
            match option.inputs:
                case (Pick(name, sets=sets),) if sets:
                    if len(sets) <= most_items:
                        yield from (_Entry(option, {name: list(ids)}) for ids in sets)
                    else:
                        yield _Entry(option)
                case (Pick(name, items, 1, 1),) if len(items) <= most_items:
                    yield from (_Entry(option, {name: [item.id]}) for item in items)
                case _:
                    yield _Entry(option)

    spread = list(entries(_SHORT_MENU))
    return spread if len(spread) <= _SHORT_MENU else list(entries(1))


def _numbered(labels: Sequence[str]) -> RenderableType:
    width = len(str(len(labels))) + 1
    rows = [
        (Text(f"{number:{width}} ", "bold green"), plain(label))
        for number, label in enumerate(labels, start=1)
    ]
    if len(rows) > _ONE_COLUMN:
        return Columns([_hanging([row]) for row in rows], column_first=True, padding=(0, 2))
    return _hanging(rows) if rows else Group()


def _hanging(rows: Iterable[tuple[Text, Text]]) -> Table:
    """A label that wraps stays clear of the numbers."""
    grid = Table.grid()
    for row in rows:
        grid.add_row(*row)
    return grid


def _number(word: str, count: int) -> int:
    digits = fold(word)
    if not (digits.isdecimal() and len(digits) < 9 and 1 <= int(digits) <= count):
        raise _out_of_range(count)
    return int(digits) - 1


def _out_of_range(count: int) -> Invalid:
    return Invalid(
        f"Type a number from 1 to {count}, or /help.", f"请输入 1 至 {count} 的编号，或 /help。"
    )


def _value(form: Field, line: str) -> Value:
    if isinstance(form, Number):
        return _amount(form, line)
    return _picks(form, line) if isinstance(form, Pick) else _text(form, line)


def _amount(form: Number, line: str) -> int:
    digits = fold(line)
    if re.fullmatch("[-+]?([0-9]{1,18}|[0-9]{1,3}(,[0-9]{3}){1,5})", digits):
        number = int(digits.replace(",", ""))
        if number in form.values:
            return number
    which = _which_numbers(form)
    raise Invalid(which.en, which.zh)


def _which_numbers(form: Number) -> Label:
    low, high = form.min, form.values[-1]
    en, zh = (f", in steps of {form.step}", f"，每档 {form.step}") if form.step > 1 else ("", "")
    return Label(f"Type a number from {low} to {high}{en}.", f"请输入 {low} 至 {high} 的整数{zh}。")


def _picks(form: Pick, line: str) -> list[str]:
    words = re.findall(r"[^\s,、]+", fold(line))
    picked = [form.items[_number(word, len(form.items))].id for word in words]
    if len(set(picked)) < len(picked):
        raise Invalid("Pick each one only once.", "同一项只能选一次。")
    if not form.is_set(picked):
        raise Invalid("Those do not go together here.", "所选的不是可用的组合。")
    if not form.min <= len(picked) <= form.max:
        how_many = _how_many(form)
        raise Invalid(how_many.en, how_many.zh)
    return picked


def _how_many(form: Pick) -> Label:
    if form.sets:
        return Label("Pick a set, with spaces between.", "请选一个组合，用空格分开。")
    most = min(form.max, len(form.items))
    en, zh = (
        (most, most) if form.min == most else (f"{form.min} to {most}", f"{form.min} 至 {most}")
    )
    if most > 1:
        return Label(f"Pick {en}, with spaces between.", f"请选 {zh} 项，用空格分开。")
    return Label(f"Pick {en}.", f"请选 {zh} 项。")


def _text(form: prompts.Text, line: str) -> str:
    if not form.min <= len(line) <= form.max:
        raise Invalid(
            f"Type {form.min} to {form.max} characters, not {len(line)}.",
            f"应为 {form.min} 至 {form.max} 个字，实际为 {len(line)} 个。",
        )
    return line


def _is_forced(form: Pick) -> bool:
    return form.min == len(form.items) and not (form.ordered and form.min > 1)
