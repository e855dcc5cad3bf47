"""A bot's part in choosing the first speaker."""

from random import Random

from clients.bots.ghost import phrases
from clients.bots.ghost.talk import named, names_at
from protocol.games.ghost.views import GhostsVoted
from protocol.ids import Seat
from protocol.messages.events import Said
from protocol.messages.prompts import Answer
from protocol.view import View


def choose_first_speaker(view: View, random: Random) -> Answer:
    names = names_at(view)
    ghosts: list[Seat] | None = view.private.get("ghosts")
    if ghosts is None:
        return Answer("vote", {"candidate": [str(random.randrange(len(names)))]})
    suggested = _suggestion(view, names)
    choice = _best_starter(ghosts, len(names)) if suggested is None else suggested
    said_before = any(e["type"] == Said.type and e["seat"] == view.seat for e in view.events)
    say = None
    if len(ghosts) > 1 and not view.public["in_person"] and not said_before:
        kind = phrases.PROPOSE if suggested is None else phrases.AGREE
        say = random.choice(phrases.lines(kind, view.public["language"], name=names[choice]))
    return Answer("vote", {"candidate": [str(choice)]}, say)


def _suggestion(view: View, names: tuple[str, ...]) -> Seat | None:
    """The seat that the other ghosts have named or voted for. A person outranks a bot."""
    players = view.public["table"]["players"]
    wishes: list[tuple[Seat, Seat]] = []
    for event in view.events:
        if event["type"] == Said.type:
            wishes += [(event["seat"], seat) for seat in named(event["text"], names)[-1:]]
        elif event["type"] == GhostsVoted.type:
            wishes += [(int(voter), seat) for voter, seat in event["ballots"].items()]
    others = [(who, seat) for who, seat in wishes if who != view.seat]
    of_people = [seat for who, seat in others if not players[str(who)].get("bot")]
    return next(reversed(of_people or [seat for _, seat in others]), None)


def _best_starter(ghosts: list[Seat], seats: int) -> Seat:
    """The starter that lets the ghosts hear two clues if they can, and not always all of them."""

    def clues_heard(starter: Seat) -> int:
        return min(2, *((ghost - starter) % seats for ghost in ghosts))

    return max(range(seats), key=clues_heard)
