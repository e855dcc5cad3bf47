"""Relay's house bot."""

from random import Random

from protocol.messages.prompts import Answer
from protocol.view import Bot


def relay_bot(_: Random) -> Bot:
    return lambda view, prompt: Answer("speak", {"text": "it is something that you see every day"})
