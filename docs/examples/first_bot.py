from random import choice

from teahouse import Answer


def answer(view, prompt):
    if prompt.kind == "speak":
        return Answer("speak", {"text": "Hard to say, really"})
    if prompt.kind == "vote":
        candidates = prompt.option("vote").inputs[0].items
        return Answer("vote", {"candidate": [choice(candidates).id]})
    return prompt.default
