"""`--workers`: forks the workers, and keeps them running. No game or socket passes through it.

Forking gives a restarted worker the same games and card sets that the server began with. To make
forking safe, this process has no thread, no event loop and no open database.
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

from actors.server.cluster.handoff import HANDOFF_BUFFER_BYTES, Handoff
from protocol.errors import Failure

log = structlog.get_logger()

Work: TypeAlias = Callable[[Handoff, Callable[[], None]], None]
"""Runs one worker. While serving, it must call its second argument every `ALIVE_REPORT_SECONDS`."""

ALIVE_REPORT_SECONDS = 1
_TICK_SECONDS = 0.2
_SILENT_SECONDS = 30
_STOP_SECONDS = 3
_LONGEST_PAUSE = 5
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT)


@define
class WorkerSlot:
    """What the supervisor knows about one worker, across its restarts."""

    number: int
    process: BaseProcess | None = None
    has_served: bool = False
    silent: float = 0
    pause: float = 0
    start_at: float = 0


def run_workers(count: int, work: Work, on_ready: Callable[[], None]) -> None:
    """Run until SIGTERM or Ctrl-C."""
    with ExitStack() as owned:
        supervisor = _WorkerSupervisor(count, work, owned)
        for number in _STOP_SIGNALS:
            owned.callback(signal.signal, number, signal.signal(number, supervisor.ask_to_stop))
        owned.callback(supervisor.stop)
        supervisor.run(on_ready)


class _WorkerSupervisor:
    """Owns the worker processes and their sockets, and restarts a worker that dies or hangs."""

    def __init__(self, count: int, work: Work, owned: ExitStack) -> None:
        def pair(kind: socket.SocketKind) -> list[socket.socket]:
            return [owned.enter_context(end) for end in socket.socketpair(type=kind)]

        self._work = work
        self._stopping = False
        self._slots = [WorkerSlot(number) for number in range(count)]
        self._from_workers, self._to_supervisor = pair(socket.SOCK_STREAM)
        self._handoff_sockets = [pair(socket.SOCK_DGRAM) for _ in range(count)]
        for ends in self._handoff_sockets:
            for end in ends:
                end.setblocking(False)
                for buffer in (socket.SO_SNDBUF, socket.SO_RCVBUF):
                    end.setsockopt(socket.SOL_SOCKET, buffer, HANDOFF_BUFFER_BYTES)

    def ask_to_stop(self, *_: object) -> None:
        self._stopping = True

    def run(self, on_ready: Callable[[], None]) -> None:
        ready = False
        while not self._stopping:
            for slot in self._slots:
                self._check(slot)
            if not ready and (ready := all(slot.has_served for slot in self._slots)):
                on_ready()
            began = time.monotonic()
            sentinels = [slot.process.sentinel for slot in self._slots if slot.process]
            woken = wait([self._from_workers, *sentinels], _TICK_SECONDS)
            for slot in self._slots:
                # Count one tick at most, so that a pause of the whole machine kills no worker.
                slot.silent += min(time.monotonic() - began, _TICK_SECONDS)
            for number in self._from_workers.recv(4096) if self._from_workers in woken else b"":
                slot = self._slots[number]
                slot.has_served, slot.silent, slot.pause = True, 0, slot.pause / 2

    def stop(self) -> None:
        log.info("stopping")
        running = [slot.process for slot in self._slots if slot.process]
        deadline = time.monotonic() + _STOP_SECONDS
        for process in running:
            process.terminate()
        for process in running:
            process.join(max(0, deadline - time.monotonic()))
            process.kill()
            process.join()

    def _check(self, slot: WorkerSlot) -> None:
        process = slot.process
        if process is None:
            if time.monotonic() >= slot.start_at:
                self._start(slot)
        elif (status := process.exitcode) is not None and not self._stopping:
            if not slot.has_served:
                raise Failure(f"Worker {slot.number} could not start.")
            log.error("a worker has died, and will be restarted", worker=slot.number, status=status)
            process.close()
            slot.process, slot.start_at = None, time.monotonic() + slot.pause
            slot.pause = min(_LONGEST_PAUSE, 4 * slot.pause + _TICK_SECONDS)
        elif slot.silent > _SILENT_SECONDS and slot.has_served:
            # Kill it, since it may be holding the store's lock.
            log.error("a worker has stopped answering", worker=slot.number)
            process.kill()
            slot.silent = 0

    def _start(self, slot: WorkerSlot) -> None:
        outgoing = tuple(sender for sender, _ in self._handoff_sockets)
        handoff = Handoff(
            slot.number, slot.has_served, self._handoff_sockets[slot.number][1], outgoing
        )
        process = multiprocessing.get_context("fork").Process(
            target=self._run_worker, args=(handoff,)
        )
        process.start()
        slot.process, slot.silent = process, 0
        log.info("worker started", worker=slot.number, pid=process.pid)

    def _run_worker(self, handoff: Handoff) -> None:
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        self._from_workers.close()
        # This is a thread so that it works even if the worker's event loop is stuck.
        threading.Thread(target=self._end_with_supervisor, daemon=True).start()
        structlog.contextvars.bind_contextvars(worker=handoff.worker)

        def report_alive() -> None:
            with suppress(OSError):
                self._to_supervisor.send(bytes([handoff.worker]), socket.MSG_DONTWAIT)

        try:
            self._work(handoff, report_alive)
        except* Failure as failures:
            log.error("the worker cannot go on", cause=str(failures.exceptions[0]))
            sys.exit(1)

    def _end_with_supervisor(self) -> None:
        with suppress(OSError):
            self._to_supervisor.recv(1)
        os._exit(1)
