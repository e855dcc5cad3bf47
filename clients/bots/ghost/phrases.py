"""Table talk. Humans and ghosts draw on the same lines, so that no line gives a side away."""

from protocol.text import Label, Language, fold

EVASIVE = Label(
    "Most people have heard of it|Hard to describe without giving it away|Opinions on it differ"
    "|You would know it if you saw it|It comes in more than one kind|I will keep mine vague"
    "|I first came across it years ago|It depends on who you ask",
    "大家应该都听说过|不太好形容|各人看法不同|见到就认得|不止一种|先含糊一点|很早就知道它|再讲就露馅了",
)
SPELLING = Label("Mine is spelled with the letter {letter}")
ACCUSE = Label(
    "I have my eye on {name}|{name} is bluffing|Something is off about {name}"
    "|{name} has told us nothing new|My vote is leaning to {name}",
    "我盯上 {name} 了|{name} 在装|{name} 不太对劲|{name} 一直在跟风|这票我想投 {name}",
)
QUOTE = Label(
    "“{clue}” was a stretch from {name}|{name} lost me at “{clue}”",
    "{name} 那句“{clue}”太牵强|{name} 讲的“{clue}”对不上",
)
VOUCH = Label(
    "I trust {name}|{name} sounds human to me|I believe {name}",
    "我相信 {name}|{name} 应该没问题|{name} 是自己人",
)
DEFEND = Label(
    "You have the wrong player|Hear me out|I do have a word|Vote me out and you will regret it",
    "你们找错对象了|听我解释|我真的有词|投我你们会后悔的",
)
FAREWELL = Label(
    "I told you so|Well done everyone|Avenge me|That was a mistake",
    "我早就讲过了|冤枉啊|替我报仇|这票投错了",
)
GHOST_FAREWELL = Label(
    "Boo|It was fun while it lasted|I never had a clue|I will be back to haunt you",
    "被你们逮到了|装得好累|我确实一直在瞎编|我还会回来的",
)
PROPOSE = Label(
    "Let {name} start, so that we hear some clues first|I say {name} goes first. It buys us time",
    "让 {name} 先说，我们好多听几句|我选 {name} 先发言，咱们往后躲躲",
)
AGREE = Label(
    "{name} it is|Fine by me: {name}|{name}, then. Act natural",
    "好，就 {name}|同意，选 {name}|那就 {name}，都自然点",
)
REPLY = {
    "accusation": Label(
        "{name}, you have the wrong player|{name}, look elsewhere|Not me, {name}"
        "|{name}, you will regret that|You are wasting a vote, {name}",
        "{name}，你找错对象了|{name}，别盯着我|真不是我，{name}|{name}，你会后悔的|{name}，别浪费票",
    ),
    "praise": Label(
        "Thank you, {name}|{name}, you will not regret it|Much obliged, {name}",
        "谢了，{name}|{name}，你没看错|{name}，有眼光",
    ),
    "question": Label(
        "{name}, I can say this much|Since you ask, {name}|{name}, here is one for you",
        "{name}，我只能这么讲|既然你问了，{name}|{name}，再给你一条",
    ),
}


def _clauses(*labels: Label) -> frozenset[str]:
    """As a listener finds them in a line."""
    text = "|".join(f"{label.en}|{label.zh}" for label in labels)
    return frozenset(map(str.strip, fold(text).replace(",", "|").split("|"))) - {"{name}"}


EVASIONS = _clauses(EVASIVE)
REPLIES = _clauses(*REPLY.values())
STOCK_TALK = REPLIES | _clauses(DEFEND, FAREWELL, GHOST_FAREWELL)
"""Clauses that are neither clues nor opinions."""


def lines(phrases: Label, language: Language, **blanks: str) -> list[str]:
    return [line.format(**blanks) for line in phrases.read(language).split("|")]


def sentences(parts: list[str], language: Language) -> str:
    stop, gap = ("。", "") if language == "zh" else (".", " ")
    return gap.join(part if part[-1] in ".!?。！？" else part + stop for part in parts)
