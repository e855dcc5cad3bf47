"""The bot that plays any game from its prompts alone."""

from random import Random

from protocol.messages.prompts import Answer, Field, Number, Prompt, Text, Value
from protocol.view import Bot, PromptBot

_LINES = ("hmm", "hard to say", "it depends", "I have seen one", "you know the one", "no comment")
_BREAKS_IN = 0.005


def random_answer(prompt: Prompt, random: Random) -> Answer:
    """An answer that fits the prompt, drawn from `random`."""
    option = random.choice(prompt.options)
    # Interrupts are on offer all the time, so taking each one would leave no game.
    while option.interrupt and random.random() > _BREAKS_IN:
        option = random.choice(prompt.options)
    return Answer(option.id, {form.name: _fill(form, random) for form in option.inputs})


def random_bot(random: Random) -> Bot:
    return PromptBot(lambda prompt: random_answer(prompt, random))


def _fill(form: Field, random: Random) -> Value:
    if isinstance(form, Text):
        return random.choice(_LINES).ljust(form.min, ".")[: form.max]
    if isinstance(form, Number):
        return random.choice(form.values)
    if form.sets:
        return list(random.choice(form.sets))
    count = random.randint(form.min, min(form.max, len(form.items)))
    return [item.id for item in random.sample(form.items, count)]
