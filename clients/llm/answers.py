"""A prompt's answers as a model gives them: their JSON Schema, and the reading of a reply."""

import re
from collections.abc import Mapping
from contextlib import suppress
from json import JSONDecoder
from typing import Any

from attrs import evolve

from protocol.codec.json import parse
from protocol.errors import Invalid, Refusal
from protocol.ids import Json
from protocol.messages.prompts import Answer, Field, Number, Option, Pick, Prompt, Text
from protocol.view import checked_answer

_LONGEST_TALK = 200
_LONGEST_REPLY = 100_000
_MOST_OBJECTS = 200
_LONGEST_ENUM = 200
_PASSES = {"pass", "pass_all"}
_OBJECT_START = re.compile(r'\{\s*"')
_SAY = {"anyOf": [{"type": "null"}, {"type": "string", "maxLength": _LONGEST_TALK}]}


class Unreadable(Invalid):
    """A reply holds no answer at all."""


def answer_schema(prompt: Prompt | None) -> Json:
    """The JSON Schema of a reply to `seat_as_text`. With no prompt, the reply is only talk.

    The move is nested because some endpoints take no `anyOf` at the root.
    """
    if prompt is None:
        return _object({"say": _SAY})
    plain = [option.id for option in prompt.options if not option.inputs]
    moves = [_move(plain, ())] if plain else []
    moves += [_move([option.id], option.inputs) for option in prompt.options if option.inputs]
    return _object({"move": {"anyOf": moves}, "say": _SAY})


def read_answer(reply: str, prompt: Prompt) -> Answer:
    """The answer in a model's reply. Raises `Invalid`, with a reason to send back to the model.

    It is the last JSON object that has a `move` or an `option`. Prose is never taken for a move.
    """
    found = _last_object(reply, "move", "option")
    move = found.get("move", found)
    if not isinstance(move, dict) or "option" not in move:
        raise Invalid("expected an object with an option.", "应为含 option 的对象。", "move")
    option_id, inputs = _id(move["option"]), move.get("inputs") or {}
    if isinstance(inputs, dict) and (option := prompt.option(option_id)):
        inputs = _inputs(option, inputs)
    try:
        return checked_answer(Answer(option_id, inputs, _talk(found)), prompt)
    except Refusal as refusal:
        raise Invalid(refusal.label.en, refusal.label.zh) from None


def read_remark(reply: str) -> str | None:
    """The line in a reply that is only talk. Raises `Unreadable`."""
    return _talk(_last_object(reply, "say"))


def only_answer(prompt: Prompt) -> Answer | None:
    """The prompt's answer, if it has just one. Passing for longer is no choice beside passing."""
    if {option.id for option in prompt.options} == _PASSES and prompt.default == "pass":
        return prompt.default_answer()
    option, *others = prompt.options
    return None if others or not all(map(_is_forced, option.inputs)) else prompt.default_answer()


def fallback_answer(prompt: Prompt) -> Answer:
    """The default, with dots where it would leave a text too short."""
    default = prompt.default_answer()
    forms = next(option.inputs for option in prompt.options if option.id == default.option)
    texts = {form.name: "." * form.min for form in forms if isinstance(form, Text)}
    return evolve(default, inputs={**default.inputs, **texts})


def _is_forced(form: Field) -> bool:
    if isinstance(form, Text):
        return form.max == 0
    if isinstance(form, Number):
        return len(form.values) == 1
    if form.ordered and min(form.max, len(form.items)) > 1:
        return False
    if form.sets:
        return len(form.sets) == 1 and not any(item.group for item in form.items)
    return form.max == 0 or form.min == len(form.items)


def _object(properties: Json) -> Json:
    closed = {"required": list(properties), "additionalProperties": False}
    return {"type": "object", "properties": properties, **closed}


def _move(options: list[str], forms: tuple[Field, ...]) -> Json:
    inputs = _object({form.name: _value(form) for form in forms})
    return _object({"option": {"type": "string", "enum": options}, "inputs": inputs})


def _value(form: Field) -> Json:
    if isinstance(form, Text):
        return {"type": "string", "minLength": form.min, "maxLength": form.max}
    if isinstance(form, Number):
        if form.step > 1 and len(form.values) <= _LONGEST_ENUM:
            return {"type": "integer", "enum": list(form.values)}
        return {"type": "integer", "minimum": form.min, "maximum": form.max}
    ids = [item.id for item in form.items]
    items = {"type": "string", "enum": ids} if ids else {"type": "string"}
    most = min(form.max, len(ids))
    array = {"type": "array", "items": items, "minItems": form.min, "maxItems": most}
    if form.sets and len(form.sets) <= _LONGEST_ENUM and not form.ordered:
        return {**array, "enum": [list(each) for each in form.sets]}
    return array


def _last_object(reply: str, *keys: str) -> Json:
    # What a model thinks aloud may hold moves that it then decided against.
    text = reply.rpartition("</think>")[2].partition("<think>")[0][-_LONGEST_REPLY:]
    found, end = None, 0
    for start in [each.start() for each in _OBJECT_START.finditer(text)][-_MOST_OBJECTS:]:
        if start >= end:
            with suppress(ValueError, RecursionError):
                _, end = JSONDecoder().raw_decode(text, start)
                # Read again by our own parser, which refuses what could not be sent on.
                value = parse(text[start:end])
                found = value if any(key in value for key in keys) else found
    if found is None:
        key = keys[0]
        raise Unreadable(f'It has no JSON object with "{key}".', f'没有含 "{key}" 的 JSON 对象。')
    return dict(found)


def _inputs(option: Option, given: Mapping[str, Any]) -> Json:
    """Models write `3` for the id "3", and one id for a list of one. Neither is in doubt."""
    inputs = {}
    for form in option.inputs:
        if (value := given.get(form.name)) is None:
            continue
        if isinstance(form, Pick):
            value = [_id(each) for each in (value if isinstance(value, list) else [value])]
        inputs[form.name] = value
    return inputs


def _id(value: Any) -> Any:
    return str(value) if type(value) is int else value


def _talk(reply: Json) -> str | None:
    line = reply.get("say")
    return " ".join(line.split())[:_LONGEST_TALK] or None if isinstance(line, str) else None
