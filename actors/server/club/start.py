"""Starts the club's tasks."""

import time
from functools import partial

import trio

from actors.journal.actor import RunBlocking
from actors.runtime.fairness import FairQueue
from actors.runtime.mailbox import Mailbox
from actors.server.club.personal_data import keep_erasing
from actors.server.club.presence import PresenceMessage, run_presence
from actors.server.club.revocations import follow_changes
from actors.server.club.service import Club, Wake
from actors.server.club.tally import keep_tally
from actors.server.lobby.directory import Directory
from actors.server.settings import Settings
from actors.table.messages import Report

_MAILBOX = 4096
_HASHING_SECONDS_PER_MINUTE = 10


class ClubTasks:
    """Owns the mailboxes, which tables need before there is a directory to start the tasks with."""

    def __init__(self) -> None:
        self._tally: Mailbox[Wake] = Mailbox(_MAILBOX)
        self._erasures: Mailbox[Wake] = Mailbox()

    def hear(self, report: Report) -> None:
        if report.seating.status == "finished":
            self._tally.offer(Wake())
            self._erasures.offer(Wake())

    def start(
        self,
        nursery: trio.Nursery,
        settings: Settings,
        directory: Directory,
        run_blocking: RunBlocking | None,
        shared: bool,
    ) -> Club:
        hashing = run_blocking or FairQueue(1, _HASHING_SECONDS_PER_MINUTE).in_thread
        # Every connection may be leaving at once, and none of them can wait.
        presence: Mailbox[PresenceMessage] = Mailbox(settings.limits.connections + _MAILBOX)
        club = Club(
            settings, directory, hashing, presence, Mailbox(_MAILBOX), self._tally, self._erasures
        )
        nursery.start_soon(run_presence, settings.limits, presence, name="club/presence")
        nursery.start_soon(follow_changes, club, shared, name="club/revocations")
        nursery.start_soon(keep_tally, club, name="club/tally")
        nursery.start_soon(keep_erasing, club, name="club/erasing")
        if settings.webhook and settings.webhook_secret:
            # Its libraries are slow to import, and most servers have no webhook.
            from actors.server.club.webhook import deliver_results

            deliver = partial(deliver_results, club, settings.webhook, settings.webhook_secret)
            nursery.start_soon(deliver, time.time(), name="club/webhook")
        return club
