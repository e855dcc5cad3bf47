"""A table's options, and the drawing of its pair of words."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from attrs import evolve, frozen

from actors.games.ghost.pairs import MAX_PAIRS, check_pair, tidy
from actors.runtime.randomness import Dice
from protocol.codec.marks import About, Limit
from protocol.errors import Invalid
from protocol.games.ghost.words import Pair
from protocol.ids import Json
from protocol.text import Label, Language

Words = Annotated[tuple[str, ...], Limit(2, 2)]


@frozen
class Options:
    language: Annotated[Language, About(Label("Language of the words", "词语的语言"))] = "en"
    in_person: Annotated[
        bool,
        About(
            Label("Everyone is in one room", "面对面玩"),
            Label("Clues are spoken aloud, not typed.", "口头发言，不用打字。"),
        ),
    ] = False
    pairs: Annotated[
        tuple[Words, ...] | None,
        Limit(1, MAX_PAIRS),
        About(
            Label("Your own word pairs", "自定义词对"),
            Label("One is drawn, in place of the server's.", "从中抽取一对，代替服务器的词库。"),
        ),
    ] = None
    played: Annotated[
        tuple[Words, ...] | None,
        Limit(0, MAX_PAIRS),
        About(
            Label("Pairs already played", "玩过的词对"),
            Label("Not drawn while others are left.", "还有别的词对时，不会抽到这些。"),
        ),
    ] = None


def draw_pair(library: Mapping[Language, Sequence[Pair]], options: Options, dice: Dice) -> Options:
    """Leave only the pair that will be played, and those that a rematch must avoid."""
    if options.pairs is None:
        pairs = [pair.words for pair in library[options.language]]
    else:
        pairs = _checked(options.pairs)
    played = options.played or ()
    if not (fresh := _without(pairs, played)):
        # The list is used up, and begins again. Even so, no pair comes twice running.
        fresh, played = _without(pairs, played[-1:]) or pairs, ()
    drawn = Pair(dice.choice(fresh))
    return evolve(options, language=drawn.language, pairs=(drawn.words,), played=played or None)


def for_rematch(options: Options) -> Json:
    played = (*(options.played or ()), *(options.pairs or ()))
    return {"played": [list(words) for words in played[-MAX_PAIRS:]]}


def _checked(given: Sequence[Words]) -> list[tuple[str, str]]:
    pairs = [(tidy(first), tidy(second)) for first, second in given]
    for index, words in enumerate(pairs):
        try:
            check_pair(*words)
        except Invalid as fault:
            raise Invalid(fault.cause.en, fault.cause.zh, f"options.pairs[{index}]") from None
    return pairs


def _without(pairs: list[tuple[str, str]], played: Sequence[Words]) -> list[tuple[str, str]]:
    used = set(map(frozenset, played))
    return [words for words in pairs if frozenset(words) not in used] if used else pairs
