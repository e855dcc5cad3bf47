import jsonschema
import orjson
import pytest
from attrs import frozen

from protocol.codec.json import dumps, parse, structure
from protocol.codec.schema import json_schema
from protocol.errors import Invalid
from protocol.messages.prompts import Item, Option, Pick, Prompt, Text
from protocol.messages.requests import Answer, Create, read_request
from protocol.text import Label

BALLOT = Prompt(
    "vote",
    Label("Who?", "谁？"),
    (
        Option("vote", Label("Vote"), (Pick("candidate", (Item("2", Label("ann"), seat=2),)),)),
        Option("talk", Label("Talk"), (Text("line"),), as_="slash"),
    ),
    default="vote",
    secret=True,
)


@pytest.mark.parametrize(
    ("message", "complaint"),
    [
        ([], "A message must be a JSON object."),
        ({}, "type: expected a string."),
        ({"type": "jion"}, "type: 'jion' is not a request. Did you mean 'join'?"),
        ({"type": "join"}, "table: this is required."),
        ({"type": "join", "table": 5}, "table: expected a string."),
        ({"type": "join", "table": "t", "seat": "3"}, "seat: expected a whole number."),
        ({"type": "join", "table": "t", "seat": True}, "seat: expected a whole number."),
        ({"type": "start", "bots": "false"}, "bots: expected true or false."),
        ({"type": "create", "game": "g", "bots": -1}, "bots: must be at least 0."),
        (
            {"type": "create", "game": "g", "turn_seconds": 0},
            "turn_seconds: must be at least 0.05.",
        ),
        (
            {"type": "create", "game": "g", "deadlines": {"vote": "x"}},
            "deadlines.vote: expected a number.",
        ),
        ({"type": "create", "game": "g", "options": [1]}, "options: expected an object."),
        (
            {"type": "answer", "prompt": 1, "option": "o", "inputs": {"a": [1]}},
            "inputs.a[0]: expected a string.",
        ),
        (
            {"type": "answer", "prompt": 1, "option": "o", "inputs": {"a": 1.5}},
            "inputs.a: expected a string or a whole number or a list.",
        ),
        ({"type": "ping", "ref": {}}, "ref: expected a string or a number."),
    ],
)
def test_a_bad_request_is_refused_with_its_field_and_cause(message, complaint):
    with pytest.raises(Invalid) as fault:
        read_request(message)
    assert str(fault.value) == complaint


def test_unknown_fields_are_ignored_and_null_counts_as_left_out():
    message = {"type": "answer", "prompt": 1, "option": "o", "inputs": None, "new": 1, "ref": 7}
    assert read_request(message) == Answer(1, "o", ref=7)


def test_a_create_request_survives_the_round_trip():
    request = Create("g", 3, deadlines={"vote": None, "speak": 2}, seed=5, options={"a": [1]})
    assert read_request(orjson.loads(dumps(request))) == request


def test_a_prompt_travels_in_one_language_and_without_the_servers_fields():
    sent = orjson.loads(dumps(BALLOT, "zh"))

    assert sent["label"] == "谁？"
    assert sent["options"][0]["inputs"][0]["from"] == [{"id": "2", "label": "ann", "seat": 2}]
    assert sent["options"][1]["as"] == "slash"
    assert not {"secret", "seconds"} & sent.keys()
    assert structure(sent, Prompt).options == BALLOT.options
    jsonschema.validate(sent, orjson.loads(dumps(json_schema(Prompt), "en")))


def test_nesting_is_limited():
    assert parse("[[1]]", max_depth=2) == [[1]]
    with pytest.raises(Invalid, match="Nested more than 2 deep"):
        parse("[[[1]]]", max_depth=2)


@pytest.mark.parametrize("shape", [list, tuple, dict])
def test_reading_stops_at_the_first_fault_so_that_a_bad_message_is_cheap(shape):
    read = []

    @frozen
    class Part:
        def __attrs_post_init__(self):
            read.append(self)

    parts = [{}, "torn", {}, {}]
    hint = {list: list[Part], tuple: tuple[Part, ...], dict: dict[str, Part]}[shape]

    with pytest.raises(Invalid, match=r"^parts(\[1\]|\.b): expected an object"):
        structure(
            dict(zip("abcd", parts, strict=True)) if shape is dict else parts, hint, path="parts"
        )

    assert len(read) == 1


def test_an_option_that_is_sent_again_is_written_in_each_language():
    option = Option("pass", Label("Pass", "不出"))

    labels = [orjson.loads(dumps(option, language))["label"] for language in ("en", "zh", "en")]

    assert labels == ["Pass", "不出", "Pass"]
    assert option == Option("pass", Label("Pass", "不出"))


def test_only_the_very_same_short_option_is_recalled():
    def read(least, label="Go"):
        form = {"kind": "text", "name": "line", "min": least}
        return structure({"id": "go", "label": label, "inputs": [form]}, Option)

    assert read(1) is read(1)
    assert read(2).inputs[0].min == 2
    assert read(1, "long" * 1000) is not read(1, "long" * 1000)
    with pytest.raises(Invalid, match=r"inputs\[0\].min: expected a whole number"):
        read(True)
