"""Misspells each name in the shipped packages in turn, to see what the checker lets through.

`python -m tests.actors.games.sanguosha.mutation` tries them all.
"""

import sys
from copy import deepcopy

from actors.cards.language.yaml import Document
from actors.games.sanguosha.loader import check_package
from actors.games.sanguosha.shipped import shipped_data

TEXTS = ("name", "text", "label", "sign", "gain_line", "loss_line")


def places(data, route=()):
    """Each key and each word, as the route to it and whether it is the key."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(key, str):
            yield (*route, key), True
        if isinstance(value, dict | list):
            yield from places(value, (*route, key))
        elif isinstance(value, str) and not {*route, key} & {*TEXTS}:
            yield (*route, key), False


def mutants():
    """A package's id, a place in it, and which step of the word there to misspell."""
    for name, data in shipped_data().items():
        for route, is_key in places(data):
            word = route[-1] if is_key else holder_of(data, route)[route[-1]]
            for step in range(len(word.split("."))):
                yield name, route, is_key, step


def is_definition(name, route, is_key, _):
    """Whether the word is one that the package makes up, so that any spelling of it is right."""
    holder = holder_of(shipped_data()[name], route)
    is_pick = route[-1] == "as" and holder.get("ordered")
    is_reason = route[-1] == "reason" and "move" in holder
    return not is_key and (route[-1] in ("id", "signal") or is_pick or is_reason)


def mutated(name, route, is_key, step):
    data = deepcopy(shipped_data()[name])
    holder, last = holder_of(data, route), route[-1]
    steps = (last if is_key else holder[last]).split(".")
    steps[step] += steps[step][-1]
    if is_key:
        holder[".".join(steps)] = holder.pop(last)
    else:
        holder[last] = ".".join(steps)
    return data


def is_noticed(mutant):
    others = {name: data for name, data in shipped_data().items() if name != mutant[0]}
    return bool(check_package(Document(mutated(*mutant), {}), others))


def holder_of(data, route):
    for step in route[:-1]:
        data = data[step]
    return data


if __name__ == "__main__":
    tried = [each for each in mutants() if not is_definition(*each)]
    missed = [each for each in tried if not is_noticed(each)]
    print(*missed, f"{len(missed)} of {len(tried)} misspellings went unnoticed.", sep="\n")
    sys.exit(bool(missed))
