"""Loads a user's own Python file: a bot, or a game."""

import sys
import traceback
from hashlib import sha256
from pathlib import Path
from types import ModuleType
from typing import cast

from protocol.encoding import decode_text
from protocol.errors import Failure
from protocol.view import Bot

_PREFIX = "_teahouse_script_"


def is_script(name: str) -> bool:
    """Whether a word on the command line is a file, and not the name of a game or a bot."""
    return name.lower().endswith(".py")


def load_script(path: Path, name: str) -> object:
    """Run the file afresh, and return what it calls `name`."""
    if not path.is_file():
        raise Failure(f"{path}: there is no such file.")
    file = path.absolute()
    module = ModuleType(_PREFIX + sha256(bytes(file)).hexdigest()[:12])
    module.__file__ = str(file)
    sys.modules[module.__name__] = module
    if str(file.parent) not in sys.path:
        # It goes last, so that a neighbouring random.py cannot shadow the standard library's.
        sys.path.append(str(file.parent))
    try:
        # importlib's bytecode cache would miss an edit made within the same second.
        exec(compile(_source(file), file, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise Failure(blame(error, path)) from error
    _refuse_mixed_neighbours(file)
    if not hasattr(module, name):
        raise Failure(f"{path} does not define `{name}`.")
    return getattr(module, name)


def load_bot(path: Path) -> Bot:
    """Each call runs the file afresh, so that no two bots share a global."""
    answer = load_script(path, "answer")
    if not callable(answer):
        raise Failure(f"{path}: `answer` must be a function of the view and the prompt.")
    return cast(Bot, answer)


def blame(error: BaseException, path: Path, line: int | None = None) -> str:
    """One line that places an exception in the user's file or a neighbour, or else at `line`."""
    places = [(each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)]
    text = str(error)
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno))
        text = error.msg
    for filename, number in places:
        if Path(filename).parent == path.absolute().parent:
            path, line = path.with_name(Path(filename).name), number
    where = f"{path}, line {line}" if line else path
    return f"{where}: {type(error).__name__}{': ' if text else ''}{text}"


def _source(file: Path) -> str | bytes:
    """`compile` decodes bytes itself, but refuses the zeros in the UTF-16 that PowerShell saves."""
    data = file.read_bytes()
    return decode_text(data) if b"\0" in data else data


def _refuse_mixed_neighbours(file: Path) -> None:
    """Python keeps one module of each name, so v2/bot.py would silently get v1/strategy.py."""
    for neighbour in file.parent.glob("*.py"):
        loaded = getattr(sys.modules.get(neighbour.stem), "__file__", None)
        if loaded and (folder := Path(loaded).parent) != file.parent:
            scripts = (each for name, each in sys.modules.items() if name.startswith(_PREFIX))
            if any(Path(each.__file__ or "").parent == folder for each in scripts):
                raise Failure(f"{neighbour} and {loaded} cannot both be imported. Rename one.")
