"""`teahouse replay`."""

import os
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated
from urllib.parse import quote, urlencode

import orjson
from cyclopts import Parameter

from actors.journal.opening import open_store
from actors.server.settings import load_settings
from actors.table.replay import read_replay
from clients.http import fetch_json
from clients.terminal.transcript import print_transcript
from protocol.ids import TableId
from protocol.text import Language


def command(
    table: str,
    *,
    seat: str = "all",
    language: Language = "en",
    json: Annotated[Path | None, Parameter(allow_leading_hyphen=True)] = None,
    data: str | None = None,
    store: str | None = None,
    config: Path | None = None,
    url: str | None = None,
) -> None:
    """Print or export a finished game. It is safe while the server runs.

    Parameters
    ----------
    table
        The table's id.
    seat
        Whose view: a seat's number, "watcher", or "all" to show everything.
    language
        The language of the log.
    json
        Write every step to this file instead; - is standard output.
    data
        The server's data folder.
    store
        The server's PostgreSQL URL, if it has one.
    config
        The server's settings file.
    url
        Ask a running server, instead of reading its data.
    """
    viewpoint = None if seat == "watcher" else seat
    if url:
        query = urlencode({"language": language} | ({"seat": viewpoint} if viewpoint else {}))
        replay = fetch_json(url, f"/replay/{quote(table, safe='')}?{query}")
    else:
        settings = load_settings({"data": data, "store": store}, os.environ, config)
        with closing(open_store(settings.folder, settings.store)) as opened:
            replay = orjson.loads(read_replay(opened, TableId(table), viewpoint, language))
    if json is None:
        print_transcript(replay)
    elif str(json) == "-":
        sys.stdout.buffer.write(orjson.dumps(replay, option=orjson.OPT_APPEND_NEWLINE))
    else:
        json.write_bytes(orjson.dumps(replay, option=orjson.OPT_APPEND_NEWLINE))
