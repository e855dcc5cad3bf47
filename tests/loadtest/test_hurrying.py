import trio

from loadtest.generator.stats import Stats


async def test_nobody_queues_to_hurry_past_their_own_deadline(autojump_clock):
    stats, began = Stats(), []

    async def hurry():
        async with stats.hurrying(by=10):
            began.append(trio.current_time())
            await trio.sleep(100)

    async with trio.open_nursery() as nursery:
        for _ in range(1000):
            nursery.start_soon(hurry)

    assert (len(began), set(began)) == (1000, {0, 10})
