import sys

import trio

from teahouse import Prompt, View, connect


async def answer(view: View, prompt: Prompt) -> str:
    print(f"{len(view.events)} events so far. {prompt.label}")
    return prompt.default


async def main(url: str) -> None:
    async with connect(url, name="Host") as client:
        table = await client.create("ghost", seats=5, bots=4, bot_seconds=0)
        await client.join(table)
        ended = await client.play(answer)
        print("Winners:", [client.view.name(seat) for seat in ended.winners])


trio.run(main, sys.argv[1])
