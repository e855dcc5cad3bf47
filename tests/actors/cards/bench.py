"""A Skirmish table on which a test lays out the cards, and scripts what the rules do."""

from contextlib import asynccontextmanager
from functools import cache

from actors.cards.language.vocabulary import Vocabulary
from actors.cards.language.yaml import parse_yaml
from actors.cards.model.elements import Face
from actors.games.skirmish.cards import ALWAYS, SETS, CardKind, CardSet, catalog_of
from actors.games.skirmish.engine import SkirmishEngine
from actors.games.skirmish.rules import turn
from actors.games.skirmish.views import Views
from actors.table.rules.game import Game
from actors.table.rules.outcome import Outcome
from actors.testing.scenario import scenario
from protocol.text import Label

VOCABULARY = Vocabulary()

# The engine's tests keep their own cards, so that balancing the game cannot break them.
RECURRING = """
cards:
  - {id: Newt, name: Newt, type: creature, power: 1, toughness: 1,
     effects: {when: draw, with: {player: you}, do: {counter: +1/+1}}}
  - {id: Kettle, name: Kettle, type: relic,
     effects: {when: upkeep.start, with: {player: you}, do: {draw: 1}}}
  - {id: Rooster, name: Rooster, type: relic,
     effects: {when: upkeep.start, with: {player: you}, do: {change: life, by: 1}}}
  - {id: Ox, name: Ox, type: creature, subtypes: beast, cost: 3, power: 2, toughness: 4}
"""


@cache
def card_set(text):
    return VOCABULARY.read(parse_yaml(text), CardSet)


def _letter(name):
    """Single letters are plain 1/3 Beasts, except w, the Bird."""
    subtypes = ("bird",) if name == "w" else ("beast",)
    return CardKind(
        id=name, name=Label(name), type="creature", subtypes=subtypes, power=1, toughness=3
    )


LETTERS = CardSet(cards=tuple(map(_letter, "abcdewxyz")))


def relics(**effects):
    """A set of relics, each given by its effects."""
    lines = (f"{{id: {k}, name: {k}, type: relic, effects: {v}}}" for k, v in effects.items())
    return f"cards: [{', '.join(lines)}]"


def at_upkeep(operations):
    return f"{{when: upkeep.start, with: {{player: you}}, do: {operations}}}"


async def upkeep(game):
    await game.flow.run_phase(turn.phases(game)[0])


async def main_phase(game):
    await game.flow.run_phase(turn.phases(game)[2])


async def ann_draws(game):
    await game.draw(game.players[0], 1)


class Bench:
    def __init__(self):
        self.entries = []
        self.game = self.table = None

    def cards(self, seat, zone):
        return " ".join(card.kind.id for card in self.game.players[seat].zones[zone].cards)

    def card(self, name):
        return next(c for z in self.game.state.all_zones() for c in z.cards if c.kind.id == name)

    def size(self, name):
        return tuple(self.game.query(each, self.card(name)) for each in ("power", "toughness"))

    @property
    def life(self):
        return [player.numbers["life"] for player in self.game.players]

    def trace(self, *mentioned, viewer="all"):
        """In the scenarios' notation: only timings whose code, and entries whose sort, is named."""
        written = []
        for entry in self.entries:
            if entry.censored if viewer == "all" else not entry.audience.includes(viewer):
                continue
            written += _notation(entry, mentioned)
        return ", ".join(written)

    async def choose(self, seat, *names, option=None):
        """Answer with an option and picks, each given by its label."""
        prompt = self.table.prompt(seat)
        chosen = next(o for o in prompt.options if option in (None, o.id, o.label.en))
        known = {item.label.en for form in chosen.inputs for item in form.items}
        picks = {
            form.name: [item.id for name in names for item in form.items if item.label.en == name]
            for form in chosen.inputs
        }
        for name in set(names) - known:
            picks[chosen.inputs[0].name].append(self.card(name).id)
        await self.table.answer(seat, chosen.id, **picks)


def _notation(entry, mentioned):
    name, about = entry.name.en, " ".join(each.en for each in entry.about)
    sign = "+" if entry.state == "raised" else "-"
    if entry.what == "timing":
        if f"{name}()" in mentioned:
            return [f"{sign}{name}({about})"]
        return [f"{sign}{name}"] * (name in mentioned)
    if entry.what == "placeholder":
        return [f"{sign}[{name}]"] * (f"[{name}]" in mentioned)
    if entry.what == "effect" and "states" not in mentioned:
        if entry.state == "in-progress":
            return [name]
        ended = {"completed": f"{name} completed", "unrun": f"{name} completed unrun"}
        return [ended[entry.state]] if entry.state in ended and name in mentioned else []
    if entry.what == "search" and entry.state == "unstarted":
        return ["unstarted"] * ("unstarted" in mentioned)
    words = {
        "effect": ("states", f"{name} {entry.state}"),
        "search": ("searches", f"found({about})" if entry.state == "found" else entry.state),
        "ask": ("asks", f"ask {name}" if entry.state == "asked" else f"({about})"),
        "move": ("moves", f"{name} {entry.state}"),
        "phase": ("bodies", f"{name} body"),
        "register": ("registrations", f"{name} registered"),
        "missed": ("misses", f"{name} missed: {entry.state}"),
        "damage": ("hits", f"{name} takes {entry.state}"),
        "change": ("changes", f"{name} {entry.state}"),
        "counter": ("counters", f"{entry.state} {name} on {about}"),
        "shuffle": ("shuffles", f"shuffle {name}"),
        "reveal": ("reveals", f"reveal {name}"),
    }
    sort, text = words[entry.what]
    return [text] * (sort in mentioned)


@asynccontextmanager
async def bench(
    script, cards="{}", *sides, rules=(), groups=None, engine=SkirmishEngine, trace=True, version=2
):
    """Each side maps zones to the names of their cards. The game ends when the script does."""
    made = Bench()
    groups = groups or range(max(2, len(sides)))

    async def run(table):
        sets = [
            card_set((SETS / "core.yaml").read_text("utf-8")),
            LETTERS,
            card_set(RECURRING),
            card_set(cards),
        ]
        game = made.game = engine(table, catalog_of(sets), groups)
        game.effects.add(game.catalog.ability(ALWAYS))
        views = Views(game)
        table.show(views.public, views.private)
        for player, side in zip(game.players, sides, strict=False):
            player.numbers["mana"] = 10
            for zone, names in side.items():
                for name in names.split():
                    game.mover.put(
                        Face(game.catalog.kinds[name], player), game.state.zone(zone, player)
                    )
            turn.begin_turn(player)
        for name in rules:
            game.effects.add(game.catalog.ability(name))
        if trace:
            game.trace.start(made.entries.append)
        async with game.frames.open():
            await script(game)
        assert game.frames.depth == 0
        return Outcome((), "done")

    game = Game(id="bench", name=Label("Bench"), seats=range(2, 5), rules=run, version=version)
    async with scenario(game, seats=len(groups)) as made.table:
        yield made
