"""What a checkpoint holds, and what it declines. The games' own tests resume whole games."""

import attrs
import pytest

from actors.cards.checkpoints import records
from actors.cards.checkpoints.restoring import restore
from actors.cards.checkpoints.saving import Saver
from actors.cards.language.parts.effects import Ability
from actors.cards.mechanics.asking import Asker
from actors.cards.mechanics.counters import Counters
from actors.cards.mechanics.flow import Flow
from actors.cards.mechanics.mover import Mover
from actors.cards.mechanics.timing_frames import TimingFrames
from actors.cards.mechanics.trace import Trace
from actors.cards.model import elements
from actors.cards.model.limits import Meter
from actors.cards.resolution.conversions import Conversions
from actors.cards.resolution.effect_index import ActiveEffect, EffectIndex
from actors.cards.resolution.runner import Runner
from actors.games.sanguosha.log import Log as SanguoshaLog
from actors.games.sanguosha.names import SanguoshaNames
from actors.games.sanguosha.queries import SanguoshaQueries
from actors.games.sanguosha.state import SanguoshaState
from actors.games.skirmish.engine import SkirmishEngine
from actors.games.skirmish.state import SkirmishState
from protocol.text import Label
from tests.actors.cards.bench import bench, upkeep
from tests.actors.games.resuming import play_resuming
from tests.actors.games.sanguosha.kit import match
from tests.actors.games.skirmish.tables import GAME

RECORDS = {
    elements.Player: (records.SavedPlayer, "seat group zones"),
    elements.Zone: (records.SavedZone, "name owner seen_by in_play limit hard temporary"),
    elements.Face: (records.SavedFace, ""),
    elements.Card: (records.SavedCard, ""),
    elements.Counter: (records.SavedCounter, ""),
    elements.Playable: (records.SavedPlayable, ""),
    elements.Event: (records.SavedEvent, "then"),
    ActiveEffect: (records.SavedEffect, "subject"),
}
"""The record of each class, and its fields that a fresh engine sets or that are never set."""


def names_in(holder):
    slots = [name for cls in type(holder).__mro__ for name in getattr(cls, "__slots__", ())]
    return {*slots, *getattr(holder, "__dict__", ())} - {"__weakref__"}


@pytest.mark.parametrize("cls", RECORDS)
def test_every_field_of_an_element_is_in_its_record(cls):
    record, others = RECORDS[cls]
    assert names_in(cls.__new__(cls)) == {*attrs.fields_dict(record), *others.split()}


SAVED = """
    players zones unreachable_zones active turn expiring tokens last_card_id last_grant_id
    by_id next_id _steps _work _yielded_at chain written roles round yet_to_play generals
"""
REBUILT = """
    listeners notices modifiers _windows _conversions _by_holder _players
    temporary_zones lord draw_pile discards resolving shown out special_rules trial on _write
"""
EMPTY_BETWEEN_TURNS = """
    phase battle absent muted follow_ups over stopped nesting _reading _open queued running waiting
    _interrupted
"""
NEVER_SHOWS = "history _ids version unsteady_readings pauses _lately"
"""A turn begins by clearing the history. The rest are compared only with themselves."""
FIXED = """
    breathe _catalog _concede _depth _engine _on_idle _owners_order_ties _pool _rechecks _seconds
    _people _table _zones _controller awaits catalog pool query table _keeps_prompts _on_nesting
"""
COLLABORATORS = (
    *(Asker, Conversions, Counters, EffectIndex, Flow, Meter, Mover, Runner, TimingFrames, Trace),
    *(SanguoshaLog, SanguoshaNames, SanguoshaQueries, SanguoshaState),
)


async def test_every_field_of_an_engine_is_saved_or_known_not_to_need_it():
    """If this fails, save the new field in `checkpoints/`, or list it above under its reason."""
    async with match() as table:
        holders = [table.game, *(v for v in vars(table.game).values() if type(v) in COLLABORATORS)]
        assert {type(each) for each in holders[1:]} == set(COLLABORATORS)
        found = {
            name
            for holder in (*holders, SkirmishState(range(2)))
            for name in names_in(holder)
            if type(getattr(holder, name)) not in COLLABORATORS
        }
    assert found == set(f"{SAVED} {REBUILT} {EMPTY_BETWEEN_TURNS} {NEVER_SHOWS} {FIXED}".split())


def remember(game, value):
    game.counters.grant(game.players[0], game.catalog.ability("swift"), bound={"x": value})


ODD = Ability(id="odd", name=Label("Not in the catalog"))
CANNOT_BE_SAVED = {
    "an object": lambda game: remember(game, object()),
    "a tuple": lambda game: remember(game, [(1, 2)]),
    "a key that is no word": lambda game: remember(game, {1: 2}),
    "a huge number": lambda game: game.players[0].numbers.update(life=2**70),
    "an effect's run": lambda game: remember(game, elements.Run("effect", ODD.name, None)),
    "an unknown ability": lambda game: game.counters.grant(game.players[0], ODD),
    "an attribute": lambda game: setattr(game.state, "memory", 1),
    "a new zone": lambda game: game.state.add_zone("stash", None),
    "an unlisted zone": lambda game: remember(game, elements.Zone("stash", "stash", None, 0)),
    "an opened hand": lambda game: setattr(game.players[0].zones["hand"], "seen_by", -1),
    "a change of sides": lambda game: setattr(game.players[0], "group", 1),
    "an open frame": lambda game: game.frames.enter(game.frames.open()),
}


@pytest.mark.parametrize("change", CANNOT_BE_SAVED)
async def test_what_python_may_do_and_no_record_holds_gives_no_checkpoint(change):
    async with bench(upkeep) as table:
        saver = Saver(table.game)
        remember(table.game, {"plain": [1, "two", None, table.game.players[1]]})
        assert saver.save()
        CANNOT_BE_SAVED[change](table.game)
        assert saver.save() is None


async def test_what_shows_only_at_a_limit_or_after_a_conversion_is_restored_too():
    fresh = []

    async def script(game):
        ann, kinds = game.players[0], game.catalog.kinds
        await game.mover.create(kinds["a"], ann.zones["field"], ann)
        await game.move(ann.zones["hand"].cards, ann.zones["field"], "summon", guise=kinds["Ox"])
        await upkeep(game)
        fresh.append(SkirmishEngine(game.table, game.catalog, range(2)))

    async with bench(script, "{}", {"field": "Rooster", "hand": "b"}) as table:
        game, (other,) = table.game, fresh
        restore(other, Saver(game).save())
    field = other.players[0].zones["field"].cards
    assert [(card.kind.id, card.face.kind.id) for card in field[1:]] == [("a", "a"), ("Ox", "b")]
    assert (other.state.tokens, field[1].face.token) == (1, True)
    assert list(other.meter.chain) == [Label("Rooster")]
    assert other.meter.counts == game.meter.counts != Meter(None).counts
    assert other.trace.written == game.trace.written != {}


MEMORIES = """
rules:
  - id: grudge
    effects:
      - when: play
        do:
          - {bind: then, to: event}
          - {bind: played, to: event.card}
          - {bind: held, to: you.hand.cards}
          - {counter: mark, to: played}
          - {bind: marks, to: played.counters}
          - grant: you
            until: next_turn
            effects:
              when: turn.start
              with: {player: enemies}
              limit: 1
              do:
                - {change: life, by: {sum: [then.card.cost, played.power, marks.amount]}}
                - {reveal: [held, held.next, played.next]}
                - grant: active
                  until: next_turn
                  effects: {when: upkeep.start, do: {change: life, by: played.next.present}}
counters: {id: mark}
"""


async def test_a_grant_still_remembers_events_counters_and_cards_that_are_gone():
    options = {"cards": MEMORIES, "rules": ["grudge"], "trace": True}
    tally = await play_resuming(GAME, 1, 3, options, moves=60)
    assert tally["resumes"] > 12
