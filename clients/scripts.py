"""Loads a user's own Python file: a bot, or a game."""

import sys
import traceback
from hashlib import sha256
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

from protocol.errors import Failure


def load_script(path: Path, name: str) -> object:
    """Run the file afresh, and return what it calls `name`."""
    if not path.is_file():
        raise Failure(f"{path}: there is no such file.")
    module_name = f"_teahouse_script_{sha256(bytes(path.resolve())).hexdigest()[:12]}"
    spec = spec_from_file_location(module_name, path)
    if spec is None or spec.loader is None:
        raise Failure(f"{path}: expected a Python file, ending in .py.")
    module = sys.modules[module_name] = module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except SyntaxError as error:
        raise Failure(f"{path}, line {error.lineno}: {error.msg}") from error
    except Exception as error:
        raise Failure(blame(error, path)) from error
    if not hasattr(module, name):
        raise Failure(f"{path} does not define `{name}`.")
    return getattr(module, name)


def blame(error: BaseException, path: Path) -> str:
    """One line that places an exception in the user's file."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if Path(frame.filename).resolve() == path.resolve()]
    where = f"{path}, line {lines[-1]}" if lines else str(path)
    return f"{where}: {type(error).__name__}: {error}"
