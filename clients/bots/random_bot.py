"""The bot that plays any game from its prompts alone."""

import re
from random import Random

from attrs import frozen

from protocol.games.ghost.words import HAN
from protocol.messages.events import Said, Spoke
from protocol.messages.prompts import Answer, Field, Number, Prompt, Text, Value
from protocol.text import Label, Language
from protocol.view import Bot, PromptBot, View

_LINES = (
    Label("hmm", "嗯……"),
    Label("hard to say", "不好说"),
    Label("it depends", "看情况"),
    Label("I have seen one", "我见过"),
    Label("you know the one", "你懂的"),
    Label("no comment", "无可奉告"),
)
_CHINESE = re.compile(f"[{HAN}]")
_BREAKS_IN = 0.005


def random_answer(prompt: Prompt, random: Random) -> Answer:
    """An answer that fits the prompt, drawn from `random`."""
    return _answer(prompt, random, "en")


def random_bot(random: Random) -> Bot:
    return _RandomBot(lambda prompt: random_answer(prompt, random), random)


@frozen
class _RandomBot(PromptBot):
    """Where it is given a view, it speaks the language of the people at its table."""

    _random: Random

    def __call__(self, view: View, prompt: Prompt) -> Answer:
        may_speak = any(type(form) is Text for option in prompt.options for form in option.inputs)
        return _answer(prompt, self._random, _language(view) if may_speak else "en")


def _language(view: View) -> Language:
    """That of the last words that a person said, or before any, that of the people's names."""
    players = view.public.get("table", {}).get("players", {})
    people = {int(seat): player for seat, player in players.items() if not player.get("bot")}
    lines = (
        event.get("text", "")
        for event in (reversed(view.events) if people else ())
        if event["type"] in (Said.type, Spoke.type) and event.get("seat") in people
    )
    names = " ".join(player["name"] for player in people.values())
    worded = (line for line in lines if any(map(str.isalpha, line)))
    return "zh" if _CHINESE.search(next(worded, names)) else "en"


def _answer(prompt: Prompt, random: Random, language: Language) -> Answer:
    option = random.choice(prompt.options)
    # Interrupts are on offer all the time, so taking each one would leave no game.
    while option.interrupt and random.random() > _BREAKS_IN:
        option = random.choice(prompt.options)
    return Answer(option.id, {form.name: _fill(form, random, language) for form in option.inputs})


def _fill(form: Field, random: Random, language: Language) -> Value:
    if isinstance(form, Text):
        return random.choice(_LINES).read(language).ljust(form.min, ".")[: form.max]
    if isinstance(form, Number):
        return random.choice(form.values)
    if form.sets:
        return list(random.choice(form.sets))
    count = random.randint(form.min, min(form.max, len(form.items)))
    return [item.id for item in random.sample(form.items, count)]
