"""A checkpoint: what a game can be started again from, without its earlier inputs.

It is kept inside the record of the step during which it was taken, so the two are committed
together. It holds the game's secrets, so no frame or replay may ever include it.
"""

import zlib
from base64 import b64decode, b64encode
from typing import Any, TypeAlias, TypeVar

import orjson
from attrs import frozen
from cattrs import BaseValidationError, transform_error
from cattrs.gen import make_dict_unstructure_fn, override
from cattrs.preconf.orjson import make_converter

from actors.table.model.seating import Seating
from protocol.ids import Seat

T = TypeVar("T")

SavedClocks: TypeAlias = tuple[list[int], int]
"""Each seat's time bank, and the increment, in milliseconds."""

# The protocol's converter is too strict for a game's state, which often has seats as keys.
_CONVERTER = make_converter(forbid_extra_keys=True)


@frozen
class SavedRules:
    """The rules' side of the table, at the moment that they called `table.checkpoint`."""

    state: Any
    words_drawn: int
    talk: Any
    timer: tuple[str, int, bool] | None
    open_prompts: dict[Seat, int]
    last_prompts: list[int]
    clocks: SavedClocks | None = None


# Release 0.1 refuses a key that it does not know, so a game with no clocks writes none.
_CONVERTER.register_unstructure_hook(
    SavedRules,
    make_dict_unstructure_fn(SavedRules, _CONVERTER, clocks=override(omit_if_default=True)),
)


@frozen
class Checkpoint:
    """All but `rules` is the referee's state at the end of the step."""

    rules: SavedRules
    seating: Seating
    misses: dict[Seat, int]
    timer_since: int
    open_prompts: dict[Seat, int]


def encode_state(value: object) -> orjson.Fragment:
    """Encode state at once, since the rules go on changing it."""
    try:
        return orjson.Fragment(_encode(value))
    except TypeError as error:
        raise TypeError(f"{error}. Make it a dataclass or an attrs class.") from None


def decode_state(data: Any, cls: type[T]) -> T:
    try:
        return _CONVERTER.structure(data, cls)
    except BaseValidationError as error:
        faults = "; ".join(transform_error(error, "state")[:3])
        raise TypeError(f"the saved state does not fit its annotations: {faults}") from None


def write_checkpoint(checkpoint: Checkpoint) -> str:
    return b64encode(zlib.compress(_encode(checkpoint), 1)).decode()


def read_checkpoint(text: str) -> Checkpoint:
    """Damage is noticed by zlib's checksum."""
    return decode_state(orjson.loads(zlib.decompress(b64decode(text))), Checkpoint)


def _encode(value: object) -> bytes:
    return orjson.dumps(_CONVERTER.unstructure(value), option=orjson.OPT_NON_STR_KEYS)
