"""Everyone plays everyone once: python round_robin.py URL ADMIN_TOKEN GAME HANDLE HANDLE…"""

import sys
from collections import Counter
from itertools import combinations

import httpx
import trio

from teahouse import connect


async def main(url: str, admin_token: str, game: str, *handles: str) -> None:
    wins, cursor = Counter(dict.fromkeys(handles, 0)), "0"
    admin = httpx.AsyncClient(base_url=url, headers={"authorization": f"Bearer {admin_token}"})
    async with admin, connect(url, name="Organiser") as client:
        ids = {handle: (await client.club.profile(handle)).player for handle in handles}
        for pair in combinations(handles, 2):
            reserved = [ids[handle] for handle in pair]
            table = await client.create(game, reserved=reserved, rated=True)
            print(f"{pair[0]} v {pair[1]}: {url}/#/table/{table}", flush=True)
            await client.watch(table)
            await client.until(lambda view: view.ended)
            # A table that nobody came to has no result.
            while (page := (await admin.get(f"/admin/results?after={cursor}")).json())["results"]:
                cursor = page["next"]
                for result in (each for each in page["results"] if each["table"] == table):
                    seats = zip(pair, result["seats"], strict=True)
                    wins.update(handle for handle, seat in seats if seat["won"])
    for handle, count in wins.most_common():
        print(f"{count}  {handle}")


trio.run(main, *sys.argv[1:])
