"""A table of Catch the Ghost, for tests, with who is who worked out from the players' views."""

from collections import Counter
from contextlib import asynccontextmanager

from actors.testing.scenario import scenario
from protocol.errors import Refusal
from teahouse.registry import load_game

GHOST = load_game("ghost")


class Room:
    def __init__(self, table):
        self.table = table
        words = {seat: table.view(seat).private.get("word") for seat in table.seats}
        (self.word, _), (self.other_word, _) = Counter(filter(None, words.values())).most_common()
        self.civilians = [seat for seat in words if words[seat] == self.word]
        self.idiots = [seat for seat in words if words[seat] == self.other_word]
        self.ghosts = [seat for seat in words if words[seat] is None]
        self.humans = sorted(self.civilians + self.idiots)

    def __getattr__(self, name):
        return getattr(self.table, name)

    @property
    def public(self):
        return self.view(None).public

    @property
    def living(self):
        return [seat for seat in self.seats if str(seat) not in self.public["out"]]

    def last(self, kind, viewer=None):
        return self.events(viewer, kind)[-1]

    async def cast(self, ballots):
        """`ballots` maps each voter to a seat, or to None for an abstention."""
        for voter, seat in ballots.items():
            if seat is None:
                await self.answer(voter, "abstain")
            else:
                await self.answer(voter, "vote", candidate=[seat])

    async def all_vote(self, seat):
        await self.cast(dict.fromkeys(self.asked, seat))

    async def split(self, *seats):
        """One vote for each of these seats. The other voters abstain."""
        voters = self.asked
        await self.cast(dict(zip(voters, [*seats, *[None] * len(voters)], strict=False)))

    async def pass_turns(self):
        """Pass until the speaking is over, and return who had a turn."""
        speakers = []
        while self.public["phase"] == "speaking":
            (speaker,) = self.asked
            speakers.append(speaker)
            await self.answer(speaker, "pass")
        return speakers

    async def skip_to(self, seat):
        while self.asked != [seat]:
            await self.answer(self.asked[0], "pass")

    async def vote_out(self, seat):
        await self.pass_turns()
        await self.all_vote(seat)

    async def eliminate(self, *seats):
        """A round for each, who neither guesses nor has last words."""
        for seat in seats:
            await self.vote_out(seat)
            while self.public["phase"] in ("guess", "last_words"):
                await self.answer(seat, "pass")


@asynccontextmanager
async def dealt(seats=9, pair=("coffee", "tea"), in_person=False, **settings):
    """The ghosts are conferring."""
    options = {"pairs": [list(pair)], "in_person": in_person}
    async with scenario(GHOST, seats=seats, options=options, **settings) as table:
        yield Room(table)


@asynccontextmanager
async def speaking(first=0, **settings):
    """The first lap has begun."""
    async with dealt(**settings) as room:
        await room.all_vote(first)
        yield room


@asynccontextmanager
async def voting(**settings):
    """The first round's vote has begun."""
    async with speaking(**settings) as room:
        await room.pass_turns()
        yield room


async def refusal(action):
    """The code with which an action is refused."""
    try:
        await action
    except Refusal as refused:
        return refused.code
    raise AssertionError("it was allowed")
