"""Finds one person's name and words in a finished game's record, to copy them out or erase them.

A name is looked for only where people read: in labels, in talk, and under keys such as `name`. So
a player called "vote" cannot damage what a replay's page needs to draw the game.
"""

import re
from collections.abc import Callable
from copy import deepcopy
from typing import Any

import orjson
from attrs import Factory, define

from protocol.club import ERASED
from protocol.codec.patch import merge
from protocol.ids import Json, PlayerId, Seat


@define(eq=False)
class Traces:
    """Owns what is known so far of one player at one table. Give it every step, in order."""

    _player: PlayerId
    _awaited_as: str | None = None
    """At a rematch, the name that the player had in the game before."""
    lines: list[str] = Factory(list)
    """All that the player typed."""
    seat: Seat | None = None
    _name: str | None = None
    _players: Json = Factory(dict)
    _said: set[str] = Factory(set)

    def erase(self, data: bytes) -> bytes | None:
        """The step without this player's name and words. None if it has neither, or is damaged."""
        try:
            before = orjson.loads(data)
            step = self._erased(orjson.loads(data))
        except (ValueError, KeyError, TypeError, AttributeError):
            return None
        return None if step == before else orjson.dumps(step)

    def _erased(self, step: Json) -> Json:
        given = step["input"]
        table = step.get("public", {}).get("table", {})
        self._follow_seat(given, table.get("players", {}))
        if awaited := table.get("awaited"):
            table["awaited"] = [ERASED if name == self._awaited_as else name for name in awaited]
        if given["type"] == "sit" and given["player"] == self._player:
            given |= {"name": ERASED, "erased": True}
        if self._name is None:
            return step
        # A checkpoint has names and talk in it, and a finished game has no use for one.
        step.pop("checkpoint", None)
        typed = self._typed(given) if given.get("seat") == self.seat else []
        rename = _replacer([self._name], [each["name"] for each in self._players.values()])
        reword = _replacer([self._name, *typed], [each["name"] for each in self._players.values()])
        for event in step.get("events", ()):
            body, label = event[2:4]
            if body.get("seat") == self.seat:
                body |= {k: ERASED for k, value in body.items() if k != "type" and value in typed}
            event[2] = self._without(body, "", rename)
            event[3] = label and {language: reword(text) for language, text in label.items()}
        for part in {"input", "public", "private"} & step.keys():
            step[part] = self._without(step[part], "", rename)
        if isinstance(inputs := step["input"].get("inputs"), dict):
            inputs |= {key: rename(text) for key, text in inputs.items() if isinstance(text, str)}
        return step

    def _follow_seat(self, given: Json, patch: Json) -> None:
        """Names are unique at a table, so the name shows where closing up has moved its player."""
        merge(self._players, deepcopy(patch))
        if given["type"] == "sit" and given["player"] == self._player:
            name = self._players[str(given["seat"])]["name"]
            # Steps are rewritten from the last, so all those after an erased one are clean.
            self._name, self.seat = (None, None) if given.get("erased") else (name, given["seat"])
        elif patch:
            seats = (int(s) for s, each in self._players.items() if each["name"] == self._name)
            self.seat = next(seats, None)
            self._name = None if self.seat is None else self._name

    def _typed(self, given: Json) -> list[str]:
        """Take the player's own words out of an input, and return them."""
        fields = (
            given.get("inputs", {}) if given["type"] == "answer" and not given.get("bot") else {}
        )
        fields = given if given["type"] == "say" else fields
        keys = ["text"] if fields is given else [k for k, v in fields.items() if isinstance(v, str)]
        typed = [fields[key] for key in keys if fields[key].strip()]
        fields |= {key: ERASED for key in keys if fields[key].strip()}
        self.lines += typed
        # Rules may trim a line before they show it.
        forms = [*typed, *(text.strip() for text in typed)]
        self._said.update(forms)
        return forms

    def _without(self, value: Any, key: str, rename: Callable[[str], str]) -> Any:
        if isinstance(value, dict):
            # What is keyed by seat, such as `names`, goes by the key above it.
            return {
                k: self._without(each, key if k.isdecimal() else k, rename)
                for k, each in value.items()
            }
        if isinstance(value, list):
            return [self._without(each, key, rename) for each in value]
        if not isinstance(value, str):
            return value
        if key in ("text", "en", "zh"):
            return rename(value)
        is_name = key in ("name", "names") and value == self._name
        return ERASED if is_name or (key in ("line", "lines") and value in self._said) else value


def _replacer(unwanted: list[str], others: list[str]) -> Callable[[str], str]:
    """Replaces whole words. The longest match wins, so "ann (2)" stays when "ann" goes."""
    texts = sorted({*unwanted, *others, ERASED}, key=len, reverse=True)
    pattern = re.compile(rf"(?<![A-Za-z0-9])(?:{'|'.join(map(re.escape, texts))})(?![A-Za-z0-9])")
    return lambda text: pattern.sub(lambda m: ERASED if m[0] in unwanted else m[0], text)
