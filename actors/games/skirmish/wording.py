"""Skirmish's rules text: its turns of phrase, and how the paragraphs of a card fit together."""

from actors.cards.language.parts.base import Ref
from actors.cards.language.parts.effects import Ability
from actors.cards.wording.effects import Paragraph, paragraphs
from actors.cards.wording.phrasebook import Lexicon, Phrasebook, Template
from actors.cards.wording.words import Noun, Word, capital, fill, joined, this
from actors.games.skirmish.cards import CardKind
from actors.games.skirmish.terms import PURSE, TERMS, TYPES
from protocol.text import Label

_CREATURE, _SPELL = Word("creature", "生物"), Word("spell", "法术")
_TIRE = ("tire {}", "使{}疲劳")

PHRASEBOOK = Phrasebook(
    terms=TERMS,
    unit=_CREATURE,
    stats=("power", "toughness"),
    permanent=Word("creature or relic", "生物或宝物"),
    field="field",
    hand="hand",
    deck="library",
    viewing="viewing",
    in_play=frozenset(("field", "terrain")),
    player_numbers=(*PURSE, "max_mana"),
    states={
        ("ready", True): Label("ready ", "就绪的"),
        ("ready", False): Label("tired ", "疲劳的"),
    },
    flags={"ready": ("[be] ready", "已就绪"), "damage": ("[be] damaged", "已受伤")},
    filters={Ref("it.damage"): Label("with damage on it", "已受伤的")},
    moves={("graveyard", "die"): ("destroy {}", "消灭{}")},
    settings={
        ("ready", 1): ("ready {}", "使{}就绪"),
        ("ready", 0): _TIRE,
        ("ready", -1): _TIRE,
        ("damage", 0): ("heal {}", "治愈{}"),
    },
    switches={
        ("settled", True): ("can attack at once", "可以立即进攻"),
        ("settled", False): ("can't attack", "不能进攻"),
        ("can_attack", False): ("can't attack", "不能进攻"),
        ("can_block", False): ("can't block", "不能阻挡"),
        ("blockable", False): ("can't be blocked", "不能被阻挡"),
        ("tires", False): ("[stay] ready when attacking", "进攻后保持就绪"),
    },
    exceptions={"blocked": ("{} except by {}", "{}，除非阻挡者是{}")},
    timings={
        "summon": Template("{player} [summon] {card}", "{player}召唤{card}", _CREATURE),
        "cast": Template("{player} [cast] {card}", "{player}施放{card}", _SPELL),
        "place": Template(
            "{player} [play] {card}", "{player}打出{card}", Word("relic or terrain", "宝物或地形")
        ),
        "play": Template("{player} [play] {card}", "{player}打出{card}"),
        "die": Template("{card} [die]", "{card}~阵亡", _CREATURE),
        "replace": Template("{card} [be] replaced", "{card}被取代", Word("terrain", "地形")),
        "resolved": Template("{card} [resolve]", "{card}结算完毕", _SPELL),
        "attacks": Template("{card} [attack]", "{card}进攻", _CREATURE),
        "blocks": Template("{card} [block]", "{card}阻挡", _CREATURE),
        "out": Template("{player} [go] out", "{player}出局"),
    },
    final=("die", "enter", "leave"),
)


def type_line(card: CardKind, lexicon: Lexicon) -> Label:
    subtypes = joined(map(lexicon.subtype, card.subtypes), " ", "／")
    return joined([capital(TYPES[card.type]), subtypes], " · ", " · ")


def card_text(card: CardKind, lexicon: Lexicon) -> Label:
    """A line of keywords, then what playing the card does, then a paragraph for each effect."""
    me = this(Word(TYPES[card.type].en, TYPES[card.type].zh))
    lines = [joined(map(lexicon.ability, card.keywords), ", ", "，")]
    if card.counts_as:
        others = joined(map(lexicon.card, card.counts_as), ", ", "、")
        lines.append(fill("This also counts as {}.", "此牌也视为{}。", others))
    if card.play and card.type == "spell":
        only_if = ("cast this only if {}", "仅当{}时才能施放")
        lines.append(Paragraph(lexicon, me).restricted(only_if, card.play))
    elif card.play:
        lead = fill("when you play {}, ", "当你打出{}时，", me)
        lines.append(Paragraph(lexicon, me).action(lead, card.play))
    lines += paragraphs(card.effects, lexicon, me, shared=card.type == "terrain")
    return joined(lines, "\n", "\n")


def ability_text(ability: Ability, section: str, lexicon: Lexicon) -> Label:
    me = {"keywords": this(_CREATURE), "rules": Noun("this rule", "此规则")}.get(section)
    bearer = me or Noun("the bearer", "持有者")
    return joined(paragraphs(ability.effects, lexicon, bearer, section == "rules"), "\n", "\n")
