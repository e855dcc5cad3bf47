"""Clients that share no code with Teahouse."""

import json
from contextlib import ExitStack

from websockets.sync.client import connect


def merge(target, patch):
    for key, value in patch.items():
        if value is None:
            target.pop(key, None)
        elif isinstance(value, dict):
            target[key] = merge(target.get(key) if isinstance(target.get(key), dict) else {}, value)
        else:
            target[key] = value
    return target


def first_choice(prompt):
    option = prompt["options"][0]
    inputs = {
        each["name"]: "?" if each["kind"] == "text" else [each["from"][0]["id"]]
        for each in option["inputs"]
    }
    return {"type": "answer", "prompt": prompt["id"], "option": option["id"], "inputs": inputs}


class Player:
    def __init__(self, socket, name):
        self.socket, self.view, self.prompt, self.events = socket, None, None, []
        self.ask("welcome", type="hello", protocol=1, name=name)

    def ask(self, expected, **request):
        self.socket.send(json.dumps({**request, "ref": "mine"}))
        while True:
            message = json.loads(self.socket.recv(timeout=60))
            if message["type"] in ("joined", "update"):
                self.view = message.get("view") or merge(self.view, message.get("patch", {}))
                self.prompt = message.get("prompt", self.prompt)
                self.events += message.get("events", [])
            if message.get("ref") == "mine":
                assert message["type"] == expected, message
                return message


def test_a_client_written_from_the_protocol_alone_finishes_a_game_of_ghost(url):
    with ExitStack() as stack:
        players = [Player(stack.enter_context(connect(url, proxy=None)), name) for name in "abcde"]
        table = players[0].ask("created", type="create", game="ghost", seats=5)["table"]
        for player in players:
            player.ask("joined", type="join", table=table)

        while not all(player.events and player.events[-1]["type"] == "ended" for player in players):
            for player in players:
                player.ask("pong", type="ping")
                if prompt := player.prompt:
                    assert player.ask("update", **first_choice(prompt))["answered"] == prompt["id"]

        assert sum("ghosts" in player.view["private"] for player in players) == 1
        assert sum("word" in player.view["private"] for player in players) == 4
        for player in players:
            assert player.events[0]["type"] == "started"
            assert player.events[-1]["winners"]
            assert player.view == player.ask("joined", type="join", table=table)["view"]
