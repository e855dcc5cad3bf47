"""Games in other processes, for bots that compute. Each is given one game at a time."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from typing import cast

import trio

from protocol.errors import Failure
from teahouse.arena.plan import Finished, Job, Plan, play_jobs
from teahouse.registry import load_game

_SECONDS_TO_EXIT = 5


def play_in_workers(
    plan: Plan, jobs: Sequence[Job], count: int, keep: Callable[[Finished], None]
) -> None:
    waiting = iter(jobs)
    playing: dict[Connection, Job] = {}

    def give_job(pipe: Connection) -> None:
        if job := next(waiting, None):
            playing[pipe] = job
            # A worker that has failed left its reason in the pipe.
            with suppress(ConnectionError):
                pipe.send(job)

    with ExitStack() as workers:
        for _ in range(count):
            give_job(workers.enter_context(_open_worker(plan)))
        while playing:
            for pipe in cast(list[Connection], wait(list(playing))):
                job = playing.pop(pipe)
                try:
                    reply = pipe.recv()
                except (EOFError, ConnectionError):
                    reply = f"The process that was playing game {job.number} died."
                if isinstance(reply, str):
                    raise Failure(reply)
                give_job(pipe)
                keep(reply)


@contextmanager
def _open_worker(plan: Plan) -> Iterator[Connection]:
    # A fork would copy whatever threads and locks a script has made on import.
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_work, args=(plan, theirs))
    with ours:
        with theirs, _ignoring_ctrl_c():
            process.start()
        try:
            yield ours
            # After a whole run it may tidy up, or its libraries' locks are reported as leaked.
            with suppress(ConnectionError):
                ours.send(None)
            process.join(_SECONDS_TO_EXIT)
        finally:
            process.kill()
            process.join()
            process.close()


@contextmanager
def _ignoring_ctrl_c() -> Iterator[None]:
    """A process that starts now ignores it for good, and leaves it to the arena's own."""
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():
            handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
            restore.callback(signal.signal, signal.SIGINT, handler)
        yield


def _work(plan: Plan, pipe: Connection) -> None:
    def send(reply: Finished | str) -> None:
        # What a script has printed would be lost when this process is killed.
        with suppress(OSError):
            sys.stdout.flush()
        pipe.send(reply)

    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        try:
            game = load_game(plan.game, plan.content)
            trio.run(play_jobs, plan, game, iter(pipe.recv, None), 1, send)
        except Failure as failure:
            send(str(failure))


def _exit_with_parent() -> None:
    """Or a killed arena would leave its games running, and their models being paid for."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
