"""A small club for a release's store, and what the operator can read of it."""

from teahouse import Answer, connect

PASSWORD = "a pot of oolong"
PAGES = ("results", "players", "sanctions", "reports", "actions", "players/Bo/export")


async def start_club(server):
    """Two members play a rated game and fall out, and a third is banned. Returns Bo's token."""
    async with connect(server.url) as bo, connect(server.url) as cy, connect(server.url) as di:
        for member, handle in ((bo, "Bo"), (cy, "Cy 茶"), (di, "Di")):
            await member.club.claim(handle, PASSWORD)
        table = await bo.create("relay", seats=2, rated=True)
        await bo.join(table)
        await bo.say("Anyone?")
        await cy.join(table)
        await bo.club.report(cy.welcome.player, "rude")
        await bo.club.mute(cy.welcome.player)
        await cy.concede()
        await bo.play(lambda *_: Answer("speak", {"text": "Good game"}))
        token = bo.token
    assert server.http("/admin/players/Di/ban?reason=spam", method="POST", admin=True)[0] == 200
    return token


def read_club(server):
    pages = {page: server.http(f"/admin/{page}", admin=True)[1] for page in PAGES}
    # It is the time of the request.
    del pages["players/Bo/export"]["exported"]
    return pages
