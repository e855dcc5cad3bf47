"""Rules text says what the data does, in both languages."""

import re

import orjson
import pytest

from actors.cards.parts.base import walk
from actors.cards.vocabulary import PARTS
from tests.actors.cards.bench import card_set
from tests.actors.games.skirmish.tables import GAME

SHIPPED = GAME.tools["sets"](b"")

# A spell's operations, or a creature's effect; then its English and its Chinese.
SPELLS = """
{discard: {cards: hand, of: enemies, by: enemies, choose: 2}}
Each opponent discards two cards.
每位对手弃置两张牌。

{reveal: {cards: hand, of: enemies}, to: you}
Look at all cards in an opponent's hand.
检视一位对手的手牌中的所有牌。

{use: scald, at: enemies}
Play a free copy of Scald on all opponents.
免费对所有对手使用一张“沸水”。

{if: {compare: you.life, at_most: 5}, then: {eliminate: you}, else: {draw: 1}}
If your life is 5 or less, you lose the game; otherwise, draw a card.
若你的生命不大于5，则你出局；否则抽一张牌。

{for_each: enemies, do: {damage: {divide: it.life, by: 2}, to: it}}
For each opponent, deal X damage to that opponent, where X is half that opponent's life, rounded down.
对每位对手依次执行：对该对手造成X点伤害，X为该对手的生命的一半（向下取整）。

[{bind: held, to: you.hand.size}, {draw: {min: [held, 3]}}]
Let X be the number of cards in your hand. Draw Y cards, where Y is the least of X and 3.
令X为你手牌的张数。抽Y张牌，Y为X和3中的最小值。

{change: life, by: {product: [2, {history: cast, with: {player: you}}]}}
You gain X life, where X is 2 times (the number of times that you have cast a spell this turn).
你获得X点生命，X为2乘（本回合中你曾施放一个法术的次数）。

{draw: {max: [1, {query: power, of: {cards: field, with: {subtype: imp}}}]}}
Draw X cards, where X is the greatest of 1 and the power of all Imps you control.
抽X张牌，X为1和你操控的所有小妖的力量中的最大值。

{change: ready, to: 0, of: {cards: field, of: enemies, with: {type: creature}, random: 1}}
Tire a random enemy creature.
使一个随机的敌方生物疲劳。

{grant: {cards: field, with: {type: creature}}, effects: {when: die, with: {card: self}, do: {draw: 1}}, until: turn}
Creatures you control gain “When this creature dies, draw a card.” this turn.
你操控的生物获得「当此生物阵亡时，抽一张牌。」，直到回合结束。
"""
EFFECTS = """
{when: life, with: {player: you}, if: {compare: event.amount, above: 0}, do: {damage: event.amount, to: enemies}}
Whenever you gain life, deal that much damage to each opponent.
每当你获得生命时，对每位对手造成等量的伤害。

{before: draw.phase, with: {player: enemies}, do: {cancel: event}}
If an opponent's draw phase would begin, skip it.
若将要进入一位对手的抽牌阶段，跳过该阶段。

{before: move, with: {card: self, reason: die}, do: {edit: to, set: you.hand}}
If this creature would die, put it into your hand instead.
若此生物将要阵亡，改为将其置入你手牌。

{when: enter, if: {any: [{matches: event.card, with: {subtype: bird}}, event.card.token]}, do: {draw: 1}}
Whenever a card enters play, if that card is a Bird or that card is a token, draw a card.
每当一张牌进场时，若该牌是飞禽或该牌是衍生物，抽一张牌。

{when: play, if: [self.ready, {compare: event.card.type, is: {word: relic}}], do: {draw: 1}}
Whenever a player plays a card, if this creature is ready and that card's type is relic, draw a card.
每当一位玩家打出一张牌时，若此生物已就绪且该牌的类别为宝物，抽一张牌。

{convert: {cards: hand, with: {type: spell}}, count: 2, as: kiln_dragon}
You may play two spell cards from your hand as a Kiln Dragon.
你可以将你手牌中的两张法术牌当作“窑火龙”打出。
"""


def cases(text, card):
    for block in text.strip().split("\n\n"):
        data, en, zh = block.splitlines()
        yield f"cards: {{id: x, name: x, {card % data}}}", en, zh


CASES = [
    *cases(SPELLS, "type: spell, play: {do: %s}"),
    *cases(EFFECTS, "type: creature, toughness: 1, effects: %s"),
]


@pytest.mark.parametrize(("card", "en", "zh"), CASES, ids=range(len(CASES)))
def test_a_card_reads_as_it_runs(card, en, zh):
    checked = GAME.tools["check"](card.encode())
    text = checked["cards"]["x"].text
    assert (checked["faults"], text.en, text.zh) == ([], en, zh)


@pytest.mark.parametrize(
    ("name", "en", "zh"),
    [
        ("old_macaque", "Other Beasts you control get +1/+1.", "你操控的其他野兽得到+1/+1。"),
        ("snuff_the_candle", "Destroy an enemy creature.", "消灭一个敌方生物。"),
        ("high_meadow", "Beasts get +1/+0.", "野兽得到+1/+0。"),
        ("stove_imp", "Swift\nThis creature can't block.", "迅捷\n此生物不能阻挡。"),
        ("wilt", "The bearer gets -1/-1 for each of these.", "持有者每有一个便得到-1/-1。"),
        (
            "summoners_draw",
            "Each player has “Whenever you summon a creature, draw a card.”",
            "每位玩家具有「每当你召唤一个生物时，抽一张牌。」",
        ),
    ],
)
def test_a_shipped_card_reads_like_a_card(name, en, zh):
    text = {**SHIPPED["cards"], **SHIPPED["abilities"]}[name].text
    assert (text.en, text.zh) == (en, zh)


def test_no_shipped_text_mixes_the_languages_or_shows_its_data():
    for entry in (*SHIPPED["cards"].values(), *SHIPPED["abilities"].values()):
        assert not re.search(r"[a-z]", entry.text.zh), entry.text.zh
        assert not re.search(r"[_{}\[\]一-龥]|  |\w\.\w", entry.text.en), entry.text.en


def test_these_cases_and_the_shipped_cards_cover_every_part():
    texts = [card for card, _, _ in CASES] + [orjson.dumps(s["set"]) for s in SHIPPED["sets"]]
    assert {type(part) for text in texts for part in walk(card_set(text))} >= set(PARTS)
