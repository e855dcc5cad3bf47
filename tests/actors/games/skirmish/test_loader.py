"""Sets as people write them, and every fault with its place."""

import codecs
from random import Random

import jsonschema
import orjson
import pytest

from actors.cards.language.yaml import MAX_BYTES, parse_yaml
from actors.games.skirmish.editor import set_schema
from actors.games.skirmish.library import SHIPPED
from actors.games.skirmish.loader import read_set
from protocol.codec.json import dumps
from protocol.errors import Invalid
from tests.actors.games.skirmish.random_sets import random_set
from tests.actors.games.skirmish.tables import CORE, GAME, STARTER

CLEAN = """cards:
  - id: tea_newt
    name: {en: Tea Newt, zh: 茶蝾螈}
    type: creature
    toughness: 1
    keywords: [flying]
    effects:
      - when: upkeep.start
        with: {player: you}
        optional: true
        do: {create: mud_ox, amount: 2}
"""
SHOUTED = """Cards:
    Name: {EN: Tea Newt, ZH: 茶蝾螈}
    Type: Creature
    Toughness: "1"
    Keywords: FLYING
    Effects: {When: Upkeep.Start, With: {Player: You}, Optional: Yes, Do: {Create: 泥牛, Amount: 2}}
"""
OTHERS = [card["id"] for card in STARTER["cards"][:9]]


def read(source):
    return read_set(source, [CORE, STARTER])


def faults(effect):
    card = f"cards: {{name: Odd, type: relic, effects: {effect}}}"
    return [
        f"{fault.path.removeprefix('cards[0].effects[0]')}: {fault.message.en}"
        for fault in read(card).faults
    ]


def tool(name, body=b""):
    return orjson.loads(dumps(GAME.tools[name](body)))


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("  ", "\xa0\xa0").encode(),
        *(CLEAN.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        f"---\n{CLEAN}\n---\n\x1a",
        f"```yaml\n{CLEAN}```\n",
        SHOUTED,
        orjson.dumps(parse_yaml(CLEAN), option=orjson.OPT_INDENT_2).replace(b"  ", b"\t"),
    ],
    ids=range(12),
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert (read(saved).data, read(saved).faults) == (read(CLEAN).data, [])


@pytest.mark.parametrize(
    "lines",
    [
        ["3x Quill Newt"],
        ["3 X quill  newt"],
        ["3 Quill Newt"],
        ["Quill Newt x3"],
        ["3×羽笔蝾螈"],
        ["羽笔蝾螈x3"],
        [{"QUILL_NEWT": 3}],
        ["Quill Newt", "2x Quill Newt"],
        ["# Creatures\n2x Quill Newt\n\n1x Quill Newt"],
    ],
)
def test_a_deck_list_reads_the_same_however_it_was_typed(lines):
    reading = read({"decks": {"name": "Mine", "cards": [*lines, dict.fromkeys(OTHERS, 3)]}})
    assert (reading.data["decks"][0]["cards"]["quill_newt"], reading.faults) == (3, [])


def test_every_fault_is_given_with_its_card_line_path_and_a_suggestion():
    text = CLEAN.replace("flying", "flyng").replace("upkeep", "upkep").replace("amount", "amont")
    text = text.replace("toughness: 1", "toughness: many") + "decks: {name: D, cards: 4x Tea Nwet}"
    found = [(f.card, f.line, f.path, f.message.en.rpartition(". ")[2]) for f in read(text).faults]
    assert found == [
        ("Tea Newt", 5, "cards[0].toughness", "expected a whole number."),
        ("Tea Newt", 6, "cards[0].keywords[0]", "Did you mean 'flying'?"),
        ("Tea Newt", 8, "cards[0].effects[0].when", "Did you mean 'upkeep.start'?"),
        ("Tea Newt", 11, "cards[0].effects[0].do[0].amont", "Did you mean 'amount'?"),
        ("D", 12, "decks[0].cards", "Did you mean 'tea_newt'?"),
        ("D", 12, "decks[0].cards", "a deck has 30 cards, not 4."),
        ("D", 12, "decks[0].cards.tea_nwet", "must be at most 3."),
    ]


@pytest.mark.parametrize(
    ("effect", "fault"),
    [
        ("{when: die, do: {drwa: 1}}", ".do[0]: this is not an operation. Did you mean 'draw'?"),
        ("{when: die, do: {damage: 1, to: target}}", ".do[0].to: there is no `target` here"),
        ("{when: die, do: {draw: event.amount}}", ".do[0].draw: there is no field 'amount'."),
        ("{when: die, do: {draw: self.powr}}", ".do[0].draw: there is no attribute 'powr'. Did"),
        ("{when: die, do: {draw: it.power}}", ".do[0].draw: `it` has a meaning only in"),
        ("{when: die, do: {counter: steem}}", ".do[0].counter: there is no counter 'steem'. Did"),
        ("{when: die, do: {bind: you, to: 1}}", ".do[0].bind: 'you' already has a meaning."),
        ("{when: die, do: {shuffle: self}}", ".do[0].shuffle: this needs zones, but finds cards."),
        ("{when: die, do: {discard: enemies}}", ".do[0].discard: this needs cards or zones, but"),
        ("{when: die, do: {cancel: event}}", ".do[0].cancel: only a `before` effect can"),
        ("{when: die, with: {player: me}, do: []}", ".with.player: there is no value 'me'."),
        ("{when: die, with: {card.subtype: best}, do: []}", ".with.card.subtype: there is no subt"),
        ("{before: move, with: {to: hand}, do: []}", ".with.to: to name a zone, write `to.name`."),
        ("{before: die, do: []}", ".before: there is no replaceable timing 'die'."),
        ("{activate: main, do: {draw: event.amount}}", ".do[0].draw: only a `when`, `before` or"),
        ("{activate: main, pay: {gold: 1}, do: []}", ".pay.gold: there is no currency 'gold'. Use"),
        ("{modify: power, of: {cards: feild}}", ".of.cards[0]: there is no zone 'feild'. Did you"),
        (
            "{when: die, do: {draw: you.hp}}",
            ".do[0].draw: there is no attribute 'hp'. Did you mean 'l",
        ),
        ("{when: die}", ".do: this is required."),
    ],
)
def test_what_would_silently_do_nothing_is_a_fault(effect, fault):
    (found,) = faults(effect)
    assert found.startswith(fault)


@pytest.mark.parametrize(
    ("effect", "fix"),
    [
        ("{when: die, if: {compare: you.hand, at_least: 2}, do: []}", "'you.hand.size'"),
        ("{when: die, if: {compare: you.hand, is: 0}, do: []}", "'you.hand.size'"),
        ("{when: die, if: {compare: you.life, is: you.hand}, do: []}", "'you.hand.size'"),
        ("{when: die, if: {compare: {zones: hand}, above: 1}, do: []}", "{count: ...}"),
        ("{when: die, if: you.graveyard, do: []}", "'you.graveyard.size'"),
        ("{when: die, with: {player.hand: 0}, do: []}", "'player.hand.size'"),
        ("{when: die, do: {draw: {sum: [1, event.to]}}}", "'event.to.size'"),
        ("{when: die, do: [{bind: mine, to: you.hand}, {draw: mine}]}", "'mine.size'"),
        ("{before: damage, do: {edit: amount, set: you.field}}", "'you.field.size'"),
        ("{modify: power, set: you.hand}", "'you.hand.size'"),
        ("{when: die, with: {player:you}, do: []}", "a plain colon and a space"),
        ("{when: die, do: {draw: 1, by：enemies}}", "a plain colon and a space"),
        ("{when: die, if: {compare: event.to, is: you.graveyard}, do: []}", None),
        ("{before: move, do: {edit: to, set: you.hand}}", None),
        ("{when: die, do: {draw: {sum: [{count: you.hand}, you.hand.size]}}}", None),
    ],
)
def test_what_would_be_misread_is_a_warning_and_never_refuses_a_set(effect, fix):
    reading = read(f"cards: {{name: Odd, type: relic, effects: {effect}}}")
    assert reading.faults == []
    assert [fix in each.message.en for each in reading.warnings] == ([True] if fix else [])


def test_a_warning_hides_no_fault():
    reading = read("cards: {name: Odd, type: creature, effects: {modify: power, add: you.hand}}")
    assert ([f.path for f in reading.faults], len(reading.warnings)) == (["cards[0].toughness"], 1)


def test_a_misspelt_section_hides_none_of_its_faults_and_an_empty_one_is_ignored():
    found = read(CLEAN.replace("cards:", "Crads:").replace("flying", "flyng")).faults
    assert [(f.line, f.message.en.split()[-1]) for f in found] == [
        (1, "'cards'?"),
        (6, "'flying'?"),
    ]
    assert read(CLEAN + "deck:").faults == []


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{\n"a": "x"\n"b": 2\n}', "Line 2: a comma"),
        ('{\n"a": 1\n\n"b": 2\n}', "Line 2: a comma"),
        ('{\n"a": "x"，\n"b": 2\n}', "Line 2: write a plain comma"),
        ('{\n"a"："x",\n"b": 2\n}', "Line 2: after a key, write a plain colon"),
        ("a: {b: 1\nc: 2", "Line 1: a comma, a value or a closing bracket"),
        ("a: {b: 1，c: 2}", "Line 1: write a plain comma"),
        ("a:\n- when：damage\n  # Why.\n  do: []", "Line 2: after a key, write a plain colon"),
        ("a: 1\nb:2\nc: 3", "Line 2: after a key, write a plain colon"),
        ("a: 1\nb 2\nc: 3", "Line 2: a key needs a colon"),
        ("a: 1\nb: Choose one: draw", "Line 2: .* needs quotes"),
        ("a: 1\nb: 'x\nc: 3", "Line 2: a quote opens here"),
        ("a:\n    b: 1\n  c: 2", "Line 3: this does not line up"),
        ('a: "\\q"', "Line 1: .* backslash"),
    ],
)
def test_a_syntax_error_is_told_in_plain_words_at_the_line_to_mend(text, said):
    with pytest.raises(Invalid, match=said):
        parse_yaml(text)


def test_a_moves_own_reason_is_a_timing():
    assert faults("{when: exile, do: {move: self, to: library, reason: exile}}") == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cards: [{id: a, type: relic}, {id: A, type: relic}]", "'a' is defined twice"),
        ("cards: {id: a, type: relic, cost: 1, Cost: 2}", "given twice"),
        ("cards: {id: a, type: creature}", "a creature needs this"),
        ("cards: {id: a, type: relic, power: 1}", "only a creature"),
        ("cards: {id: a, type: spell, effects: {modify: power}}", "a spell is never in play"),
        (f"cards: {{id: a, type: relic, name: {'x' * 61}}}", "at most 60"),
        ('cards: {id: a, type: relic, name: "\\e[2J"}', "printable"),
        (f"cards: {{id: a, type: relic, keywords: [{'swift,' * 500}]}}", "more than 500 values"),
        ("card: []", "Did you mean 'cards'?"),
        ("cards: [7]", "expected an object"),
    ],
)
def test_a_faulty_entry_names_its_cause(text, cause):
    (fault,) = read(text).faults
    assert cause in fault.message.en


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(20))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a: " + "x" * MAX_BYTES, "larger than 512 KiB"),
        ("[" * 30, "nested more than 24 deep"),
        ("[" * 100_000, "nest"),
        (f"a: &a {'[' * 20}{']' * 20}\nb: [[[[[*a]]]]]", "Line 2: this is nested more than 24"),
        (LAUGHS, "with its aliases written out"),
        (f"a: &a {'x' * 99_999}\nb: [*a, *a, *a, *a, *a, *a]", "with its aliases written out"),
        ("a: &a [*a]", "'*a' is not defined yet"),
        ("a: 1\nb: 2\na: 3", "Line 3: 'a' is given twice"),
        ("a: !!python/object:os.system x", "tags are not allowed"),
        ("a:\n\tb: 1", "Line 2: indent with spaces"),
        ("a: 1\n---\nb: 2", "a second document"),
        (b"a: 1\nb: \x81", "Line 2: the text is damaged"),
        (b"a: \x01", "control characters"),
        ("", "A card set is an object"),
    ],
    ids=range(14),
)
def test_what_is_no_set_is_refused_at_once(text, cause):
    with pytest.raises(Invalid, match=cause.replace("*a", r"\*a")):
        read(text)


def test_aliases_and_merges_may_be_used_and_no_is_a_word():
    data = parse_yaml("a: &a {x: 1, on: no}\nb: {<<: *a, x: 2}")
    assert data["b"] == {"x": 2, "on": "no"}
    assert parse_yaml('{"a": "\\ud83c\\udf75"}') == {"a": "🍵"}


@pytest.mark.parametrize("data", [CORE, STARTER, *map(random_set, range(3))], ids=range(5))
def test_export_and_import_lose_nothing(data):
    canonical = tool("import", orjson.dumps(data))["set"]
    text = tool("export", orjson.dumps(canonical))["text"]
    imported = tool("import", text.encode())
    assert (imported["set"], imported["faults"]) == (canonical, [])


def test_import_keeps_what_it_does_not_know_and_check_words_what_it_can():
    text = f"{CLEAN}  - {{name: Odd, type: relic, cost: [], flavour: Hm}}\n".encode()
    assert tool("import", text)["set"]["cards"][1]["flavour"] == "Hm"
    checked = tool("check", text)
    assert [fault["path"] for fault in checked["faults"]] == ["cards[1].flavour", "cards[1].cost"]
    assert list(checked["cards"]) == ["tea_newt"]
    assert "closing bracket is missing" in tool("check", b"{")["faults"][0]["message"]["en"]


def test_the_schema_takes_the_shipped_files_and_refuses_a_misspelt_key():
    schema = orjson.loads(dumps(set_schema(), "en"))
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    for data in (*(parse_yaml(path.read_bytes()) for path in SHIPPED), STARTER):
        validator.validate(data)
    assert not validator.is_valid(parse_yaml(CLEAN.replace("amount", "amont")))


def test_every_part_has_an_example_that_fits_it_and_titles_in_both_languages():
    described = tool("schema")
    plain = orjson.loads(dumps(set_schema(), "en"))["$defs"]
    for name, part in described["schema"]["$defs"].items():
        titles = [
            part["title"],
            *(p["title"] for p in part.get("properties", {}).values() if name != "Label"),
        ]
        assert not any(title["zh"].isascii() for title in titles), name
        if "x-head" in part:
            jsonschema.Draft202012Validator({**plain[name], "$defs": plain}).validate(
                part["examples"][0]
            )
    assert {"id": "flying", "name": {"en": "Flying", "zh": "飞行"}} in described["names"][
        "keywords"
    ]


@pytest.mark.parametrize("seed", range(4))
def test_a_mangled_set_is_given_faults_and_never_an_exception(seed):
    random, text = Random(seed), orjson.dumps(random_set(seed))
    for _ in range(25):
        data = orjson.loads(text)
        places = list(places_in(data))
        for holder, key in random.sample(places, 6):
            other, name = random.choice(places)
            junk = [None, [], {}, "", "?.", 1.5, True, -7, [[]], {"en": []}, other[name]]
            holder[key] = orjson.loads(orjson.dumps(random.choice(junk)))
        body = orjson.dumps(data)
        assert all(fault["message"]["zh"] for fault in tool("check", body)["faults"])
        assert isinstance(parse_yaml(tool("export", body)["text"]), dict)


def places_in(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places_in(data[key])
