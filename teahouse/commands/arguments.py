"""Kinds of argument that several commands take."""

from typing import Annotated, TypeAlias

from cyclopts import Parameter, validators

from protocol.codec import parse
from protocol.errors import Failure, Invalid
from protocol.ids import Json

Count: TypeAlias = Annotated[int, Parameter(validator=validators.Number(gte=1))]
Seconds: TypeAlias = Annotated[float, Parameter(validator=validators.Number(gt=0, lte=86_400))]


def read_options(text: str | None) -> Json:
    """A game's options, from `--options`."""
    try:
        options = {} if text is None else parse(text)
    except Invalid as fault:
        raise Failure(f"--options: {fault}") from None
    if not isinstance(options, dict):
        raise Failure('--options: expected a JSON object, such as {"language": "zh"}.')
    return options
