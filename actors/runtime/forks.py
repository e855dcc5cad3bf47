"""Calls one function in other processes, which are forks of the server as it was at its start.

A fork has the server's very games and card sets, though they cannot be pickled and their files may
have changed since. Forking is safe only before there are threads, so one process is forked then,
and forks the others on demand. Each ends when its socket closes, and so never outlives the server.
"""

import faulthandler
import gc
import os
import signal
import socket
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any, NoReturn

from attrs import Factory, define

_NICENESS = 10
# On a busy machine a fork gets about a tenth of a core.
_SLOWEST = 10


class ForkDied(Exception):
    """The call ran out of time, or took its process down."""


@define(eq=False)
class Forks:
    """Owns the sockets of the forks that are idle. Any thread may call it."""

    _origin: socket.socket
    _idle: deque[Connection] = Factory(deque)

    def call(self, job: object) -> Any:
        """Blocks. There are as many forks as there have been calls at once."""
        fork = self._take()
        try:
            fork.send(job)
            result = fork.recv()
        except (EOFError, OSError):
            fork.close()
            raise ForkDied from None
        self._idle.append(fork)
        return result

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    def _take(self) -> Connection:
        with suppress(IndexError):
            # An idle fork has nothing to say, unless it has been killed.
            while (fork := self._idle.pop()).poll():
                fork.close()
            return fork
        ours, theirs = socket.socketpair()
        with ours, theirs:
            socket.send_fds(self._origin, [b"."], [theirs.fileno()])
            return Connection(ours.detach())


@contextmanager
def open_forks(function: Callable[[Any], object], seconds: float) -> Iterator[Forks]:
    """Call this before opening any file or socket that must close with the server. Unix only.

    Each call may have `seconds` of CPU time.
    """
    ours, theirs = socket.socketpair()
    with ours:
        with theirs:
            if (child := os.fork()) == 0:
                ours.close()
                _then_exit(lambda: _fork_on_demand(theirs, function, seconds))
            os.waitpid(child, 0)
        forks = Forks(ours)
        try:
            yield forks
        finally:
            forks.close()


def _fork_on_demand(origin: socket.socket, function: Callable[[Any], object], limit: float) -> None:
    # Forking twice leaves the server no child to wait for.
    if os.fork():
        return
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    os.nice(_NICENESS)
    gc.freeze()
    while sockets := socket.recv_fds(origin, 1, 1)[1]:
        with Connection(sockets[0]) as server:
            if os.fork() == 0:
                origin.close()
                signal.signal(signal.SIGCHLD, signal.SIG_DFL)
                _then_exit(lambda: _answer(server, function, limit))


def _answer(server: Connection, function: Callable[[Any], object], seconds: float) -> None:
    # Either limit writes the stack to the server's log and ends this process.
    faulthandler.register(signal.SIGPROF, file=2, chain=True)
    while True:
        job = server.recv()
        signal.setitimer(signal.ITIMER_PROF, seconds)
        faulthandler.dump_traceback_later(_SLOWEST * seconds, exit=True, file=2)
        result = function(job)
        faulthandler.cancel_dump_traceback_later()
        signal.setitimer(signal.ITIMER_PROF, 0)
        server.send(result)


def _then_exit(work: Callable[[], object]) -> NoReturn:
    """A fork must never return into the server's code, nor run its clean-up."""
    try:
        work()
    finally:
        os._exit(0)
