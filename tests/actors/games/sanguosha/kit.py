"""A Sanguosha table in the middle of a game, laid out by a test.

A card is named by the start of its id: `slash`, `slash-h` or `slash-h10`. So is an option. Like a
client, the kit passes for anyone who has no other answer, and `asked` remembers who was asked.
"""

from contextlib import asynccontextmanager
from functools import partial

from attrs import evolve, frozen

from actors.cards.model.moves import Move
from actors.games.sanguosha.game import open_table, sanguosha, to_the_end
from actors.games.sanguosha.library import Library
from actors.games.sanguosha.pool import SOLDIER
from actors.games.sanguosha.rules import setup
from actors.games.sanguosha.rules.routines import Sanguosha
from actors.games.sanguosha.rules.turn import phases, take_turn
from actors.games.sanguosha.shipped import EXPANSIONS, STANDARD
from actors.testing.scenario import scenario
from teahouse.registry.sanguosha import load_operations

A, B, C, D, E, F = range(6)
LIBRARY = Library(load_operations)
GAME = sanguosha(LIBRARY)
EVERYTHING = (*STANDARD, *EXPANSIONS)
MAN = evolve(SOLDIER, gender="male")


def standard():
    return LIBRARY.pool(STANDARD, ())


def expanded():
    return LIBRARY.pool(EVERYTHING, ())


@frozen
class Who:
    """The default general is a man of 4 HP. The default role is renegade, whose death brings
    nothing, or else lord for the last seat."""

    general: str | None = None
    hand: str = ""
    gear: str = ""
    judgement: str = ""
    hp: int | None = None
    role: str | None = None
    marks: str = ""
    scars: str = ""


class Match:
    def __init__(self, passes=True):
        self.game = self.table = None
        self.passes = passes
        self.asked = []

    @property
    def hp(self):
        return [player.numbers["hp"] for player in self.game.players]

    @property
    def waiting(self):
        """Who has an open prompt, and of what kind or for which skill."""
        (seat,) = self.table.asked
        prompt = self.table.prompt(seat)
        return seat, prompt.about["skill"] if prompt.kind == "trigger" else prompt.kind

    def hand(self, seat):
        return self._kinds(self.game.players[seat].zones["hand"])

    def seen(self, seat):
        """The seat as everyone is shown it."""
        return self.table.view(None).public["seats"][str(seat)]

    def bearing(self, mark):
        return [seat for seat in self.table.seats if mark in self.seen(seat).get("marks", ())]

    def held(self, seat):
        return len(self.game.players[seat].zones["hand"].cards)

    def gear(self, seat):
        return self._kinds(self.game.players[seat].zones["equipment"])

    def judgement(self, seat):
        return self._kinds(self.game.players[seat].zones["judgement"])

    @property
    def discards(self):
        return self._kinds(self.game.state.discards)

    def events(self, *types):
        return self.table.events(None, *types)

    def asked_for(self, kind):
        return [seat for seat, asked in self.asked if asked == kind]

    def options(self, seat, start=""):
        return [each for each in self.table.prompt(seat).options if each.id.startswith(start)]

    def targets(self, seat, option, pick="target"):
        """The seats that some option starting so may be aimed at."""
        forms = [f for each in self.options(seat, option) for f in each.inputs if f.name == pick]
        return sorted({item.seat for form in forms for item in form.items})

    async def do(self, seat, option, *targets, **picks):
        """Picks of cards are names, in one string. A pick that leaves no choice may be left out."""
        chosen = self.table.prompt(seat).option(option) or self.options(seat, option)[0]
        inputs = {}
        for form in chosen.inputs:
            given = targets if form.name == "target" and targets else picks.get(form.name)
            ids = [item.id for item in form.items]
            if given is None:
                assert len(ids) == form.min or not form.min, f"{form.name} needs a choice"
                given = ids[: form.min]
            inputs[form.name] = _take(ids, given) if isinstance(given, str) else list(given)
        await self.table.answer(seat, chosen.id, **inputs)
        await self.pass_for_the_helpless()

    async def choose(self, seat, cards):
        (form,) = self.options(seat)[0].inputs
        await self.do(seat, "choose", **{form.name: cards})

    async def pass_for_the_helpless(self):
        table = self.table
        while helpless := [
            seat
            for seat in table.asked
            if self.passes
            and all(option.id.startswith("pass") for option in table.prompt(seat).options)
        ]:
            self.asked.append((helpless[0], table.prompt(helpless[0]).kind))
            await table.answer(helpless[0], "pass")

    def _kinds(self, zone):
        return " ".join(card.kind.id for card in zone.cards)


def _take(ids, names):
    """Remove and return one id for each name. A name that fits none is left to be refused."""
    taken = []
    for name in names.split():
        fitting = [each for each in ids if each.startswith(name) or (name == "?" and "#" in each)]
        taken.append(ids.pop(ids.index(fitting[0])) if fitting else name)
    return taken


def _lay_out(game, people, top, pile):
    ids = list(game.pool.deck)
    on_top = _take(ids, top)
    placed = [
        (_take(ids, names), player.zones[zone])
        for who, player in zip(people, game.players, strict=True)
        for zone, names in (
            ("hand", who.hand),
            ("equipment", who.gear),
            ("judgement", who.judgement),
            ("scars", who.scars),
        )
        if names
    ]
    placed.append((ids[pile:] if pile is not None else [], game.state.discards))
    setup.stack_deck(game, on_top + ids[:pile])
    for names, zone in placed:
        setup.stack_deck(game, names)
        cards = game.state.draw_pile.cards[len(game.state.draw_pile.cards) - len(names) :]
        game.mover.relocate([Move(card, zone, "test") for card in cards])
    generals = {general.id: general for general in game.pool.generals}
    for who, player in zip(people, game.players, strict=True):
        setup.assign_general(game, player, generals[who.general] if who.general else MAN)
        player.numbers["hp"] = who.hp or player.numbers["hp"]


@asynccontextmanager
async def match(
    *people, top="", pile=None, phase="play", active=A, seats=4, pool=None, version=3, passes=True
):
    """`top` lies on a draw pile that otherwise starts with Slashes, of which `pile` are left.

    Without `passes`, the kit answers for nobody.
    """
    made = Match(passes)
    people = [*people, *[Who()] * (seats - len(people))]
    roles = [who.role or "renegade" for who in people]
    if "lord" not in roles:
        roles[-1] = "lord"

    async def turns(game):
        player, first = game.players[active], phases(game)
        await game.flow.take_turn(player, first[[each.code for each in first].index(phase) :])
        while True:
            player = game.state.player_after(player)
            await take_turn(game, player)

    async def rules(table):
        game = made.game = Sanguosha(table, pool or standard(), roles)
        _lay_out(game, people, top, pile)
        game.state.round = 1
        await open_table(game)
        setup.apply_rules(game)
        game.asker.allow_concessions()
        for who, player in zip(people, game.players, strict=True):
            for mark in map(game.catalog.ability, who.marks.split()):
                await game.counters.add(player, mark)
        return await to_the_end(game, partial(turns, game))

    async with scenario(
        evolve(GAME, rules=rules, version=version), seats=len(people)
    ) as made.table:
        await made.pass_for_the_helpless()
        yield made


def battle(*people, **layout):
    """A match with every package."""
    return match(*people, pool=expanded(), **layout)
