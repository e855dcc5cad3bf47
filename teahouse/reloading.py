"""`serve --reload`: runs the server in a child process, and starts it again after each edit.

A restart loses nothing, so open tables carry on under the new code and their players reconnect.
"""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path

from watchfiles import Change, watch

from actors.server.settings import Settings
from protocol.errors import Failure

_SOURCES = (".py", ".js")
_POLL_MS = 500


def serve_and_reload(words: Sequence[str], settings: Settings, config: Path | None) -> None:
    """`words` are the child's command line. Runs until SIGTERM or Ctrl-C."""
    named = (*settings.games, *settings.words, *settings.cards, *settings.packages, config)
    files = {Path(name).resolve() for name in named if name}
    # Folders are watched, and not files, since an editor may save by replacing one.
    folders = {file.parent for file in files if file.parent.is_dir()} | {*_installed_folders()}
    if not folders:
        raise Failure("--reload has nothing to watch. Give --game FILE, or install your game.")

    def matters(_: Change, name: str) -> bool:
        path = Path(name)
        return path in files or (path.suffix in _SOURCES and not path.name.startswith("."))

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server: subprocess.Popen[bytes] | None = None
    has_failed = False
    try:
        # The first time-out starts the server, so that no edit can come before the watch.
        for changes in watch(
            *folders,
            watch_filter=matters,
            recursive=False,
            rust_timeout=_POLL_MS,
            yield_on_timeout=True,
        ):
            if changes:
                names = ", ".join(sorted({Path(name).name for _, name in changes}))
                print(f"Reloading after a change to {names}.", flush=True)
            if changes or server is None:
                _stop(server)
                server, has_failed = _start(words), False
            elif server.poll() is not None and not has_failed:
                has_failed = True
                print("The server has stopped. It will start again at your next edit.", flush=True)
    except KeyboardInterrupt:
        pass
    finally:
        _stop(server)


def _installed_folders() -> Iterator[Path]:
    """Where other people's installed games have their code. Nothing of theirs is imported."""
    for entry in entry_points(group="teahouse.games"):
        spec = find_spec(entry.module.partition(".")[0])
        if spec and spec.submodule_search_locations:
            for root in spec.submodule_search_locations:
                yield from {file.parent.resolve() for file in Path(root).rglob("*.py")}
        elif spec and spec.origin:
            yield Path(spec.origin).parent.resolve()


def _start(words: Sequence[str]) -> "subprocess.Popen[bytes]":
    # Python's bytecode cache would miss a second edit within the same second.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    return subprocess.Popen([sys.executable, "-m", "teahouse", *words], env=environment)


def _stop(server: "subprocess.Popen[bytes] | None") -> None:
    if server:
        server.terminate()
        try:
            server.wait(5)
        except subprocess.TimeoutExpired:
            # Rules that loop for ever never let the server see the signal.
            server.kill()
            server.wait()
