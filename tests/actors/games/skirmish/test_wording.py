"""Rules text says what the data does, in both languages."""

import re
from pathlib import Path

import orjson
import pytest

from actors.cards.language.parts.base import walk
from actors.cards.language.vocabulary import PARTS
from tests.actors.cards.bench import card_set
from tests.actors.games.skirmish.tables import GAME

SHIPPED = GAME.tools["sets"](b"")


def cases(name, card):
    """Each block of the file is some data, then its English, then its Chinese."""
    text = (Path(__file__).with_name("wordings") / f"{name}.txt").read_text("utf-8")
    for block in text.strip().split("\n\n"):
        data, en, zh = block.splitlines()
        yield f"cards: {{id: x, name: x, {card % data}}}", en, zh


CASES = [
    *cases("operations", "type: spell, play: {do: %s}"),
    *cases("effects", "type: creature, toughness: 1, effects: %s"),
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
