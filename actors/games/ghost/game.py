"""Catch the Ghost, as the server is given it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from actors.games.ghost.options import Options, draw_pair, for_rematch
from actors.games.ghost.rules import rules
from actors.games.ghost.state import COUNTS
from actors.games.ghost.word_lists.reader import read_word_list
from actors.table.rules.game import Game
from protocol.games.ghost.views import EVENTS, GhostPrivate, GhostPublic
from protocol.games.ghost.words import Pair
from protocol.ids import Json
from protocol.text import Label, Language, printable
from protocol.view import View

_HOW_TO_PLAY = Label(
    "Most players are civilians and share a secret word. A few idiots get a similar word, and "
    "nobody is told which they are. Together they are the humans. Ghosts get no word, but "
    "they know each other and the length of the civilians' word.\n\n"
    "First the ghosts choose, in secret, who speaks first. Then all in turn describe their "
    "word without saying it, while the ghosts bluff. The first round goes round the table "
    "twice, and later rounds once. Be clear enough for your friends, and too vague for the "
    "ghosts.\n\n"
    "After each round, everyone votes one player out. A tie is a PK: those tied speak once "
    "more, and the others choose between them. A ghost who is voted out gets one guess at the "
    "civilians' word.\n\n"
    "The humans win when every ghost is out. The ghosts win by guessing the word, or when they "
    "are as many as the humans. Three rounds in a row with nobody out are a draw.",
    "多数玩家是好人，拿到同一个词；少数是白痴，拿到一个相近的词。谁也不知道自己是好人还是白痴，"
    "他们同属人类阵营。鬼没有词，但知道同伴是谁，也知道好人的词有几个字。\n\n"
    "开局时，鬼秘密商定由谁第一个发言。随后每人依次描述自己的词，不能说出词里的任何一个字；"
    "鬼只能蒙混过关。第一轮发言两圈，之后每轮一圈。既要让同伴听懂，又不能让鬼猜到。\n\n"
    "每轮发言后投票，得票最多的人出局。平票则进入 PK：平票者再发言一次，由其余的人投票。"
    "出局的鬼有一次机会猜好人的词。\n\n"
    "鬼全部出局，人类获胜。鬼猜中词，或人数不少于人类，鬼获胜。连续三轮无人出局为平局。",
)


def ghost_game(library: Mapping[Language, Sequence[Pair]]) -> Game[Options]:
    """`library` has the pairs for tables that bring none of their own."""
    return Game(
        id="ghost",
        name=Label("Catch the Ghost", "捉鬼"),
        summary=Label(
            "Describe your word, and find out who is only pretending to have one.",
            "描述你的词，找出那些假装有词的鬼。",
        ),
        how_to_play=_HOW_TO_PLAY,
        seats=range(min(COUNTS), max(COUNTS) + 1),
        default_seats=9,
        rules=rules,
        version=2,
        options=Options,
        prepare=partial(draw_pair, library),
        settings=_settings,
        may_concede=False,
        rematch=for_rematch,
        bot_seconds=2.0,
        custom_options=("pairs", "played"),
        public_view=GhostPublic,
        private_view=GhostPrivate,
        events=EVENTS,
        traits=_traits,
        tools={"pairs": _pairs_tool},
    )


def _pairs_tool(upload: bytes) -> Json:
    """Turns a file into what `options.pairs` takes, and names any titles that it skipped."""
    read = read_word_list(upload)
    titles = [printable(", ".join(row.filled)[:80]) for row in read.titles]
    return {"pairs": [list(pair.words) for pair in read.pairs]} | (
        {"skipped": titles} if titles else {}
    )


def _settings(asked: Options, prepared: Options) -> Iterator[Label]:
    if prepared.language == "zh":
        yield Label("The words are Chinese", "词语是中文")
    else:
        yield Label("The words are English", "词语是英文")
    if asked.in_person:
        yield Label("Everyone is in one room, and speaks aloud", "面对面玩，口头发言")
    if asked.pairs is not None:
        yield Label("The host wrote the words, and so knows them", "词语由房主提供，房主知道这些词")


def _traits(view: View) -> dict[str, list[str]]:
    revealed = view.public.get("revealed")
    return {"role": [revealed["roles"][str(view.seat)]]} if revealed else {}
