"""What a table's creator may choose."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from attrs import evolve, frozen

from actors.cards.checking.names import KnownNames
from actors.games.skirmish.loader import names_in, read_set
from actors.games.skirmish.pool import pool_of
from actors.runtime.randomness import Dice
from protocol.codec.marks import About, Limit
from protocol.errors import Invalid
from protocol.text import Label

OPENING_HAND = 5
MAX_SETS = 4
MAX_SENT = 128 * 1024

_CARDS = About(
    Label("Your own cards", "自定义卡牌"),
    Label("A card set, as YAML or JSON.", "一个牌组文件，YAML 或 JSON 格式。"),
)
_TRIAL = About(
    Label("Cards on trial", "试用卡牌"),
    Label("One seat starts with these in hand.", "一个座位的起手牌中会有这些牌。"),
)
_RULES = About(Label("Special rules", "特殊规则"))
_DECKS = About(Label("Decks on offer", "可选套牌"), Label("By default, all.", "默认为全部。"))


@frozen
class Options:
    teams: Annotated[bool, About(Label("Two against two", "二对二"))] = False
    rules: Annotated[tuple[str, ...], Limit(0, 16), _RULES] = ()
    decks: Annotated[tuple[str, ...], Limit(0, 32), _DECKS] = ()
    trace: Annotated[bool, About(Label("Show the trace", "显示结算过程"))] = False
    cards: Annotated[str | tuple[str, ...] | Mapping[str, Any], _CARDS] = ()
    trial: Annotated[tuple[str, ...], Limit(0, OPENING_HAND), _TRIAL] = ()
    trial_seat: Annotated[int, Limit(0, 3), About(Label("Seat on trial", "试用座位"))] = 0


def prepare(served: tuple[str, ...], options: Options, _: Dice) -> Options:
    """Check the sets that were sent, and put the server's before them. Turn names into ids."""
    given = options.cards if isinstance(options.cards, tuple) else (options.cards,)
    if len(given) > MAX_SETS:
        en, zh = f"send at most {MAX_SETS} sets.", f"至多发送 {MAX_SETS} 个牌组文件。"
        raise Invalid(en, zh, "options.cards")
    texts = served
    for source in filter(None, given):
        texts += (_checked(source, texts),)
        if sum(map(len, texts[len(served) :])) > MAX_SENT:
            en = f"with their aliases written out, these are over {MAX_SENT // 1024} KiB."
            raise Invalid(en, f"展开别名后超过 {MAX_SENT // 1024} KiB。", "options.cards")
    if not (options.rules or options.decks or options.trial):
        return evolve(options, cards=texts)
    names = names_in(pool_of(texts).data)
    rules = _ids(names, "rules", options.rules, "rules")
    return evolve(
        options,
        cards=texts,
        rules=tuple(rule for rule in dict.fromkeys(rules) if rule in pool_of(texts).rules),
        decks=tuple(dict.fromkeys(_ids(names, "decks", options.decks, "decks"))),
        trial=tuple(dict.fromkeys(_ids(names, "cards", options.trial, "trial"))),
    )


def seats_for(options: Options) -> range:
    return range(4 if options.teams else max(2, options.trial_seat + 1), 5)


def _checked(source: str | Mapping[str, Any], earlier: tuple[str, ...]) -> str:
    try:
        reading = read_set(source, pool_of(earlier).data)
    except Invalid as fault:
        raise Invalid(fault.label.en, fault.label.zh, "options.cards") from None
    if not reading.faults:
        return reading.text
    first, more = reading.faults[0].label, len(reading.faults) - 1
    en, zh = (f" ({more} more to fix)", f"（另有 {more} 处）") if more else ("", "")
    raise Invalid(first.en + en, first.zh + zh, "options.cards")


def _ids(names: KnownNames, kind: str, words: Sequence[str], option: str) -> list[str]:
    ids = []
    for word in words:
        if (found := names.find(kind, word)) is None:
            why = names.complaint(kind, word)
            raise Invalid(why.en, why.zh, f"options.{option}")
        ids.append(found)
    return ids
