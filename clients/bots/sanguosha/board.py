"""The table as the bot sees it at one prompt: who is a friend, and what each card is worth."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from random import Random

from clients.bots.sanguosha.roles import Reputations, attitudes
from protocol.ids import Json, Seat
from protocol.messages.prompts import Answer, Item, Option, Pick, Prompt
from protocol.view import View

FRIEND = 0.25
FOE = -0.1

_WORTH: Mapping[str, float] = {
    "peach": 9,
    "something_from_nothing": 8,
    "snatch": 6.5,
    "dodge": 6,
    "indulgence": 6,
    "eight_trigrams": 6,
    "renwang_shield": 5.5,
    "dismantle": 5,
    "nullification": 5,
    "barbarian_invasion": 4.5,
    "arrow_barrage": 4.5,
    "slash": 4,
    "duel": 4,
    "crossbow": 4,
    "supply_shortage": 5,
    "analeptic": 5,
    "fire_slash": 4.3,
    "thunder_slash": 4.2,
    "fire_attack": 3,
    "iron_chain": 3,
    "borrowed_sword": 2,
    "harvest": 2,
    "peach_garden": 2,
    "lightning": 0.5,
}
_WORN = {"armor": 7.0, "defensive_horse": 6.0, "weapon": 5.0, "offensive_horse": 4.0}


class Board:
    """The bot's view at one prompt, and its judgements of the players and cards in it."""

    def __init__(
        self, view: View, prompt: Prompt, reputations: Reputations, random: Random
    ) -> None:
        assert view.seat is not None
        self.me, self.prompt, self.random = view.seat, prompt, random
        self.catalog = reputations.catalog
        self.public = view.public
        self.role: str = view.private["role"]
        self.lord: Seat = view.public["lord"]
        self.hand: list[str] = view.private["hand"]
        self._seats: Mapping[str, Json] = view.public["seats"]
        self._reputations = reputations

    def expansion(self, name: str | None) -> str:
        """The usual id of a card or skill of the expansions. A host's package may have taken it."""
        kinds, skills, aside = self.catalog["kinds"], self.catalog["skills"], f"teahouse_{name}"
        if not name or "natures" not in self.catalog or aside in kinds or aside in skills:
            return ""
        return name.removeprefix("teahouse_")

    def last_targets(self) -> list[Seat]:
        """Those of the card that was used last."""
        used = (each for each in reversed(self._reputations.events) if each["type"] == "card_used")
        return list(next(used)["targets"])

    # People

    @cached_property
    def attitude(self) -> Mapping[Seat, float]:
        odds = self._reputations.odds(self._seats, self.me, self.role)
        return attitudes(odds, self.me, self.role)

    def attitude_to(self, seat: Seat | None) -> float:
        return 0 if seat is None else self.attitude.get(seat, 0)

    def seat(self, seat: Seat) -> Json:
        return self._seats[str(seat)]

    def hp(self, seat: Seat) -> int:
        return int(self.seat(seat)["hp"])

    def wounds(self, seat: Seat) -> int:
        return int(self.seat(seat)["max_hp"]) - self.hp(seat)

    def has(self, seat: Seat, *skills: str) -> bool:
        """Whether the seat has any of these skills, marks or kinds of equipment."""
        them, worn = self.seat(seat), map(self.kind, self.worn(seat).values())
        held = (*self.catalog["generals"][them["general"]]["skills"], *them.get("marks", ()), *worn)
        return any(each in skills and each not in them.get("off", ()) for each in held)

    def has_trigrams(self, seat: Seat) -> bool:
        is_bare = "armor" not in self.worn(seat)
        return self.has(seat, "bazhen" if is_bare else "eight_trigrams")

    def pile(self, seat: Seat, name: str) -> int:
        return int(self.seat(seat).get("piles", {}).get(name, {}).get("size", 0))

    def within_range_of(self, seat: Seat) -> list[Seat]:
        """An estimate, from the seating and the weapon. It leaves horses and skills out."""
        weapon = self.worn(seat).get("weapon")
        reach = self.catalog["kinds"][self.kind(weapon)].get("range", 1) if weapon else 1
        living = sorted(self.attitude)
        steps = {other: abs(n - living.index(seat)) for n, other in enumerate(living)}
        return [other for other, far in steps.items() if 0 < min(far, len(living) - far) <= reach]

    def worn(self, seat: Seat) -> Mapping[str, str]:
        found: Mapping[str, str] = self.seat(seat).get("equipment", {})
        return found

    def harm(self, seat: Seat) -> float:
        """What a point of damage to a seat is worth to the bot. It grows near death."""
        hp, attitude = self.hp(seat), self.attitude_to(seat)
        urgency = 1 + 1.5 / max(1, hp)
        if hp <= 1 and seat == self.lord and attitude > 0:
            urgency = 10
        elif hp <= 1 and self.role == "lord" and attitude > -0.4:
            # A lord who kills a loyalist loses every card.
            return -3
        elif hp > 1 and attitude < 0 and self.has(seat, "yiji", "ganglie", "fankui", "jianxiong"):
            urgency *= 0.8
        return -attitude * urgency

    def harm_by(self, nature: str | None, seat: Seat) -> float:
        """Like `harm`, with what Vine Armor adds and what passes along a chain."""

        def burns(each: Seat) -> int:
            return nature == "fire" and self.has(each, "vine_armor")

        amount = 1 + burns(seat)
        is_linked = nature and self.has(seat, "chained")
        links = [s for s in self.attitude if is_linked and s != seat and self.has(s, "chained")]
        return amount * self.harm(seat) + sum((amount + burns(s)) * self.harm(s) for s in links)

    def foes_in_range(self, reach: int | None = None) -> list[Seat]:
        """The view gives distances only in the bot's own turn."""
        mine = self.public["reach"]
        near = (int(s) for s, far in mine["distances"].items() if far <= (reach or mine["range"]))
        return [seat for seat in near if self.attitude_to(seat) < FOE]

    # Cards

    def kind(self, card: str) -> str:
        return str(self.catalog["cards"][card]["kind"])

    def family(self, kind: str | None) -> str | None:
        """The kind that another counts as, or else itself."""
        return str(self.catalog["kinds"][kind].get("counts_as", [kind])[0]) if kind else None

    def rank(self, card: str) -> int:
        return int(self.catalog["cards"][card]["rank"])

    def suit(self, card: str, holder: Seat | None = None) -> str:
        """As it counts for its holder, who by default is the bot."""
        suit = str(self.catalog["cards"][card]["suit"])
        is_turned = suit == "spade" and self.has(self.me if holder is None else holder, "hongyan")
        return "heart" if is_turned else suit

    def is_red(self, card: str) -> bool:
        return self.suit(card) in ("heart", "diamond")

    def holding(self, *kinds: str) -> int:
        return sum(self.family(self.kind(card)) in kinds for card in self.hand)

    @property
    def excess(self) -> int:
        return len(self.hand) - (self.pile(self.me, "scars") or self.hp(self.me))

    def worth(self, card: str) -> float:
        """A card's worth to the bot. Each further copy in its hand is worth less."""
        kind, worn = self.kind(card), self.worn(self.me)
        slot = self.catalog["kinds"][kind].get("subtype")
        if card in worn.values():
            return 1 if self.has(self.me, "xiaoji") else _WORN.get(slot, 4)
        if slot in worn:
            return 1.5
        before = self.hand[: self.hand.index(card)] if card in self.hand else self.hand
        family = self.family(kind)
        copies = sum(self.family(self.kind(each)) == family for each in before)
        worth = _WORTH.get(kind, _WORN.get(slot, 4) - 0.5)
        if self.is_red(card) and self.has(self.me, "jijiu"):
            return max(worth, 7)
        return worth * (0.95 if kind == "peach" else 0.7) ** copies

    def cost(self, cards: Iterable[str]) -> float:
        return sum(map(self.worth, cards))

    def cheapest(self, items: Iterable[Item], count: int) -> list[str]:
        return sorted((item.id for item in items), key=self.worth)[:count]

    def spent(self, option: Option) -> list[str]:
        """The cards that an option would cost the bot, at the least."""
        form = pick(option, "cards")
        if form and form.max == 1 and option.as_:
            # A card that is declared face down had best be what it is called.
            true = [item for item in form.items if item.card and self.kind(item.card) == option.as_]
            return self.cheapest(true or form.items, 1)
        return self.cheapest(form.items, form.min) if form else list(option.cards or ())

    def prize(self, item: Item, owner: Seat) -> float:
        """How much it hurts `owner` to lose this card."""
        if item.card is None:
            return 5.5 if self.seat(owner)["hand"] <= 2 else 4.5
        for slot, card in self.worn(owner).items():
            if card == item.card:
                return 0.5 if self.has(owner, "xiaoji") else _WORN.get(slot, 4)
        return -8

    def answer(self, option: Option, **chosen: Iterable[str | int]) -> Answer:
        """Picks that are not given get the fewest items: the cheapest cards, or the first."""
        inputs = {}
        for form in option.inputs:
            if isinstance(form, Pick):
                mine = (*self.hand, *self.worn(self.me).values())
                if form.name in chosen:
                    inputs[form.name] = [str(each) for each in chosen[form.name]]
                elif form.name == "cards" and option.as_:
                    inputs[form.name] = self.spent(option)
                elif all(item.card in mine for item in form.items):
                    inputs[form.name] = self.cheapest(form.items, form.min)
                else:
                    inputs[form.name] = [item.id for item in form.items[: form.min]]
        return Answer(option.id, inputs)


def pick(option: Option, name: str) -> Pick | None:
    return next((f for f in option.inputs if f.name == name and isinstance(f, Pick)), None)


def seats(option: Option, name: str = "target") -> list[Seat]:
    form = pick(option, name)
    return [int(item.id) for item in form.items if item.id.isdigit()] if form else []
