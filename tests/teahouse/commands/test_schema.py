import json
from random import Random

import pytest
from jsonschema import Draft202012Validator, ValidationError

from actors.testing.scenario import scenario
from clients.bots.random_bot import random_answer
from protocol.errors import Refusal
from teahouse.commands.schema import all_schemas, command
from teahouse.registry import game_ids, load_game


def validate(value, schema):
    Draft202012Validator(schema).validate(value)


def test_the_file_has_a_valid_schema_for_every_message(tmp_path):
    command("relay", out=tmp_path / "schema.json")

    written = json.loads((tmp_path / "schema.json").read_text())
    assert {"hello", "answer", "ping"} <= written["requests"].keys()
    assert {"welcome", "update", "error"} <= written["replies"].keys()
    relay = written["games"]["relay"]
    groups = [written["requests"], written["replies"], relay.pop("events"), relay]
    for schema in (each for group in groups for each in group.values()):
        Draft202012Validator.check_schema(schema)


def test_the_schemas_refuse_what_is_wrong():
    schemas = all_schemas(["ghost"])

    with pytest.raises(ValidationError, match="'option' is a required property"):
        validate({"type": "answer", "prompt": 1}, schemas["requests"]["answer"])
    event = {"type": "eliminated", "seat": 1, "side": "martian"}
    with pytest.raises(ValidationError, match="'martian' is not one of"):
        validate(event, schemas["games"]["ghost"]["events"]["eliminated"])


@pytest.mark.parametrize("game", game_ids())
async def test_a_games_real_frames_views_and_events_fit(game):
    schemas, random = all_schemas([game]), Random(0)
    own = schemas["games"][game]
    async with scenario(load_game(game)) as table:
        for _ in range(25):
            for seat in table.asked[:1]:
                try:
                    await table.submit(seat, random_answer(table.prompt(seat), random))
                except Refusal:
                    await table.wait(60)

        for viewer in (0, None):
            for frame in [*table.frames[viewer], table.snapshot(viewer, "zh")]:
                message = json.loads(frame)
                validate(message, schemas["replies"][message["type"]])
        view = table.view(0)
        validate(view.public, own["public"])
        validate(view.private, own["private"])
        for event in view.events:
            validate(event, own["events"][event["type"]])


@pytest.mark.virtual_time
async def test_what_the_server_really_replies_fits(house):
    _, ann = await house.seat(1, seats=2, bots=1)
    await ann.ask("hint")
    await ann.speak()
    for kind, fields in [("list", {}), ("describe", {"game": "relay"}), ("ping", {}), ("x", {})]:
        await ann.ask(kind, **fields)
    await ann.ask("leave")
    await ann.ask("claim", handle="ann", password="green tea")
    await ann.ask("join", table=await ann.create(seats=1, rated=True, options={"turns": 1}))
    await ann.speak()
    await ann.ask("say", text="good game")
    await ann.ask("mute", player="0" * 32, muted=False)
    await ann.ask("leaderboard", game="relay")
    for kind in ("profile", "history", "sign_out"):
        await ann.ask(kind)

    replies = all_schemas([])["replies"]
    assert replies.keys() - {frame["type"] for frame in ann.frames} == {"redirect"}
    for frame in ann.frames:
        validate(frame, replies[frame["type"]])
