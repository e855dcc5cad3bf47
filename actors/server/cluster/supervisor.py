"""`--workers`: forks the workers, and keeps them running. No game or socket passes through it.

Forking gives a restarted worker the very games and card sets that the server began with. So this
process has no thread, no event loop and no open database.
"""

import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import TypeAlias

import structlog
from attrs import define

from actors.server.cluster.handoff import HATCH_BYTES, Crew
from protocol.errors import Failure

log = structlog.get_logger()

Work: TypeAlias = Callable[[Crew, Callable[[], None]], None]
"""A worker's life. Once it is serving, it must call what it is given every `PULSE_SECONDS`."""

PULSE_SECONDS = 1
_TICK_SECONDS = 0.2
_SILENT_SECONDS = 30
_STOP_SECONDS = 3
_LONGEST_PAUSE = 5
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)


@define
class _Post:
    """One worker's place, whichever process fills it."""

    number: int
    process: BaseProcess | None = None
    has_served: bool = False
    silent: float = 0
    pause: float = 0
    start_at: float = 0


def run_workers(count: int, work: Work, on_ready: Callable[[], None]) -> None:
    """Until SIGTERM or Ctrl-C."""
    with ExitStack() as owned:
        supervisor = _Supervisor(count, work, owned)
        for number in _STOP_SIGNALS:
            owned.callback(signal.signal, number, signal.signal(number, supervisor.ask_to_stop))
        owned.callback(supervisor.stop)
        supervisor.run(on_ready)


class _Supervisor:
    def __init__(self, count: int, work: Work, owned: ExitStack) -> None:
        def pair(kind: socket.SocketKind) -> list[socket.socket]:
            return [owned.enter_context(end) for end in socket.socketpair(type=kind)]

        self._work = work
        self._stopping = False
        self._posts = [_Post(number) for number in range(count)]
        self._pulses, self._lifeline = pair(socket.SOCK_STREAM)
        self._hatches = [pair(socket.SOCK_DGRAM) for _ in range(count)]
        for ends in self._hatches:
            for end in ends:
                end.setblocking(False)
                for buffer in (socket.SO_SNDBUF, socket.SO_RCVBUF):
                    end.setsockopt(socket.SOL_SOCKET, buffer, HATCH_BYTES)

    def ask_to_stop(self, *_: object) -> None:
        self._stopping = True

    def run(self, on_ready: Callable[[], None]) -> None:
        ready = False
        while not self._stopping:
            for post in self._posts:
                self._tend(post)
            if not ready and (ready := all(post.has_served for post in self._posts)):
                on_ready()
            began = time.monotonic()
            sentinels = [post.process.sentinel for post in self._posts if post.process]
            woken = wait([self._pulses, *sentinels], _TICK_SECONDS)
            for post in self._posts:
                # If the whole machine stood still, that is no worker's fault.
                post.silent += min(time.monotonic() - began, _TICK_SECONDS)
            for number in self._pulses.recv(4096) if self._pulses in woken else b"":
                post = self._posts[number]
                post.has_served, post.silent, post.pause = True, 0, post.pause / 2

    def stop(self) -> None:
        log.info("stopping")
        running = [post.process for post in self._posts if post.process]
        deadline = time.monotonic() + _STOP_SECONDS
        for process in running:
            process.terminate()
        for process in running:
            process.join(max(0, deadline - time.monotonic()))
            process.kill()
            process.join()

    def _tend(self, post: _Post) -> None:
        process = post.process
        if process is None:
            if time.monotonic() >= post.start_at:
                self._start(post)
        elif (status := process.exitcode) is not None and not self._stopping:
            if not post.has_served:
                raise Failure(f"Worker {post.number} could not start.")
            log.error("a worker has died, and will be restarted", worker=post.number, status=status)
            process.close()
            post.process, post.start_at = None, time.monotonic() + post.pause
            post.pause = min(_LONGEST_PAUSE, 4 * post.pause + _TICK_SECONDS)
        elif post.silent > _SILENT_SECONDS and post.has_served:
            # It may even hold the store's lock.
            log.error("a worker has stopped answering", worker=post.number)
            process.kill()
            post.silent = 0

    def _start(self, post: _Post) -> None:
        hatches = tuple(sender for sender, _ in self._hatches)
        crew = Crew(post.number, post.has_served, self._hatches[post.number][1], hatches)
        process = multiprocessing.get_context("fork").Process(target=self._be_worker, args=(crew,))
        process.start()
        post.process, post.silent = process, 0
        log.info("worker started", worker=post.number, pid=process.pid)

    def _be_worker(self, crew: Crew) -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        self._pulses.close()
        # A thread, so that not even a worker whose loop is stuck outlives its supervisor.
        threading.Thread(target=self._end_with_supervisor, daemon=True).start()
        structlog.contextvars.bind_contextvars(worker=crew.number)

        def pulse() -> None:
            with suppress(OSError):
                self._lifeline.send(bytes([crew.number]), socket.MSG_DONTWAIT)

        try:
            self._work(crew, pulse)
        except* Failure as failures:
            log.error("the worker cannot go on", cause=str(failures.exceptions[0]))
            sys.exit(1)

    def _end_with_supervisor(self) -> None:
        with suppress(OSError):
            self._lifeline.recv(1)
        os._exit(1)
