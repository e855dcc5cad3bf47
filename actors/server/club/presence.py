"""The presence actor: which connections each player and address has, and guesses at passwords.

It waits for nothing but its mailbox.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeAlias, assert_never

import trio
from attrs import define, frozen

from actors.club.admission import Credentials
from actors.runtime.limits import Limits
from actors.runtime.mailbox import Mailbox, Reply
from actors.runtime.rate import Bucket
from actors.server.net.addresses import Address
from actors.table.messages import Peer
from protocol.errors import Refusal
from protocol.text import Label

_GUESSES = Label("tries at that password", "尝试密码")
_GUESS_BURST = 10
# One address cannot use up a handle's guesses, and so cannot keep its owner out.
_ADDRESSES_WORTH = 10
_SWEEP_SECONDS = 60


@define(eq=False)
class Visit:
    """A connection that has been let in. Its `credentials` are None while it swaps its session."""

    peer: Peer
    credentials: Credentials | None
    subjects: tuple[str, ...]
    as_of: int = 0


@frozen
class Arrive:
    """Answered with the number of the last change that this connection was too late for."""

    visit: Visit
    reply: Reply[int]


@frozen
class Depart:
    visit: Visit


@frozen
class Changed:
    """Answered with the connections of these subjects."""

    subjects: Iterable[str]
    through: int
    reply: Reply[set[Visit]]


@frozen
class Guess:
    """Someone is about to try a password. It is refused if that has happened too often."""

    account: str
    address: Address | None
    reply: Reply[None]


PresenceMessage: TypeAlias = Arrive | Depart | Changed | Guess


async def run_presence(limits: Limits, inbox: Mailbox[PresenceMessage]) -> None:
    visits: defaultdict[str, list[Visit]] = defaultdict(list)
    guesses, seen = _Guesses(limits.guesses_per_hour / 3600), 0
    while True:
        match message := await inbox.receive():
            case Arrive(visit, arrived):
                for subject in visit.subjects:
                    visits[subject].append(visit)
                arrived.set(seen)
            case Depart(visit):
                for subject in visit.subjects:
                    visits[subject] = [each for each in visits[subject] if each is not visit]
                    if not visits[subject]:
                        del visits[subject]
            case Changed(subjects, seen, found):
                found.set({visit for subject in subjects for visit in visits.get(subject, ())})
            case Guess(account, address, allowed):
                try:
                    guesses.spend(account, address)
                except Refusal as refusal:
                    allowed.fail(refusal)
                allowed.set(None)
            case _:
                assert_never(message)


class _Guesses:
    """Owns the rate at which each account's password is tried, from each address and in all."""

    def __init__(self, per_second: float) -> None:
        self._per_second = per_second
        self._buckets: dict[tuple[str | None, ...], Bucket] = {}
        self._next_sweep = 0.0

    def spend(self, account: str, address: Address | None) -> None:
        if trio.current_time() > self._next_sweep:
            self._buckets = {key: each for key, each in self._buckets.items() if not each.full}
            self._next_sweep = trio.current_time() + _SWEEP_SECONDS
        for key, worth in (((account, address), 1), ((account,), _ADDRESSES_WORTH)):
            fresh = Bucket(worth * self._per_second, worth * _GUESS_BURST)
            self._buckets.setdefault(key, fresh).demand(_GUESSES)
