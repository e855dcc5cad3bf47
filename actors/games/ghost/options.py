"""A table's options, and the drawing of its pair of words."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from attrs import evolve, frozen

from actors.games.ghost.pairs import MAX_PAIRS, check_pair, tidy
from actors.runtime.randomness import Dice
from protocol.codec.marks import About, Limit
from protocol.errors import Invalid
from protocol.games.ghost.words import Pair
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


def draw_pair(library: Mapping[Language, Sequence[Pair]], options: Options, dice: Dice) -> Options:
    """Leave only the pair that will be played, which is all that the journal needs."""
    if options.pairs is None:
        return evolve(options, pairs=(dice.choice(library[options.language]).words,))
    pairs = [(tidy(first), tidy(second)) for first, second in options.pairs]
    for index, words in enumerate(pairs):
        try:
            check_pair(*words)
        except Invalid as fault:
            raise Invalid(fault.cause.en, fault.cause.zh, f"options.pairs[{index}]") from None
    drawn = Pair(dice.choice(pairs))
    return evolve(options, language=drawn.language, pairs=(drawn.words,))
