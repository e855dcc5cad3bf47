"""The ghosts' phase, in which they choose the first speaker.

Nothing that a human or a watcher sees may depend on who the ghosts are, or on how often they
vote. So there is one timer for the whole phase, and what the ghosts are asked is secret.
"""

from actors.games.ghost import prompts
from actors.games.ghost.log import Log
from actors.games.ghost.options import Options
from actors.table.managers.vote import Tally
from actors.table.rules.moves import Answered, TimeUp
from actors.table.rules.table import Table
from protocol.ids import Seat

MAX_VOTES = 5


async def choose_first_speaker(table: Table[Options], log: Log, ghosts: tuple[Seat, ...]) -> Seat:
    log.ghosts_confer()
    confer = _confer_in_one_room if table.options.in_person else _confer
    tally = await confer(table, log, ghosts)
    log.ghosts_voted(tally, again=False)
    first = table.random.choice(tally.leaders or table.seats)
    table.stop_timer()
    await table.talk.close()
    await table.talk.clear_record()
    log.first_speaker(first)
    return first


async def _confer(table: Table[Options], log: Log, ghosts: tuple[Seat, ...]) -> Tally:
    kind = prompts.FIRST_SPEAKER
    table.start_timer(kind, table.deadline(kind, prompts.CONFER_SECONDS))
    await table.talk.open(ghosts, to=ghosts, erasable=True)
    ballot = table.votes.ballot(table.seats, prompts.WHO_STARTS, kind=kind, secret=True)
    votes_left = MAX_VOTES
    while True:
        answers = await table.ask_all(dict.fromkeys(ghosts, ballot))
        tally = await _count(table, answers, ghosts)
        votes_left -= 1
        expired = any(answer.timed_out for answer in answers.values())
        if tally.winner is not None or expired or not votes_left:
            return tally
        log.ghosts_voted(tally, again=True)


async def _confer_in_one_room(table: Table[Options], _: Log, ghosts: tuple[Seat, ...]) -> Tally:
    """Everyone taps once, and the phase runs its full length.

    Typing, a second ballot, or an end that followed the last ghost's tap would each show the
    room who the ghosts are. With no time limit, the phase ends once everyone has tapped.
    """
    kind = prompts.FIRST_SPEAKER
    seconds = table.deadline(kind, prompts.CONFER_SECONDS_IN_PERSON)
    table.start_timer(kind, seconds)
    ballot = table.votes.ballot(table.seats, prompts.WHO_STARTS_IN_PERSON, kind=kind)
    answers = await table.ask_all(dict.fromkeys(table.seats, ballot))
    if seconds is not None and not any(answer.timed_out for answer in answers.values()):
        while not isinstance(await table.next_input(), TimeUp):
            pass
    return await _count(table, answers, ghosts)


async def _count(
    table: Table[Options], answers: dict[Seat, Answered], ghosts: tuple[Seat, ...]
) -> Tally:
    await table.votes.open(ghosts, table.seats)
    for ghost in ghosts:
        await table.votes.cast(answers[ghost])
    return await table.votes.count()
