"""`teahouse new`."""

import keyword
import re
import shlex
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from string import Template
from typing import Annotated

from cyclopts import Parameter

from protocol.errors import Failure
from protocol.text import quoted
from teahouse.registry import game_ids


def command(folder: Path, /, *, name: Annotated[str | None, Parameter(name="--id")] = None) -> None:
    """Make an installable package with a small game, a bot and tests.

    Parameters
    ----------
    folder
        Where to make it. It must be new or empty.
    name
        The game's id, which also names its Python package. By default, the folder's name.
    """
    game = _game_id(name or re.sub(r"[-. ]+", "_", folder.resolve().name.lower()))
    # A repository that has just been made or cloned counts as empty.
    if folder.exists() and any(each.name != ".git" for each in folder.iterdir()):
        raise Failure(f"{folder} is not empty. Name a new folder.")
    starter = Path(str(files("teahouse"))) / "starter"
    for source in starter.rglob("*.txt"):
        parts = source.relative_to(starter).with_suffix("").parts
        target = folder.joinpath(*(game if part == "package" else part for part in parts))
        target.parent.mkdir(parents=True, exist_ok=True)
        text = Template(source.read_text("utf-8"))
        target.write_text(text.substitute(id=game, title=game.replace("_", " ").title()), "utf-8")
    print(f"Made the game {game}. Next:")
    print(f"  cd {shlex.quote(str(folder))}")
    print("  pip install -e '.[test]'")
    print("  pytest")
    print("  teahouse serve --reload")


def _game_id(name: str) -> str:
    if not re.fullmatch("[a-z]([a-z0-9_]{0,38}[a-z0-9])?", name) or keyword.iskeyword(name):
        rule = "up to 40 of a-z, 0-9 and _, with a letter first, and no Python keyword"
        raise Failure(f"{quoted(name)} cannot be a game's id. Give --id: {rule}.")
    # An empty folder of that name in the working directory is found too, but has no origin.
    if name in (*game_ids(), "tests") or ((spec := find_spec(name)) and spec.origin):
        raise Failure(f"A game or a Python module is already called {name}. Give another --id.")
    return name
