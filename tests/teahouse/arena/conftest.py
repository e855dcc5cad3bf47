import json
from pathlib import Path

import pytest

from teahouse.commands.arena import command
from tests.support.arena import AUCTION
from tests.support.endpoint import open_endpoint


@pytest.fixture
def endpoint(monkeypatch):
    with open_endpoint(monkeypatch) as opened:
        yield opened


@pytest.fixture
def arena(tmp_path, monkeypatch):
    """Runs the command in an empty folder, and gives its JSON without the timings."""
    monkeypatch.chdir(tmp_path)

    def run(game, *bots, **flags):
        command(game, *bots, json=Path("out.json"), **flags)
        return {**json.loads(Path("out.json").read_text()), "thinking": None}

    Path("auction.py").write_text(AUCTION)
    return run
