"""`teahouse watch`."""

import time
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from importlib.resources import files
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import trio
from cyclopts import Parameter, validators

from actors.journal.stores.sqlite import SqliteStore
from actors.server.process import serve
from actors.server.settings import Settings
from actors.testing.arena.record import Line, read_record
from actors.testing.arena.replaying import as_finished_table
from protocol.errors import Failure
from protocol.ids import TableId
from protocol.text import printable, quoted
from teahouse.commands.arguments import File
from teahouse.registry import game_ids, load_game

_GAMES_UNLESS_NAMED = 20


def command(
    record: Path,
    /,
    *numbers: int,
    game: File = None,
    port: Annotated[int, Parameter(validator=validators.Number(gte=0, lte=65535))] = 0,
) -> None:
    """Watch games of an arena's record in the browser. No bot or model is asked again.

    Parameters
    ----------
    record
        The file that `teahouse arena --record` wrote.
    numbers
        The games to watch. By default the record's first twenty.
    game
        The Python file that defines the game, if it is not installed.
    port
        Where to serve them, on this machine only. By default any that is free.
    """
    lines = _choose(record, numbers)
    played = lines[0].run.game
    # A record may be someone else's, so it cannot name code to run.
    if game is None and played not in game_ids():
        raise Failure(f"Give --game, with the file that defines {quoted(played)}.")
    loaded = load_game(str(game or played))
    if loaded.id != played:
        raise Failure(f"{game} defines {loaded.id}, but the record is of {quoted(played)}.")
    writes = [trio.run(as_finished_table, loaded, line, _table(line)) for line in lines]
    with TemporaryDirectory(prefix="teahouse-") as folder:
        with closing(SqliteStore.open(Path(folder))) as store:
            store.commit(writes, time.time())
        web = Path(str(files("clients"))) / "web"
        serve(Settings(port=port, data=folder), {loaded.id: loaded}, web, partial(_greet, lines))


def _choose(record: Path, numbers: Sequence[int]) -> list[Line]:
    lines = (line for line in read_record(record) if not numbers or line.number in numbers)
    found = {line.number: line for line in islice(lines, None if numbers else _GAMES_UNLESS_NAMED)}
    for number in numbers:
        if number not in found:
            raise Failure(f"{record} has no game {number}.")
    if not found:
        raise Failure(f"{record} has no games.")
    return [found[number] for number in sorted(found)]


def _table(line: Line) -> TableId:
    return TableId(f"game{line.number}")


def _greet(lines: Sequence[Line], settings: Settings) -> None:
    for line in lines:
        link = f"http://{settings.host}:{settings.port}/#/replay/{_table(line)}?seat=all"
        winners = ", ".join(sorted({seat.bot for seat in line.result.seats if seat.won}))
        print(printable(f"{link}  won by {winners or 'nobody'} ({line.result.reason})"))
    print("Open a link in a browser. Ctrl-C stops.", flush=True)
