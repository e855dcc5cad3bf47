"""The generator processes, as the coordinator sees them."""

import multiprocessing
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection

import trio
from attrs import evolve

from loadtest.generator.process import generate
from loadtest.plan import Plan
from loadtest.tally import Order, Tally
from protocol.errors import Failure

_EXIT_SECONDS = 3


async def order_all(generators: Sequence[Connection], order: Order) -> Tally:
    """Share out an order, and add up the replies."""
    share, extra = divmod(order.tables, len(generators))
    for index, pipe in enumerate(generators):
        # A generator that has failed left its reason in the pipe.
        with suppress(ConnectionError):
            pipe.send(evolve(order, tables=share + (index < extra)))
    total = Tally()
    for pipe in generators:
        try:
            reply = await trio.to_thread.run_sync(pipe.recv, abandon_on_cancel=True)
        except (EOFError, ConnectionError):
            reply = "A generator process died."
        if isinstance(reply, str):
            raise Failure(reply)
        total.add(reply)
    return total


@contextmanager
def open_generators(plan: Plan, size: int) -> Iterator[Sequence[Connection]]:
    """Start the generator processes, and give the pipe to each."""
    # Forking a process that is running Trio is not safe.
    context = multiprocessing.get_context("spawn")
    pipes, processes = [], []
    try:
        for _ in range(size):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            with theirs:
                process = context.Process(target=generate, args=(plan, theirs))
                process.start()
            processes.append(process)
        yield pipes
    finally:
        for pipe in pipes:
            pipe.close()
        for process in processes:
            process.join(_EXIT_SECONDS)
            process.kill()
            process.join()
            process.close()
