"""Members, an operator, and a game that takes one move."""

import secrets
import time

import jwt
import orjson

from actors.table.model.audience import EVERYONE
from actors.table.rules.outcome import Outcome
from tests.support.games import game_of, yes_or_no
from tests.support.house import ADMIN

PASSWORD = "green tea leaves"
SITE_SECRET = "what the club's own site and the server both know"


async def _duel(table):
    await table.talk.open(table.seats, to=EVERYONE)
    answer = await table.ask(0, yes_or_no())
    winner = 0 if answer.option == "yes" else 1
    return Outcome([winner], "done", scores={winner: 3})


DUEL = game_of(_duel, id="duel", seats=range(2, 5))


async def member(house, handle, peer="127.0.0.1", **fields):
    visitor = await house.visit(handle, peer)
    reply = await visitor.ask("claim", handle=handle, password=PASSWORD, **fields)
    assert reply["type"] == "signed_in", reply
    return visitor


def id_of(visitor):
    return next(frame["player"] for frame in visitor.frames if frame["type"] == "welcome")


async def refusal(house, name="ann", peer="127.0.0.1", **hello):
    """The code with which a hello is refused."""
    return (await (await house.connect(peer)).hello(name, **hello)).get("code")


async def sit(*people, game="duel", **create):
    table = await people[0].create(game, **{"seats": len(people), **create})
    for person in people:
        assert (reply := await person.ask("join", table=table))["type"] == "joined", reply
    return table


async def finish(first, option="yes"):
    await first.until(lambda: first.view.prompt)
    await first.ask("answer", prompt=first.view.prompt.id, option=option)


async def duel(*people, option="yes", **create):
    """Play a game, which the first wins unless the option is no."""
    table = await sit(*people, **create)
    await finish(people[0], option)
    return table


async def admin(house, path, status=200, **details):
    found, body, _ = await house.http(f"/admin/{path}", "POST", ADMIN, orjson.dumps(details))
    assert found == status, body
    return body


async def look(house, path):
    status, body, _ = await house.http(f"/admin/{path}", headers=ADMIN)
    assert status == 200, body
    return body


def assertion(secret=SITE_SECRET, algorithm="HS256", **changes):
    claims = {"sub": "u17", "name": "Ann", "aud": "teahouse", "exp": time.time() + 60}
    claims |= {"jti": secrets.token_hex(8), **changes}
    return jwt.encode({k: v for k, v in claims.items() if v is not None}, secret, algorithm)


async def closed(visitor):
    await visitor.until(lambda: visitor.close_code)
    return visitor.close_code


def chat(visitor):
    return [line["text"] for frame in visitor.frames for line in frame.get("chat", ())]
