"""The house bot: it gives clues or bluffs, argues, votes and guesses, from its view alone."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from functools import cached_property
from math import inf
from random import Random
from typing import TypeAlias

import trio

from clients.bots.ghost import phrases
from clients.bots.ghost.first_speaker import choose_first_speaker
from clients.bots.ghost.guessing import guess_word
from clients.bots.ghost.insight import Insight
from clients.bots.ghost.lexicon import Lexicon
from clients.bots.ghost.personality import Personality
from clients.bots.ghost.suspicion import Suspicion, suspicions
from clients.bots.ghost.talk import Heard, Remark, listen
from clients.bots.ghost.topics import TOPICS
from protocol.games.ghost.views import SpokeAloud
from protocol.games.ghost.words import MAX_LINE, gives_away
from protocol.ids import Seat
from protocol.messages.prompts import Answer, Pick, Prompt
from protocol.text import Label, Language, fold
from protocol.view import Bot, View

_VAGUE_CLUE_CHANCE = 0.3
_RISKY_BLUFF_CHANCE = 0.25
_INFORMED_BLUFF_CHANCE = {"en": 0.4, "zh": 0.7}
_OPINION_CHANCE = 0.6
_GHOST_SEAT_BIAS = 1.5

Consider: TypeAlias = Callable[[Personality, View, Heard], Awaitable[Insight | None]]


def ghost_bot(lexicon: Lexicon, random: Random, consider: Consider | None = None) -> Bot:
    """With `consider`, which asks an embedding model, the bot is async."""
    personality = Personality(lexicon, random.getrandbits(64))

    def answer(view: View, prompt: Prompt, insight: Insight | None = None) -> Answer:
        if prompt.kind == "first_speaker":
            return choose_first_speaker(view, random)
        turn = _Turn(personality, view, random, insight)
        match prompt.kind:
            case "speak":
                return turn.speak()
            case "vote":
                return turn.vote(_candidates(prompt))
            case "guess":
                return turn.guess()
            case _:
                return turn.last_words()

    async def answer_with_insight(view: View, prompt: Prompt) -> Answer:
        insight = None
        # If the model is too busy, a move by keywords is better than none.
        with trio.move_on_after(inf if prompt.ms_left is None else prompt.ms_left / 2000):
            if consider and prompt.kind != "first_speaker":
                insight = await consider(personality, view, listen(view))
        return answer(view, prompt, insight)

    return answer_with_insight if consider else answer


class _Turn:
    """Works out the answer to one prompt, and keeps nothing for the next."""

    def __init__(
        self, personality: Personality, view: View, random: Random, insight: Insight | None
    ) -> None:
        self._insight = insight
        self._personality = personality
        self._lexicon = personality.lexicon
        self._view = view
        self._random = random
        self._heard = listen(view)
        self._word: str | None = view.private.get("word")
        self._ghosts: list[Seat] = view.private.get("ghosts", [])
        self._language: Language = view.public["language"]

    def speak(self) -> Answer:
        public = self._view.public
        clue = self._clue(self._word) if self._word else self._bluff()
        remark = self._remark_to_answer()
        reply = self._reply(remark) if remark else None
        if "pk" in public:
            return self._say(reply or self._phrase(phrases.DEFEND), clue)
        if remark and remark.kind == "who":
            return self._say(reply, self._opinion(accusing=True), clue)
        describing = (public["round"], public["lap"]) == (1, 1)
        if describing or (clue and self._random.random() > _OPINION_CHANCE):
            return self._say(reply, clue)
        return self._say(reply, clue, self._opinion())

    def last_words(self) -> Answer:
        if self._word is None:
            return self._say(self._phrase(phrases.GHOST_FAREWELL))
        return self._say(self._phrase(phrases.FAREWELL), self._opinion())

    def vote(self, candidates: list[Seat]) -> Answer:
        others = [seat for seat in candidates if seat != self._view.seat]
        suspect = max(others, key=lambda seat: self._suspicions[seat].score)
        missed_talk = any(event["type"] == SpokeAloud.type for event in self._view.events)
        # A bot has not heard what was said in the room, and should not outvote those who have.
        if missed_talk and self._suspicions[suspect].odd_clue is None:
            return Answer("abstain")
        return Answer("vote", {"candidate": [str(suspect)]})

    def guess(self) -> Answer:
        if self._insight and self._insight.guesses:
            return Answer("guess", {"text": self._insight.guesses[0]})
        words = guess_word(self._personality, self._view, self._heard).words
        return Answer("guess", {"text": words[0].word}) if words else Answer("pass")

    @cached_property
    def _suspicions(self) -> dict[Seat, Suspicion]:
        """A ghost has no real suspicions, so it picks on humans whom others have accused."""
        if self._word:
            return suspicions(self._personality, self._view, self._heard, self._insight)
        accusations = Counter(opinion.about for opinion in self._heard.opinions if opinion.accuses)
        this_round = self._view.public["round"]
        return {
            seat: Suspicion(
                min(accusations[seat], 3) / 2
                + _GHOST_SEAT_BIAS * self._personality.bias(f"{this_round} {seat}")
                - 2 * (seat in self._ghosts)
            )
            for seat in range(self._view.public["table"]["seats"])
        }

    def _clue(self, word: str) -> str | None:
        entry = self._lexicon.entries.get(fold(word))
        if entry is None:
            insight = self._insight or Insight(self._lexicon.topic_like(word))
            vague, evasive = self._vague(insight.topic), self._lines(phrases.EVASIVE)
            return self._unused_line(insight.clues, vague, self._spelling(word), evasive)
        vague = self._vague(entry.topic)
        # Safe clues come first, unless the bot's own place is at stake.
        if "pk" in self._view.public:
            return self._unused_line(entry.own, entry.shared, vague)
        if self._random.random() < _VAGUE_CLUE_CHANCE:
            return self._unused_line(vague, entry.shared, entry.own)
        return self._unused_line((*entry.shared, *entry.shared, *entry.own), vague)

    def _bluff(self) -> str | None:
        if insight := self._insight:
            is_bold = self._random.random() < _INFORMED_BLUFF_CHANCE[self._language]
            bold = insight.clues if is_bold else ()
            vague, evasive = self._vague(insight.topic), self._lines(phrases.EVASIVE)
            return self._unused_line(bold, vague, insight.clues, evasive)
        guess = guess_word(self._personality, self._view, self._heard)
        vague = self._vague(guess.topic)
        if guess.recalled:
            return self._unused_line(guess.words[0].shared, guess.words[0].own, vague)
        if vague:
            entries = (e for e in self._lexicon.entries.values() if e.language == self._language)
            risky = (clue for e in entries if e.topic == guess.topic for clue in e.shared)
            return self._unused_line(
                risky if self._random.random() < _RISKY_BLUFF_CHANCE else vague
            )
        spelling = self._spelling("aeinorst") if self._heard_spelling() else []
        return self._unused_line(spelling, self._lines(phrases.EVASIVE))

    def _remark_to_answer(self) -> Remark | None:
        """The latest from a person, a question before all else. Bots' remarks get no answer."""
        players = self._view.public["table"]["players"]
        remarks = [r for r in self._heard.unanswered if not players[str(r.seat)].get("bot")]
        questions = [remark for remark in remarks if remark.kind in ("question", "who")]
        return next(reversed(questions or remarks), None)

    def _reply(self, remark: Remark) -> str | None:
        kind = "question" if remark.kind == "who" else remark.kind
        return self._phrase(phrases.REPLY[kind], name=self._view.name(remark.seat))

    def _opinion(self, accusing: bool = False) -> str | None:
        view = self._view
        others = [seat for seat in view.public["order"] if str(seat) not in view.public["out"]]
        ranked = sorted(set(others) - {view.seat}, key=lambda seat: self._suspicions[seat].score)
        if not accusing and self._random.random() < 0.2:
            return self._phrase(phrases.VOUCH, name=view.name(ranked[0]))
        suspect = ranked[-1]
        theirs = [clue.text for clue in self._heard.clues if clue.seat == suspect]
        odd = self._suspicions[suspect].odd_clue or next(iter(theirs), None)
        if odd and len(odd) < 60 and self._random.random() < 0.4:
            return self._phrase(phrases.QUOTE, name=view.name(suspect), clue=odd)
        return self._phrase(phrases.ACCUSE, name=view.name(suspect))

    def _vague(self, topic: str) -> list[str]:
        return self._lines(TOPICS[topic].lines) if topic in TOPICS else []

    def _spelling(self, word: str) -> list[str]:
        """All that can be said of a word that means nothing to the bot. Three letters at most."""
        if self._language != "en" or self._heard_spelling() >= 3:
            return []
        letters = dict.fromkeys(filter(str.isalpha, word.upper()))
        return [phrases.SPELLING.en.format(letter=letter) for letter in letters]

    def _heard_spelling(self) -> int:
        opening = fold(phrases.SPELLING.en.format(letter=""))
        return sum(clue.text.startswith(opening) for clue in self._heard.clues)

    def _lines(self, kind: Label) -> list[str]:
        return phrases.lines(kind, self._language)

    def _phrase(self, kind: Label, **blanks: str) -> str | None:
        return self._unused_line(phrases.lines(kind, self._language, **blanks))

    def _unused_line(self, *choices: Iterable[str]) -> str | None:
        """A line that is allowed and that nobody has said, from the first choice that has one."""
        said = {clue.text for clue in self._heard.clues}
        for lines in map(list, choices):
            self._random.shuffle(lines)
            for line in lines:
                if fold(line).rstrip(".!?。") not in said and self._allowed(line):
                    return line
        return None

    def _allowed(self, line: str) -> bool:
        return len(line) <= MAX_LINE and not (self._word and gives_away(line, self._word))

    def _say(self, *parts: str | None) -> Answer:
        kept = [part for part in parts if part]
        shorter = (kept[:count] for count in range(len(kept), 1, -1))
        lines = (phrases.sentences(each, self._language) for each in (*shorter, kept[:1]))
        for line in (*lines, *kept):
            if line and self._allowed(line):
                return Answer("speak", {"text": line})
        return Answer("done" if self._view.public["in_person"] else "pass")


def _candidates(prompt: Prompt) -> list[Seat]:
    picks = (form for option in prompt.options for form in option.inputs if isinstance(form, Pick))
    return [int(item.id) for pick in picks for item in pick.items]
