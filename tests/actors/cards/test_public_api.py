"""What release 0.1 showed that a package's Python may do."""

from attrs import frozen

from actors.cards.language.parts.effects import Ability, Triggered
from actors.cards.model.elements import Playable
from protocol.text import Label
from teahouse import cards
from teahouse.cards import YOU, Card, Condition, Event, Move, Operation, Scope, Selector, Value
from tests.actors.cards.bench import bench, upkeep
from tests.actors.games.sanguosha.kit import A, B, C, Who, match


@frozen(kw_only=True)
class Call(Operation):
    key = "call"
    call: object

    async def run(self, scope):
        await self.call(scope)


def at(code, function, **fields):
    effect = Triggered(when=code, do=(Call(call=function),), limit=1, **fields)
    return Ability(id="hosted", name=Label("Hosted"), effects=(effect,))


def in_skirmish(function, *sides, **fields):
    async def script(game):
        game.effects.add(at("upkeep.start", function, **fields), game.players[0])
        await upkeep(game)

    return bench(script, "{}", *sides)


def test_the_exports_stay():
    released = "YOU Card Condition Event Move Operation Player Scope Selector Value Zone"
    assert set(released.split()) <= set(cards.__all__) <= set(vars(cards))


async def test_a_package_may_add_selectors_values_and_conditions():
    class Hand(Selector):
        def value(self, scope):
            return scope.you.zones["hand"]

    class Held(Value, Condition):
        def value(self, scope):
            return len(scope.you.zones["hand"].cards)

    found = []

    async def look(scope):
        found.extend([type(scope), Held().number(scope), await scope.players(YOU) == [scope.you]])
        found.extend((type(card), card.kind.id) for card in await scope.cards(Hand()))

    async with in_skirmish(look, {"hand": "a"}, if_=Held()):
        assert found == [Scope, 1, True, (Card, "a")]


async def test_an_operation_may_raise_timings_with_each_verb():
    seen = []

    async def raise_each(scope):
        frames, you = scope.engine.frames, scope.you
        newt = you.zones["field"].cards[0]

        def note():
            seen.append(scope.read(newt, "power"))

        await frames.settle(Event("draw", player=you))
        note()
        async with frames.hold("step"):
            await frames.post(Event("draw", player=you))
            note()
        note()
        seen.append(await frames.before(Event("draw", player=you)))

    async with in_skirmish(raise_each, {"field": "Newt"}):
        assert seen == [2, 2, 3, True]


async def test_an_operation_may_start_the_trace_and_allow_concessions():
    entries = []

    async def start(scope):
        scope.engine.asker.allow_concessions()
        scope.engine.trace.start(entries.append)
        await scope.engine.draw(scope.you, 1)

    async with in_skirmish(start, {"library": "a"}):
        assert ("move", "library-to-hand") in [(each.what, each.state) for each in entries]


async def test_an_operation_may_call_each_of_a_games_routines():
    switches = []

    async def call_each(scope):
        engine, you = scope.engine, scope.you
        second, third, _ = scope.lookup("others")
        switches.extend([engine.awaits, engine.owners_order_ties, engine.rechecks])
        kept, spare = await engine.draw(you, 2)
        given = Move(kept, third.zones["hand"], "gift")
        await engine.mover.move([given, Move(spare, engine.discard_pile(spare), "discard")])
        await engine.hurt([Event("damage", player=you, target=you, amount=2, source=None)])
        await engine.use(Playable("played", engine.catalog.kinds["peach"], [], you), {})
        if await engine.request(second, "dodge", scope):
            await engine.eliminate([second], "eliminated")

    async with match(Who(), Who(hand="dodge"), top="duel peach") as t:
        t.game.effects.add(at("play.end", call_each), t.game.players[A])
        await t.do(A, "end")
        await t.do(B, "dodge")
        assert (t.hand(C)[:4], t.discards, t.hp[A]) == ("duel", "peach dodge", 3)
        assert t.game.players[B].gone
        assert switches == [True] * 3
