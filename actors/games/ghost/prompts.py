"""The questions that players are asked. Each kind is a key of `create.deadlines`."""

from protocol.games.ghost.words import MAX_LINE
from protocol.messages.prompts import Option, Prompt, Text
from protocol.text import Label

FIRST_SPEAKER = "first_speaker"
CONFER_SECONDS = 120
CONFER_SECONDS_IN_PERSON = 30

WHO_STARTS = Label("Who should speak first?", "让谁第一个发言？")
WHO_STARTS_IN_PERSON = Label(
    "Tap who should speak first. Everyone taps, but only ghosts count.",
    "点选第一个发言的人。人人都要点，但只有鬼的选择算数。",
)
WHO_IS_A_GHOST = Label("Who is a ghost?", "谁是鬼？")
WHICH_IS_A_GHOST = Label("PK: which of them is a ghost?", "PK：他们之中谁是鬼？")

DESCRIBE = Label("Describe your word without saying it", "描述你的词，但不要说出来")
BLUFF = Label("You have no word: bluff a clue, as if you had one", "你没有词：假装有词，编一条线索")
DESCRIBE_OR_BLUFF = Label(
    "Describe your word without saying it, or bluff if you have none",
    "描述你的词，但不要说出来；没有词就蒙混过关",
)
ARGUE = Label("Give another clue, or say whom you suspect", "再给一条线索，或说说你怀疑谁")
DEFEND = Label("PK: say why you are no ghost", "PK：说说你为什么不是鬼")

_LINE = (Text("text", max=MAX_LINE),)
_TYPED = (Option("speak", Label("Speak", "发言"), _LINE), Option("pass", Label("Pass", "过")))
# Typing stays on offer in a room, because a bot has no voice.
_ALOUD = (
    Option("done", Label("Done", "说完了")),
    Option("speak", Label("Type it instead", "改用打字"), _LINE),
)

GUESS = Prompt(
    "guess",
    Label("Guess the civilians' word to win", "猜中好人的词，鬼就获胜"),
    (Option("guess", Label("Guess", "猜词"), _LINE), Option("pass", Label("Give up", "放弃"))),
    default="pass",
    seconds=45,
)


def turn(label: Label, in_person: bool, kind: str = "speak", seconds: float = 60) -> Prompt:
    if in_person:
        aloud = Label(f"Speak aloud. {label.en}", f"{label.zh}（口头发言）")
        return Prompt(kind, aloud, _ALOUD, "done", seconds)
    return Prompt(kind, label, _TYPED, "pass", seconds)


def last_words(in_person: bool) -> Prompt:
    return turn(Label("Say your last words", "请留遗言"), in_person, "last_words", 30)
