"""What makes a prompt one that any client can answer."""

from collections import Counter
from collections.abc import Iterable, Iterator

from protocol.messages.prompts import Number, Option, Pick, Prompt
from protocol.text import Label


def flaws(prompt: Prompt, seats: range) -> Iterator[str]:
    yield from _unlabelled("it", prompt.label)
    yield from _bad_ids("option", (option.id for option in prompt.options))
    if prompt.seconds is not None and prompt.seconds <= 0:
        yield f"it allows {prompt.seconds} seconds"
    for option in prompt.options:
        for flaw in _option_flaws(option, seats):
            yield f"in option {option.id!r}, {flaw}"


def _option_flaws(option: Option, seats: range) -> Iterator[str]:
    yield from _unlabelled("it", option.label)
    yield from _bad_ids("input", (form.name for form in option.inputs))
    for form in option.inputs:
        if not isinstance(form, Number) and not 0 <= form.min <= form.max:
            yield f"{form.name!r} asks for {form.min} to {form.max}"
        if isinstance(form, Pick):
            if form.min > len(form.items):
                yield f"{form.name!r} asks for {form.min} of {len(form.items)} items"
            yield from _bad_ids("item", (item.id for item in form.items))
            yield from _set_flaws(form)
            for item in form.items:
                yield from _unlabelled(f"item {item.id!r}", item.label)
                if item.seat is not None and item.seat not in seats:
                    yield f"item {item.id!r} names seat {item.seat!r}, which does not exist"


def _set_flaws(form: Pick) -> Iterator[str]:
    offered = {item.id for item in form.items}
    for ids in form.sets or ():
        if not offered.issuperset(ids) or len(set(ids)) < len(ids):
            yield f"{form.name!r} has the set {list(ids)}, which is not made of its distinct items"


def _bad_ids(kind: str, ids: Iterable[object]) -> Iterator[str]:
    for name, count in Counter(ids).items():
        if not isinstance(name, str) or not name:
            yield f"an {kind} is called {name!r}, and needs a string that is not empty"
        elif count > 1:
            yield f"{count} {kind}s are called {name!r}"


def _unlabelled(what: str, label: object) -> Iterator[str]:
    text = label.en if isinstance(label, Label) else label
    if not isinstance(text, str):
        yield f"{what} has the label {text!r}, which is not text"
    elif not text:
        yield f"{what} has no label"
