"""`teahouse replay`."""

from contextlib import closing
from urllib.parse import quote, urlencode

import orjson

from actors.journal.stores.opening import open_store
from actors.server.configuration import load_settings
from actors.table.history.replay import read_replay
from clients.http import fetch_json
from clients.sdk.urls import table_id
from clients.terminal.table.transcript import print_transcript
from protocol.errors import Failure
from protocol.text import Language
from teahouse.commands.arguments import File, Folder, Output, Url, write_output


def command(
    table: str,
    /,
    *,
    seat: str = "all",
    language: Language = "en",
    json: Output = None,
    data: Folder = None,
    store: Url = None,
    config: File = None,
    url: Url = None,
) -> None:
    """Print or export a finished game. It is safe while the server runs.

    Parameters
    ----------
    table
        The table's id, or its link.
    seat
        Whose view: a seat's number, "watcher", or "all" to show everything.
    language
        The language of the log.
    json
        Write every step to this file instead; - is standard output.
    data
        The server's data folder: your user's unless given.
    store
        The server's PostgreSQL URL, if it has one.
    config
        The server's settings file.
    url
        Ask a running server, instead of reading its data.
    """
    if sum(map(bool, (data, store, url))) > 1:
        raise Failure("Give only one of --data, --store and --url.")
    table = table_id(table)
    viewpoint = None if seat == "watcher" else seat
    if url:
        query = urlencode({"language": language} | ({"seat": viewpoint} if viewpoint else {}))
        replay = fetch_json(url, f"/replay/{quote(table, safe='')}?{query}")
    else:
        settings = load_settings({"data": data, "store": store}, config)
        with closing(open_store(settings.folder, None if data else settings.store)) as opened:
            replay = orjson.loads(read_replay(opened, table, viewpoint, language))
    if json is None:
        print_transcript(replay)
    else:
        write_output(json, orjson.dumps(replay, option=orjson.OPT_APPEND_NEWLINE))
