"""Kinds of argument that several commands take."""

import sys
from pathlib import Path
from typing import Annotated, TypeAlias

from cyclopts import Parameter, validators

from protocol.codec.json import parse
from protocol.errors import Failure, Invalid
from protocol.ids import Json

Count: TypeAlias = Annotated[int, Parameter(validator=validators.Number(gte=1))]
Seconds: TypeAlias = Annotated[float, Parameter(validator=validators.Number(gt=0, lte=86_400))]
ContextChars: TypeAlias = Annotated[int, Parameter(validator=validators.Number(gte=3000))]

Output: TypeAlias = Annotated[Path | None, Parameter(allow_leading_hyphen=True, metavar="FILE")]
Url: TypeAlias = Annotated[str | None, Parameter(metavar="URL")]
Folder: TypeAlias = Annotated[str | None, Parameter(metavar="DIR")]
File: TypeAlias = Annotated[Path | None, Parameter(metavar="FILE")]


def write_output(file: Path, data: bytes) -> None:
    """`-` is standard output."""
    if str(file) == "-":
        sys.stdout.buffer.write(data)
    else:
        file.write_bytes(data)


def read_options(text: str | None) -> Json:
    """A game's options, from `--options`."""
    try:
        options = {} if text is None else parse(text)
    except Invalid as fault:
        raise Failure(f"--options: {fault}") from None
    if not isinstance(options, dict):
        raise Failure('--options: expected a JSON object, such as {"language": "zh"}.')
    return options
