"""Finds the line of a game's own code from which an exception came."""

import traceback
from pathlib import Path

import attr
import cattrs
import trio

from actors.table.rules.table import RulesFailed

_ROOT = Path(__file__).parents[2]
_ENGINE = (
    *(_ROOT / "actors" / part for part in ("table", "runtime", "testing")),
    _ROOT / "protocol",
    _ROOT / "teahouse" / "arena",
    _ROOT / "teahouse" / "commands",
    _ROOT / "teahouse" / "registry",
    *(Path(library.__file__ or "").parent for library in (attr, cattrs, trio)),
)
_STANDARD_LIBRARY = Path(traceback.__file__).parent


def blame_rules(error: BaseException) -> str:
    """One line, for `RulesFailed` or whatever else came out of a game's code."""
    cause = (isinstance(error, RulesFailed) and error.__cause__) or error
    own = [frame for frame in traceback.extract_tb(cause.__traceback__) if is_own(frame.filename)]
    where = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
    return f"{type(cause).__name__}: {cause}{where}"


def is_own(filename: str) -> bool:
    path = Path(filename)
    standard = path.is_relative_to(_STANDARD_LIBRARY) and "site-packages" not in path.parts
    return not (filename.startswith("<") or standard or any(map(path.is_relative_to, _ENGINE)))
