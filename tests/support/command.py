"""A `teahouse` command, run in this process.

Use `tests.support.process` where the process itself matters: for signals, pipes, the terminal's
encoding or start-up, and for a server that is to keep running.
"""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, TextIOWrapper
from subprocess import CompletedProcess
from unittest.mock import patch

import structlog
import trio

from teahouse.cli import main
from tests.support.process import clean_environment


def teahouse(*arguments, **variables):
    """Run a command to its end. It blocks the caller's event loop, as `subprocess.run` would."""
    words = ["teahouse", *map(str, arguments)]
    out, err = (TextIOWrapper(BytesIO(), "utf-8", write_through=True) for _ in range(2))
    logging = structlog.get_config()
    with (
        patch.object(sys, "argv", words),
        patch.dict(os.environ, clean_environment(**variables), clear=True),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            if trio.lowlevel.in_trio_run():
                # Commands call `trio.run`, and a thread can be in only one of those.
                with ThreadPoolExecutor(1) as thread:
                    status = thread.submit(_exit_status).result()
            else:
                status = _exit_status()
        finally:
            structlog.configure(**logging)
    return CompletedProcess(
        words, status, *(each.buffer.getvalue().decode() for each in (out, err))
    )


def _exit_status():
    try:
        main()
    except SystemExit as ended:
        if isinstance(ended.code, str):
            print(ended.code, file=sys.stderr)
            return 1
        return ended.code or 0
    return 0
