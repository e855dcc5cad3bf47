"""Every fault in a package is named, and only those that 0.1 refused keep it from being served."""

from copy import deepcopy
from random import Random

import jsonschema
import orjson
import pytest

from actors.cards.language.yaml import Document, parse_document, parse_yaml
from actors.games.sanguosha.loader import check_package
from actors.games.sanguosha.shipped import shipped_data
from actors.journal.stores.sqlite import SqliteStore
from protocol.errors import Failure
from tests.actors.games.sanguosha import mutation
from tests.actors.games.sanguosha.test_packages import EXAMPLE, served
from tests.saved.test_saved_stores import ENDINGS, play_to_the_end
from tests.support.command import teahouse
from tests.support.house import open_house

ROOT = EXAMPLE.parents[2]
FILES = [
    *(ROOT / f"actors/games/sanguosha/data/{name}.yaml" for name in shipped_data()),
    ROOT / "tests/web/guests/polymath.yaml",
    EXAMPLE,
]
TYPOS = """id: envoys
name: Envoys
skills:
  - id: tribute
    name: Tribute
    text: Draw when you are hurt.
    effects:
      - when: damage
        with: {taget: you}
        if: event.amuont
        do: {draw: 1}
      - {modify: hand_limt, add: 1}
generals:
  - {id: envoy, name: Envoy, hp: 4, skills: tribute}
  - {id: herald, name: Herald, hp: 4, skills: tribute}
"""
LUCK = """from attrs import frozen
from teahouse.cards import Condition, Operation

@frozen(kw_only=True)
class Gamble(Operation):
    key = "gamble"
    gamble: Condition
    as_: str = "prize"

    async def run(self, scope):
        scope.bound[self.as_] = scope.engine.query("luck", scope.you)

OPERATIONS = [Gamble]
"""


def package(effects):
    return f"id: x\nname: X\nskills: {{id: s, name: S, text: T, effects: {effects}}}"


def faults(text):
    return check_package(parse_document(text), shipped_data())


def saved(folder, text, name="mine.yaml"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_the_shipped_packages_and_the_examples_are_clean():
    result = teahouse("cards", "check", *FILES)
    assert (result.returncode, result.stdout.count("with no faults")) == (0, len(FILES))
    assert f"{EXAMPLE}: 1 card, 1 skill and 1 general, with no faults." in result.stdout


def test_every_fault_is_given_with_its_line_and_a_suggestion(tmp_path):
    path = saved(
        tmp_path, TYPOS.replace("hp: 4, skills: tribute}\n", "hp: 4, skils: tribute}\n", 1)
    )
    result = teahouse("cards", "check", path)
    assert result.stdout.replace(f"{path}:", "").replace("skills[0].effects", "").splitlines() == [
        "9: Tribute: [0].with.taget: there is no field 'taget'. Did you mean 'target'?",
        "10: Tribute: [0].if: there is no field 'amuont'. Did you mean 'amount'?",
        "12: Tribute: [1].modify: there is no query 'hand_limt'. Did you mean 'hand_limit'?",
        "14: Envoy: generals[0].skils: there is no key 'skils'. Did you mean 'skills'?",
    ]
    assert (result.returncode, "4 faults." in result.stderr) == (1, True)


@pytest.mark.parametrize(
    ("effect", "said", "is_warning"),
    [
        ("{when: damage, with: {Target: you}, do: []}", "Did you mean 'target'?", True),
        ("{when: use, with: {card.kind: slahs}, do: []}", "Did you mean 'slash'?", True),
        ("{when: use, with: {card.color: blak}, do: []}", "Did you mean 'black'?", True),
        ("{when: use, if: event.amount, do: []}", "there is no field 'amount'", True),
        ("{when: use, do: {edit: forcd, set: true}}", "Did you mean 'forced'?", True),
        ("{when: use, do: {heal: 1, to: event.card}}", "this needs players", True),
        ("{when: use, do: {cancel: event}}", "only a `before` effect", True),
        ("{when: use, do: {bind: spare, to: 1}}", "nothing reads 'spare'", True),
        ("{when: use, if: {counters: rage}, do: []}", "there is no counter 'rage'", True),
        ("{when: use, if: won, do: {judge: you, as: won}}", "there is no name 'won'", True),
        ("{activate: play, do: {draw: target.hp}}", "there is no `target` here", True),
        ("{activate: play, in: hnad, do: []}", "Did you mean 'hand'?", True),
        ("{activate: play, label: {en: 'Stop', now}, do: []}", "Put quotes around text", True),
        ("{when: use, if: {compare: you.hand, above: 0}, do: []}", "'you.hand.size'", True),
        ("{when: use, do: {heal: draw_pile}}", "Write 'draw_pile.size'.", True),
        ("{when: use, do: {draw: you.life}}", "Did you mean 'hp'?", True),
        ("{when: use, do: {draw: you.health}}", "Did you mean 'hp'?", True),
        ("{when: use, do: {draw: you.blood}}", " hp, max_hp, ", True),
        ("{when: use, do: {draw: you.hand.count}}", "Did you mean 'size'?", True),
        ("{when: use, do: {draw: you.hand.total}}", "Use one of: size, cards, ", True),
        ("{when: use, with: {card.type: weapon}, do: []}", "'card.subtype: weapon'?", True),
        ("{when: use, with: {card: slash}, do: []}", "'card.kind: slash'?", True),
        ("{when: use, with: {card.subtype: 武器}, do: []}", "Did you mean 'weapon'?", True),
        ("{when: use, if: {compare: you.kingdom, is: {word: 蜀}}, do: []}", "'shu'?", True),
        ("{when: use, do: {grant: you, keyword: wusheng}}", "'generals': add that to", True),
        ("{activate: play, do: {contest: others, using: suit}}", "not a number on a card", True),
        ("{activate: play, do: {contest: others, using: color}}", "not a number on a card", True),
        ("{activate: play, do: {contest: others, using: hp}}", "not a number on a card", True),
        ("{when: damage, do: {damage: 1, to: you, like: you}}", "needs other damage", True),
        ("{when: damage, do: {damage: 1, to: you, like: event.card}}", "other damage", True),
        ("{when: use, do: {become: peach, of: you}}", "a card that is being used", True),
        ("{when: use, do: {become: peach, of: {cards: hand}}}", "that is being used", True),
        ("{declare: you.equipment, naming: basic}", "only hand cards", True),
        ("{declare: {cards: [hand, equipment]}, naming: basic}", "only hand cards", True),
        ("{when: use, do: [{judge: you, as: j}, {move: j, to: hand}]}", "`when: judged`", True),
        ("{when: death, with: {player: you}, do: []}", "under `rules`", True),
        ("{when: damage, do: {move: event.card, to: hand}}", "`event.card.cards`", True),
        ("{modify: distance, add: -1}", "Modify `distance_out`", True),
        ("{when: draw, do: []}", "For cards, write `gained`", False),
        ("{when: game.start, do: []}", "`limited: true`", False),
        ("{when: damage, do: {draw: amount}}", "Did you mean 'event.amount'?", False),
        ("{when: damage, do: {draw: hand.size}}", "Did you mean 'you.hand.size'?", False),
        ("{when: use, do: {use: snatch}}", "package 'tricks': add that to `needs`", False),
        ("{when: use, do: {use: fire_attack}}", "add that to `needs`", False),
        ("{when: dammage, do: []}", "Did you mean 'damage'?", False),
        ("{when: Damage, do: []}", "Did you mean 'damage'?", False),
        ("{before: death, do: []}", "no replaceable timing", False),
        ("{when: use, if: won, do: []}", "there is no name 'won'", False),
        ("{when: use, do: {draw: '1 '}}", "there is no name", False),
        ("{when: use, do: {discard: {cards: hnad}}}", "Did you mean 'hand'?", False),
        ("{convert: you.hand, as: duel}", "there is no card 'duel'", False),
    ],
)
def test_a_fault_refuses_a_package_only_if_it_always_has(effect, said, is_warning):
    (fault,) = faults(package(effect))
    assert (said in fault.message.en, fault.is_warning) == (True, is_warning), fault


@pytest.mark.parametrize(
    "effects",
    [
        "[{when: use, do: {signal: cheer}}, {when: cheer, if: event.card, do: []}]",
        "[{modify: luck, add: 1}, {when: use, if: you.luck, do: []}]",
        "[{modify: luck, add: event.n}, {when: use, if: {query: luck, given: {n: 2}}, do: []}]",
        "[{when: targeted, do: {edit: hot, set: true}}, {when: dodged, with: {hot: true}, do: []}]",
        "{when: use, if: {counters: rage}, do: {counter: rage}}",
        "{when: lost, with: {reason: toll}, do: {move: you.hand, to: shown, reason: toll}}",
        "{when: use, with: {card.kind: duel}, do: {grant: you, keyword: s}}",
        "{when: use, do: {repeat: 3, while: {not: won}, do: {judge: you, as: won}}}",
        "{when: use, do: [{judge: you, as: j}, {draw: j.rank, as: j}, {move: j, to: shown}]}",
        "{when: death, with: {source: you}, do: {draw: 1}}",
        "{when: use, do: {grant: you, effects: {when: judged, do: {move: event.card, to: hand}}}}",
    ],
)
def test_what_a_package_defines_is_no_fault(effects):
    assert faults(package(effects)) == []


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        ("{activate: play, if: you.wrath, do: []}", "It is a mark"),
        ("{activate: play, pay: {wrath: 2}, do: []}", "It is a mark"),
        ("{activate: play, do: {change: wrath, by: 1}}", "It is a mark"),
        ("{activate: play, do: {draw: you.pot.size}}", "The zone is shared"),
    ],
)
def test_a_mark_or_a_shared_zone_that_is_taken_for_an_attribute_is_explained(effect, said):
    own = "\nmarks: {id: wrath, name: W, text: T}\nzones: {id: pot, name: P, shared: true}"
    (fault,) = faults(package(effect) + own)
    assert (said in fault.message.en, fault.is_warning) == (True, True), fault


def with_general(fields):
    return f"id: x\nname: X\ngenerals: {{id: g, name: G, hp: 3, {fields}}}"


@pytest.mark.parametrize(
    ("kingdom", "meant"),
    [("Shu", "shu"), ("WEI", "wei"), ("Shuu", "shu"), ("蜀", "shu"), ("東吳", "wu"), ("晋", None)],
)
def test_a_kingdom_in_another_form_is_a_warning_even_if_a_skill_asks_for_it(kingdom, meant):
    text = with_general(f"kingdom: {kingdom}")
    if kingdom != "Shuu":
        effect = f"{{when: use, with: {{player.kingdom: {kingdom}}}, do: []}}"
        text += f"\nskills: {{id: s, name: S, text: T, effects: {effect}}}"
    said = {(fault.message.en.rpartition(". ")[2], fault.is_warning) for fault in faults(text)}
    assert said == ({(f"Did you mean '{meant}'?", True)} if meant else set())


def test_a_skill_of_another_package_needs_that_package():
    (fault,) = faults(with_general("skills: wusheng"))
    assert fault.message.en.endswith("It is in the package 'generals': add that to `needs`.")
    assert faults(with_general("skills: wusheng") + "\nneeds: generals") == []


def test_a_card_that_nobody_can_get_is_a_warning():
    card = "\ncards: {id: gift, name: Gift, text: T, type: basic}"
    (fault,) = faults(package("[]") + card)
    assert (fault.line, fault.is_warning, "`deck`" in fault.message.en) == (4, True, True)
    assert faults(package("[]") + card + "\ndeck: {gift: ♠7}") == []
    assert faults(package("{convert: you.hand, as: gift}") + card) == []
    assert faults(package("{when: use, do: {use: gift}}") + card) == []


def test_a_subtype_given_as_a_cards_type_is_told_where_it_belongs():
    card = "\ncards: {id: axe, name: Axe, text: T, type: weapon}\ndeck: {axe: ♠7}"
    (fault,) = faults(package("[]") + card)
    assert fault.message.en.endswith("Did you mean 'subtypes: weapon'?")


@pytest.mark.parametrize(
    ("key", "typo", "line"), [("skills", "skils", 3), ("effects", "efects", 7)]
)
def test_a_misspelt_key_hides_none_of_the_faults_under_it(key, typo, line):
    found = faults(TYPOS.replace(f"{key}:\n", f"{typo}:\n"))
    assert [(f.line, f.is_warning) for f in found] == [
        (line, False),
        (9, True),
        (10, True),
        (12, True),
    ]


def test_what_a_packages_python_defines_is_no_fault_and_its_parts_are_checked(tmp_path):
    saved(tmp_path, LUCK, "luck.py")
    effects = "[{modify: luck, add: 1}, {when: use, do: [{gamble: it.hp}, {draw: prize}]}]"
    text = f"operations: luck.py\n{package(effects)}"
    assert teahouse("cards", "check", saved(tmp_path, text)).returncode == 0
    misspelt = saved(tmp_path, text.replace(": luck,", ": luk,").replace("it.hp", "it.hpp"))
    lines = teahouse("cards", "check", misspelt).stdout.splitlines()
    assert [line.rpartition(" ")[2] for line in lines] == ["'luck'?", "'hp'?"]


def test_a_misspelt_name_in_a_shipped_package_is_noticed():
    mutants = [each for each in mutation.mutants() if not mutation.is_definition(*each)]
    tried = [each for each in mutants if each[1][-1] == "bind"] + Random(1).sample(mutants, 50)
    assert [each for each in tried if not mutation.is_noticed(each)] == []


@pytest.mark.parametrize("name", ["tricks", "equipment", "wind"])
def test_a_mangled_package_is_given_faults_and_never_an_exception(name):
    random = Random(name)
    others = {key: data for key, data in shipped_data().items() if key != name}
    for _ in range(15):
        data = deepcopy(shipped_data()[name])
        routes = {route: None for route, _ in mutation.places(data)}
        places = [(mutation.holder_of(data, route), route[-1]) for route in routes]
        for holder, key in random.sample(places, 25):
            holder[key] = random.choice([None, [], {}, "?.", 1.5, True, [[]], {"en": []}])
        assert any(not fault.is_warning for fault in check_package(Document(data, {}), others))


def test_a_server_warns_of_typos_and_serves_the_package(tmp_path, capsys):
    path = saved(tmp_path, TYPOS)
    game = served(path)
    assert game.prepare(game.options(packages=("envoys",)), None).sources[0].id == "envoys"
    warnings = capsys.readouterr().err.splitlines()
    assert [line.split(": ")[:2] for line in warnings] == [
        ["Warning", f"{path}:{line}"] for line in (9, 10, 12)
    ]


def test_no_number_of_warnings_hides_a_fault_that_refuses_the_package(tmp_path):
    effects = "{modify: hand_limt}, " * 150 + "{when: dammage, do: []}"
    with pytest.raises(Failure, match="there is no timing 'dammage'"):
        served(saved(tmp_path, package(f"[{effects}]")))


@pytest.mark.virtual_time
async def test_a_saved_table_whose_package_has_typos_opens_and_plays_to_its_end(tmp_path):
    game, limits = served(saved(tmp_path, TYPOS)), {"message_burst": 100_000}
    async with open_house(game, store=SqliteStore.open(tmp_path), limits=limits) as house:
        options = {"packages": ["envoys"]}
        table, ann = await house.seat(1, "sanguosha", seats=2, bots=1, options=options, seed=1)
        await ann.until(lambda: ann.view.prompt)
    # The next server does not have the package, so the journal's copy is all that there is.
    async with open_house("sanguosha", store=SqliteStore.open(tmp_path), limits=limits) as house:
        ann = await house.come_back(ann, table)
        await play_to_the_end(ann, game.bot(Random(1)))
        assert {seat["general"] for seat in ann.view.public["seats"].values()} == {
            "envoy",
            "herald",
        }
        assert ann.view.ended.reason in ENDINGS["sanguosha"]


def test_the_schema_takes_the_shipped_packages_and_refuses_a_misspelt_key():
    schema = orjson.loads(teahouse("cards", "schema", "--package", EXAMPLE).stdout)
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    for path in FILES:
        validator.validate(parse_yaml(path.read_bytes()))
    assert validator.is_valid(parse_yaml(TYPOS))
    assert not validator.is_valid(parse_yaml(TYPOS.replace("hp:", "hpp:")))


def test_the_schema_has_titles_in_both_languages_and_a_server_gives_it(server):
    status, served = server.http("/games/sanguosha/schema", method="POST", body=b"")
    printed = teahouse("cards", "schema", "--game", "sanguosha", "--language", "zh").stdout
    schema = orjson.loads(printed)
    assert (status, served["schema"]["$defs"].keys()) == (200, schema["$defs"].keys())
    parts = [schema, *(part for name, part in schema["$defs"].items() if name != "Label")]
    titled = [*parts, *(each for part in parts for each in part.get("properties", {}).values())]
    assert [each["title"] for each in titled if each["title"].isascii()] == []
