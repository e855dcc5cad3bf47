"""A sound little game of one hidden card, and a copy with each kind of fault."""

import random
from itertools import count
from typing import ClassVar

import trio
from attrs import define, evolve, frozen

from actors.table.model.audience import EVERYONE
from actors.table.rules.game import Game
from actors.table.rules.outcome import GameOver, Outcome
from protocol.messages.prompts import Item, Option, Pick, Prompt, Text
from protocol.text import Label

GO = Prompt("go", Label("Go?"), (Option("go", Label("Go")), Option("stay", Label("Stay"))), "stay")
SAY = Prompt("say", Label("Say"), (Option("say", Label("Say"), (Text("text"),)),), "say")
CARDS = ("dodge", "peach", "slash")
DONE = Outcome([0], "done")


def game(rules, **more):
    return Game(id="sample", name=Label("Sample"), seats=range(2, 4), rules=rules, **more)


@define
class Hand:
    """Seat 0 holds a card that nobody else may know."""

    card: str

    def vary(self, viewer, dice):
        if viewer == 0:
            return None
        self.card = dice.choice([card for card in CARDS if card != self.card])
        return lambda: True


def deal(table):
    hand = Hand(table.random.choice(CARDS))
    table.secrets(hand.vary)
    table.show(dict, lambda seat: {"card": hand.card} if seat == 0 else {})
    return hand


async def laps(table, prompt=GO, vet=None, each=lambda answer: None):
    for seat in [*table.seats] * 4:
        answer = await table.ask(seat, prompt, vet=vet)
        table.emit({"type": "went", "seat": seat, "option": answer.option}, to=EVERYONE)
        each(answer)
    return DONE


@define
class Progress:
    hand: Hand
    turn: int = 0


async def sound(table):
    progress = table.resume(Progress) or Progress(Hand(table.random.choice(CARDS)))
    table.secrets(progress.hand.vary)
    table.show(dict, lambda seat: {"card": progress.hand.card} if seat == 0 else {})
    await table.talk.open(table.seats, to=EVERYONE)
    while progress.turn < 4 * len(table.seats):
        await table.checkpoint(progress)
        await table.ask(progress.turn % len(table.seats), SAY)
        table.emit({"type": "rolled", "number": table.random.below(6)}, to=EVERYONE)
        progress.turn += 1
    return DONE


def checkpointing(save=dict, *, resumes=True, detour=False):
    """Counts answers in secret, and tells the count only at the end."""

    async def rules(table):
        state = {"turn": 0, "gone": 0} | ((resumes and table.resume(dict)) or {})
        if detour and state["turn"]:
            await table.ask(0, GO)
        while state["turn"] < 6:
            await table.checkpoint(lambda: save(state))
            state["gone"] += (await table.ask(0, GO)).option == "go"
            state["turn"] += 1
        table.emit({"type": "counted", "gone": state["gone"]}, to=EVERYONE)
        return DONE

    return game(rules)


async def raises(table):
    return await laps(table, each=lambda answer: 1 / (answer.option == "stay"))


async def stalls(table):
    await table.next_input()


async def spins(table):
    while True:
        pass


async def sleeps(table):
    await trio.sleep_forever()


async def never_ends(table):
    while True:
        await laps(table)


async def never_ends_with_three(table):
    return await (never_ends if len(table.seats) == 3 else laps)(table)


async def ends_late(table):
    for _ in range(20):
        await laps(table)
    return DONE


async def ends_only_by_conceding(table):
    def concede(seat):
        raise GameOver(DONE)

    table.on_concede(concede)
    await never_ends(table)


async def borrows_a_reason(table):
    return Outcome([0], "closed")


async def announces_its_end(table):
    table.emit({"type": "ended", "winners": [0], "reason": "done"}, to=EVERYONE)
    return await laps(table)


def asking(*options):
    async def rules(table):
        return await laps(table, evolve(GO, options=(*GO.options, *options)))

    return game(rules)


def picking(*ids, least=1):
    items = tuple(Item(each, Label("It")) for each in ids)
    return asking(Option("take", Label("Take"), (Pick("it", items, least, 3),)))


async def refuses(table):
    return await laps(table, vet=lambda answer: Label("No.") if answer.option == "go" else None)


async def shows_null(table):
    table.show(lambda: {"cells": ["AS", None]})
    return await laps(table)


async def turns_one_to_true(table):
    """To Python 1 equals True, so a careless patch would be empty."""
    flags = [1]
    table.show(lambda: {"flags": flags})
    await table.ask(0, GO)
    flags[0] = True
    return await laps(table)


@frozen
class Score:
    points: int


@frozen
class Went:
    type: ClassVar[str] = "went"
    seat: str


async def shows_wrong_type(table):
    table.show(lambda: Score("none"))
    return await laps(table)


async def races(table):
    async def arrive(seat):
        await trio.lowlevel.checkpoint()
        table.emit({"type": "arrived", "seat": seat}, to=EVERYONE)

    async with trio.open_nursery() as nursery:
        for seat in range(8):
            nursery.start_soon(arrive, seat)
    return await laps(table)


async def rolls_its_own(table):
    table.emit({"type": "rolled", "number": random.random()}, to=EVERYONE)
    return await laps(table)


async def walks_a_set(table):
    table.emit({"type": "listed", "letters": list(set("abcdefghijklmnop"))}, to=EVERYONE)
    return await laps(table)


async def counts_refusals(table):
    tries = count()

    def vet(answer):
        return Label("Try again.") if next(tries) % 3 == 0 else None

    return await laps(table, SAY, vet)


async def leaks_by_view(table):
    hand = deal(table)
    table.show(lambda: {"initial": hand.card[0]})
    return await laps(table)


async def leaks_by_event(table):
    hand = deal(table)
    await laps(table)
    table.emit({"type": "sighed", "deeply": hand.card == "slash"}, to=EVERYONE)
    return await laps(table)


async def leaks_by_chinese_label(table):
    hand = deal(table)
    table.emit({"type": "drew"}, to=EVERYONE, label=Label("Ann draws.", f"Ann 摸到 {hand.card}。"))
    return await laps(table)


async def leaks_by_asking(table):
    """The prompt is secret, but only a seat with a dodge is asked, and the pause shows it."""
    hand = deal(table)
    if hand.card == "dodge":
        await table.ask(0, evolve(GO, secret=True))
    return await laps(table)


async def leaks_by_standing_in(table):
    """One seat is asked at night, for as long as any other would be, but not in secret."""
    thief = [0]

    def vary(viewer, dice):
        if viewer is None:
            thief[0] = 1
            return lambda: True

    table.secrets(vary)
    await table.ask(thief[0], GO)
    await table.ask(0, GO)
    return DONE


async def leaks_by_error(table):
    hand = deal(table)
    return await laps(table, SAY, lambda answer: Label(f"Not with {hand.card}."))


async def leaks_by_refusing(table):
    hand = deal(table)
    return await laps(table, SAY, lambda a: Label("No.") if a.text("text") == hand.card else None)


async def hides_without_varying(table):
    table.show(dict, lambda seat: {"card": CARDS[seat]})
    return await laps(table)


async def varies_nothing(table):
    table.secrets(lambda viewer, dice: None)
    return await laps(table)


SOUND = game(sound)
WALKS_A_SET = game(walks_a_set)
