"""Random card sets, drawn from the published schema so that they reach every part and field."""

from random import Random

import orjson

from actors.cards.checking.names import built_in
from actors.cards.language.terms import RELATIONS
from actors.games.skirmish import terms
from actors.games.skirmish.editor import set_schema
from actors.games.skirmish.loader import read_set
from tests.actors.games.skirmish.tables import CORE

ROOTS = ("self", "you", "controller", "active", *RELATIONS, *terms.SHARED_ZONES)
CARDS = [f"card{number}" for number in range(10)]
NAMES = {
    **{kind: list(known) for kind, known in built_in(terms.TERMS).items()},
    "zones": [*terms.ZONES, *["field", "hand"] * 3],
    "timings": [*terms.TIMINGS, *["enter", "play", "damage", "draw", "upkeep.start"] * 3],
    "cards": CARDS,
    "keywords": ["flying", "swift", "draining", "knack"],
    "counters": ["+1/+1", "mark"],
    "subtypes": ["beast"],
    "wanted": ["creature", "beast", *CARDS[:2]],
}
TRAITS = {
    "type": list(terms.TYPES),
    "subtype": ["beast"],
    "controller": ["you", "enemies"],
    "keywords": ["flying"],
    "kind": CARDS[:3],
    "ready": [True, False],
    "token": [True, False],
    "cost": [0, 1],
}
EVENT_TRAITS = {"player": ["you", "enemies", "self"], "phase": ["main", "battle"]}


def random_set(seed):
    """A set with no faults, and one deck of its ten cards."""
    random = Random(seed)
    maker = _Maker(random)
    plain = {"type": "creature", "toughness": 1, "subtypes": "beast"}
    made = {
        "keywords": [{"id": "knack"}],
        "counters": [{"id": "mark"}],
        "rules": [{"id": "twist"}],
        "cards": [{"id": name, **plain} for name in CARDS],
    }
    known = [CORE, orjson.loads(orjson.dumps(made))]
    for section, entries in made.items():
        for index, entry in enumerate(entries):
            while True:
                entries[index] = maker.entry(section, entry["id"])
                if not read_set({section: [entries[index]]}, known).faults:
                    break
    made["cards"][0]["subtypes"] = "beast"
    return {**made, "decks": [{"id": "random", "cards": dict.fromkeys(CARDS, 3)}]}


class _Maker:
    def __init__(self, random):
        self._random, self._defs = random, set_schema()["$defs"]
        self._bound, self._event = [], []

    def entry(self, section, name):
        random = self._random
        made = {"id": name, "effects": [self._new("Effect") for _ in range(random.randint(1, 2))]}
        if section != "cards":
            return made
        made |= {"type": random.choice([*terms.TYPES, "creature"]), "cost": random.randint(0, 2)}
        if made["type"] == "creature":
            made |= {"power": random.randint(0, 4), "toughness": random.randint(0, 4)}
        if made["type"] == "spell":
            made["effects"] = [each for each in made["effects"] if "in" in each]
        if made["type"] == "spell" or random.random() < 0.4:
            made["play"] = self._new("Action")
        return made | (
            {"keywords": random.choice(NAMES["keywords"])} if random.random() < 0.3 else {}
        )

    def _new(self, name):
        self._bound, self._event = [], []
        return self._named(name, 0)

    def _named(self, name, depth):
        random, schema = self._random, self._defs[name]
        if name == "Path":
            return self._path()
        if name == "Label":
            return "Words"
        if name == "Traits":
            key = random.choice(list(TRAITS))
            return {key: random.choice(TRAITS[key])}
        if "anyOf" in schema:
            members = schema["anyOf"]
            leaves = [m for m in members if m.get("type") in ("integer", "boolean")] * 2
            leaves += [m for m in members if m.get("$ref", "").endswith("Path")] * 2
            is_leaf = leaves and random.random() < 0.25 + 0.15 * depth
            return self._value(random.choice(leaves if is_leaf else members), depth)
        return self._object(schema, depth + 1)

    def _object(self, schema, depth):
        random, made = self._random, {}
        is_reaction = schema.get("x-head") in ("when", "before")
        order = sorted(schema["properties"], key=lambda key: (key == "do", key == "targets"))
        for key in order:
            field = schema["properties"][key]
            chance = (0.08 if field.get("x-advanced") else 0.35) / max(1, depth - 1)
            if key in schema["required"] or random.random() < (0.1 if key == "if" else chance):
                if key == "with" and is_reaction:
                    name = random.choice(list(EVENT_TRAITS))
                    made[key] = {name: random.choice(EVENT_TRAITS[name])}
                    continue
                outer = list(self._bound)
                self._bound += ["it"] * (key == "where" or (key == "do" and "for_each" in made))
                made[key] = self._value(field, depth)
                self._bound = outer + ["target"] * (key == "targets" and bool(made[key]))
                self._bound += [made[key]] * (key in ("bind", "as") and made[key] in ("x", "y"))
                if key in ("when", "before"):
                    self._event = (terms.TIMINGS if key == "when" else terms.BEFORES)[
                        made[key]
                    ].fields
        return made

    def _value(self, schema, depth):
        random = self._random
        if "$ref" in schema:
            return self._named(schema["$ref"].rpartition("/")[2], depth)
        if item := schema.get("x-list") or schema.get("items"):
            return [
                self._value(item, depth)
                for _ in range(random.choice((1, 1, 1, 2, 3)) if depth < 4 else 1)
            ]
        if "enum" in schema:
            return random.choice(schema["enum"])
        if "x-keys" in schema:
            return {
                random.choice(NAMES[schema["x-keys"]]): self._value(
                    schema["additionalProperties"], depth
                )
            }
        if schema["type"] == "integer":
            number = random.choice((0, 1, 1, 1, 2, 2, 3, -1, -2, 7, 100, 9999))
            return max(schema["minimum"], min(schema["maximum"], number))
        if schema["type"] == "boolean":
            return random.random() < 0.5
        return random.choice(NAMES.get(schema.get("x-names"), "xy"))

    def _path(self):
        random = self._random
        of_event = ["event", *(f"event.{field}" for field in self._event)] if self._event else []
        steps = [random.choice([*ROOTS, "self", "you", *self._bound * 4, *of_event * 2])]
        while steps != ["event"] and len(steps) < 4 and random.random() < 0.35:
            steps.append(random.choice(list(terms.ATTRIBUTES)))
        return ".".join(steps)
