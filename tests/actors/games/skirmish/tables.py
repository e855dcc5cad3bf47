"""The game as it ships, and a way to play it out while watching its invariants."""

from collections import Counter
from functools import partial
from random import Random

import orjson
from attrs import evolve

from actors.games.skirmish.game import MAX_TURNS, play, set_table
from actors.games.skirmish.library import Library
from actors.games.skirmish.views import Views
from actors.table.core.creation import set_up
from actors.table.model import inputs
from actors.testing.table import offline_table
from clients.bots.random_bot import random_bot
from protocol.codec.json import dumps
from protocol.messages.requests import Create
from teahouse.registry import load_game

GAME = load_game("skirmish")
CORE, STARTER = map(orjson.loads, Library().texts.values())


async def play_watched(seed, seats, options, bots=(random_bot,), moves=5000):
    """The reason that it ended for, or None if it was cut off. Now and then a seat concedes."""
    games, faces, random = [], [], Random(seed)

    async def rules(table):
        games.append(game := await set_table(table))
        faces.extend(card.face for zone in game.state.all_zones() for card in zone.cards)
        return await play(game)

    setup = set_up(GAME, Create("skirmish", seats, seed=seed, options=options))
    between_turns = partial(_nothing_is_left_open, games)
    async with offline_table(evolve(GAME, rules=rules), setup, on_secrets=between_turns) as table:
        await table.seat_everyone()
        players = [bots[seat % len(bots)](random) for seat in table.seats]
        for move in range(moves):
            seat, other = table.asked[0], random.randrange(seats)
            if random.random() < 0.001 and not table.referee.seating[other].left:
                await table.apply(inputs.Leave(other, concede=True))
            else:
                view = table.view(seat)
                answer = players[seat](view, view.prompt)
                view.prompt.fit(answer.option, answer.inputs)
                await table.submit(seat, answer)
            if games:
                _each_card_is_in_one_zone(games[0], faces)
            if table.ended:
                if games:
                    _it_ended_by_the_rules(table.ended, games[0])
                else:
                    # Only a concession can end a game while decks are being picked.
                    assert table.ended.reason == "victory"
                    assert table.referee.seating[other].left
                return table.ended.reason
            if games and move % 5 == 0:
                _no_view_is_stale(games[0], table.referee)
    assert games[0].state.turn > 0
    return None


def _it_ended_by_the_rules(ended, game):
    standing = {player.group for player in game.players if player.alive}
    assert ended.reason in ("victory", "draw", "loop")
    assert (ended.reason == "loop") == game.meter.stopped
    if ended.reason == "victory":
        (group,) = standing
        assert list(ended.winners) == [each.seat for each in game.players if each.group == group]
    else:
        assert not ended.winners
        assert ended.reason == "loop" or not standing or game.state.turn == MAX_TURNS


def _nothing_is_left_open(games, _):
    (game,) = games
    assert game.frames.depth == game.meter.nesting == 0
    assert (game.runner.running, game.runner.queued, game.state.battle) == ([], {}, None)


def _each_card_is_in_one_zone(game, faces):
    placed = [
        (zone, card) for zone in (*game.state.all_zones(), game.state.out) for card in zone.cards
    ]
    assert all(card.zone is zone and not card.gone for zone, card in placed)
    counts = Counter(card.face for _, card in placed)
    assert set(counts.values()) <= {1}
    assert {face for face in counts if not face.token} == set(faces)


def _no_view_is_stale(game, referee):
    for zone in game.state.all_zones():
        for card in zone.cards:
            card.covered_by.clear()
    afresh = Views(game)
    assert orjson.loads(dumps(afresh.public()))["sides"] == referee.public["sides"]
    assert {s: orjson.loads(dumps(afresh.private(s))) for s in referee.private} == referee.private
