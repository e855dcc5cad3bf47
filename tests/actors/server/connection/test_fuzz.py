from typing import get_args

import orjson
import pytest
import trio
from hypothesis import given, settings
from hypothesis import strategies as st
from structlog.testing import capture_logs
from trio.testing import MockClock

from protocol.codec.json import parse
from protocol.errors import Code, Invalid
from protocol.messages.requests import Request, read_request
from tests.support.house import open_house

TYPES = [request.type for request in get_args(Request)]
FIELDS = (
    "protocol name token language key game seats bots private turn_seconds deadlines seed options "
    "table seat prompt option inputs text ref hints bot_seconds"
)

scalars = (
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.integers(-1, 6)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=8)
    | st.sampled_from(["relay", "ghost", "speak"])
)
keys = st.sampled_from(["turns", "text", "speak", "pairs", "language"]) | st.text(max_size=3)
values = st.recursive(
    scalars,
    lambda each: st.lists(each, max_size=3) | st.dictionaries(keys, each, max_size=3),
    max_leaves=4,
)
wild = st.builds(
    lambda kind, fields: {**fields, "type": kind},
    st.sampled_from(TYPES),
    st.dictionaries(st.sampled_from(FIELDS.split()), values, max_size=4),
)


def message(kind, **fields):
    return st.fixed_dictionaries({"type": st.just(kind), **fields})


small = st.integers(0, 3)
plausible = st.one_of(
    message(
        "create", game=st.just("relay"), seats=small, bots=small, options=st.just({"turns": 3})
    ),
    message(
        "create",
        game=st.sampled_from(["relay", "ghost"]),
        options=st.dictionaries(keys, values, max_size=2),
    ),
    message("join", table=small, seat=st.none() | small),
    message("join", table=small),
    message("watch", table=small),
    message("match", game=st.just("relay")),
    message("start", bots=st.booleans()),
    message("unseat", seat=small),
    message("answer", prompt=small, option=st.just("speak"), inputs=st.just({"text": "hi"})),
    st.sampled_from(["leave", "concede", "reclaim", "hint", "rematch"]).flatmap(message),
)
actions = st.tuples(
    st.integers(0, 2), plausible | wild | st.sampled_from(["drop", "wait", "breathe", "crash"])
)


@settings(max_examples=300)
@given(wild.map(orjson.dumps) | st.binary(max_size=20))
def test_the_decoder_gives_a_request_or_a_reason(data):
    try:
        outcome = read_request(parse(data)).type
    except Invalid as fault:
        outcome = fault.label.en and fault.label.zh
    assert outcome


@settings(max_examples=100)
@given(st.lists(actions, min_size=10, max_size=40))
@pytest.mark.slow
def test_no_sequence_of_requests_breaks_the_lobby(script):
    with capture_logs() as logs:
        trio.run(play, script, clock=MockClock(autojump_threshold=0))
    assert [entry for entry in logs if entry["log_level"] != "info"] == []


async def play(script):
    async with open_house("ghost") as house:
        first, *people = await house.seat(2, seats=3, options={"turns": 3})
        people.append(await house.visit())
        everyone = list(people)
        for who, action in script:
            if action == "crash":
                await house.restart()
            if action == "drop":
                await people[who].drop()
            for each in {"crash": range(3), "drop": [who]}.get(str(action), ()):
                people[each] = await house.visit(token=people[each].token)
                everyone.append(people[each])
            if action in ("wait", "breathe"):
                await trio.sleep(400 if action == "wait" else 0.01)
            if isinstance(action, dict):
                tables = [
                    first,
                    *(f["table"] for p in everyone for f in p.frames if f["type"] == "created"),
                ]
                if type(action.get("table")) is int:
                    action = {**action, "table": tables[action["table"] % len(tables)]}
                # No waiting for the reply, so that requests meet in the table's mailbox.
                await people[who].send_text(orjson.dumps(action).decode())
        for person in people:
            await person.ask("list")
        await trio.sleep(0.01)

        errors = {
            frame["code"]
            for person in everyone
            for frame in person.frames
            if frame["type"] == "error"
        }
        assert errors <= set(Code) - {Code.UNAVAILABLE}
        assert not any(person.gone for person in people)
