"""Starts a `teahouse` command in a process of its own, without the cost of importing it again.

Each is forked from one process that has imported the server and loaded the games, and has run
nothing else. That saves over a second each time. Signals, files and sockets are as real as ever.
"""

import multiprocessing
import os
import sys

from teahouse.cli import main

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(["tests.support.preloaded"])


def fork_teahouse(words, environment, log):
    """The process, and its standard output as a file. Its standard error is appended to `log`."""
    ours, theirs = _CONTEXT.Pipe(duplex=False)
    with ours, theirs:
        process = _CONTEXT.Process(target=_run, args=(words, environment, theirs, log))
        process.start()
        return process, os.fdopen(os.dup(ours.fileno()), "rb")


def _run(words, environment, output, log):
    with output, log.open("ab") as errors:
        os.dup2(output.fileno(), 1)
        os.dup2(errors.fileno(), 2)
    # The old objects remember what kind of file they were opened on.
    sys.stdout = os.fdopen(1, "w", closefd=False)
    sys.stderr = os.fdopen(2, "w", buffering=1, errors="backslashreplace", closefd=False)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["teahouse", *words]
    main()
