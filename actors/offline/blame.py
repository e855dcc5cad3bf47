"""Places a game's exception in the game's own code."""

import traceback
from pathlib import Path

import trio

_ACTORS = Path(__file__).parents[1]
_ENGINE = (
    *(_ACTORS / part for part in ("table", "runtime", "offline")),
    _ACTORS.parent / "protocol",
    Path(trio.__file__).parent,
    Path(traceback.__file__).with_name("contextlib.py"),
)


def blame_rules(error: BaseException) -> str:
    """One line, for `RulesFailed` or whatever else came out of a step."""
    cause = error.__cause__ or error
    own = [
        frame
        for frame in traceback.extract_tb(cause.__traceback__)
        if not frame.filename.startswith("<")
        and not any(map(Path(frame.filename).is_relative_to, _ENGINE))
    ]
    where = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
    return f"{type(cause).__name__}: {cause}{where}"
