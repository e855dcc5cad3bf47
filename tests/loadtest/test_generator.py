import gc
import weakref

from loadtest.generator.client_sockets import ClientSockets
from loadtest.generator.stats import Stats, TableSlot
from loadtest.generator.table import LoadTable
from loadtest.plan import Plan


async def test_a_finished_games_views_are_freed_with_no_collection(server, nursery):
    plan = Plan(game="relay", seats=2, watchers=1, think_ms=0, urls=(server.url,))
    stats, sockets = Stats(), ClientSockets()
    nursery.start_soon(sockets.run)
    table = LoadTable(plan, stats, TableSlot(stats, 0), plan.load_bot(), sockets)
    gc.disable()
    try:
        await table.play()
        views = [weakref.ref(player.client.view) for player in table.players]
        del table

        # The task that reads the sockets holds the last one that it read.
        assert sum(view() is None for view in views) >= 2
    finally:
        gc.enable()
