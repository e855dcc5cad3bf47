"""Dou Dizhu: the landlord takes three more cards, and races two peasants to an empty hand."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations, groupby, product
from typing import Annotated, NamedTuple, TypedDict

import teahouse
from teahouse import About, Card, Label, Number, Option, Outcome, Pick, Prompt, Seat, Table

RANKS = [*"3456789", "10", *"JQKA2", "joker", "JOKER"]
ACE, BOMB, ROCKET = RANKS.index("A"), (4, 1, 0), (5, 1, 0)
PASS, YOUR_PLAY = Option("pass", Label("Pass", "不要")), Label("What do you play?", "请出牌。")
LANDLORD, PEASANTS = Label("landlord", "地主"), Label("peasants", "农民")


@dataclass
class Public:
    turn: Annotated[Seat, About(Label("Turn", "轮到"), draw="turn")]
    landlord: Annotated[Seat | None, About(Label("Landlord", "地主"), draw="badge")] = None
    held: Annotated[dict[Seat, int] | None, About(Label("Cards", "剩余"), draw="by_seat")] = None
    trick: Annotated[list[Card] | None, About(Label("To beat", "要压的牌"))] = None
    leader: Annotated[Seat | None, About(Label("Played by", "出牌人"), draw="seat")] = None
    stake: Annotated[int, About(Label("Stake", "倍数"))] = 0
    kitty: Annotated[list[Card] | None, About(Label("Kitty", "底牌"))] = None


class Private(TypedDict):
    hand: Annotated[list[Card], About(Label("Hand", "手牌"))]


class Play(NamedTuple):
    shape: tuple[int, int, int]  # Cards of each rank, ranks in a row, and cards in each wing.
    low: int
    cards: list[Card]

    def beats(self, other: "Play") -> bool:
        if self.shape == other.shape:
            return self.low > other.low
        return self.shape == ROCKET or (self.shape == BOMB and other.shape != ROCKET)


def power(card: Card) -> int:
    return RANKS.index(card.rank)


def plays(hand: list[Card]) -> Iterator[Play]:
    """Singles to bombs, their chains, and threes and fours with wings of singles or pairs."""
    held = {rank: list(cards) for rank, cards in groupby(sorted(hand, key=power), power)}
    jokers = [card for card in hand if card.suit is None]
    for (width, shortest), low in product([(1, 5), (2, 3), (3, 2), (4, 13)], held):
        for length in (1, *range(shortest, ACE - low + 2)):
            chain = range(low, low + length)
            body = [card for rank in chain for card in held.get(rank, [])[:width]]
            if len(body) < width * length:
                break
            yield Play((width, length, 0), low, body)
            rest = [cards for rank, cards in held.items() if rank not in chain]
            for size in (1, 2) if width > 2 else ():
                spare = [it[n - size : n] for it in rest for n in range(size, len(it) + 1, size)]
                for wings in combinations(spare, length * (width - 2)):
                    cards = [card for wing in wings for card in wing]
                    if sum(card in jokers for card in cards) < 2:
                        yield Play((width, length, size), low, body + cards)
    if len(jokers) == 2:
        yield Play(ROCKET, 0, jokers)


async def bid(table: Table, board: Public) -> Seat:
    """Once round, for 1 to 3 points. If nobody bids, the first to speak is landlord for 1."""
    landlord = board.turn
    for seat in table.seats_from(board.turn):
        offer = Option("bid", Label("Bid", "叫分"), [Number("points", board.stake + 1, 3)])
        board.turn, ask = seat, Prompt("bid", Label("Be landlord?", "要叫地主吗？"), [offer, PASS])
        if (answer := await table.ask(seat, ask)).option == "bid":
            landlord, board.stake = seat, answer.number("points")
            name, points = table.names[seat], board.stake
            table.announce("bid", Label(f"{name} bids {points}.", f"{name} 叫 {points} 分。"))
        if board.stake == 3:
            break
    board.landlord, board.turn, board.stake = landlord, landlord, max(1, board.stake)
    return landlord


async def take_turn(table: Table, seat: Seat, hand: list[Card], last: Play | None) -> Play | None:
    legal = sorted((it for it in plays(hand) if not last or it.beats(last)), key=lambda it: it[:2])
    # Suits do not matter. Cards that can be read in two ways count as the longer or higher play.
    by_ranks = {tuple(sorted(map(power, play.cards))): play for play in legal}
    sets = [[card.id for card in play.cards] for play in by_ranks.values()]
    pick = Pick(
        "cards", [card.item(group=card.rank) for card in sorted(hand, key=power)], sets=sets
    )
    options = [Option("play", Label("Play", "出牌"), [pick]), *([PASS] if last else [])]
    name, answer = table.names[seat], await table.ask(seat, Prompt("play", YOUR_PLAY, options))
    if answer.option == "pass":
        return table.announce("passed", Label(f"{name} passes.", f"{name} 不要。"), seat=seat)
    cards = sorted((card for card in hand if card.id in answer.picks("cards")), key=power)
    faces = Label.joined(card.label for card in cards)
    table.announce("played", Label(f"{name}: {faces}", f"{name}：{faces.zh}"), cards=cards)
    return by_ranks[tuple(map(power, cards))]._replace(cards=cards)


async def rules(table: Table) -> Outcome:
    deck = table.random.shuffled(teahouse.playing_cards(jokers=True))
    hands, turns, last = [deck[:17], deck[17:34], deck[34:51]], [0, 0, 0], None
    board = Public(turn=table.random.choice(table.seats))
    table.show(
        public=lambda: replace(board, held=dict(enumerate(map(len, hands)))),
        private=lambda seat: Private(hand=sorted(hands[seat], key=power, reverse=True)),
    )
    table.clocks.start(90, increment=10)
    await table.talk.open(table.seats, to=teahouse.EVERYONE)
    table.secrets(teahouse.vary_hands(hands))
    landlord = await bid(table, board)
    board.kitty = deck[51:]
    hands[landlord] += board.kitty
    while all(hands):
        if (seat := board.turn) == board.leader:
            last = board.trick = board.leader = None
        table.secrets(teahouse.vary_hands(hands))
        if play := await take_turn(table, seat, hands[seat], last):
            hands[seat] = [card for card in hands[seat] if card not in play.cards]
            last, board.trick, board.leader = play, play.cards, seat
            board.stake *= 2 if play.shape in (BOMB, ROCKET) else 1
            turns[seat] += 1
        board.turn = (seat + 1) % 3
    # A spring doubles the stake: the peasants never played, or the landlord only led.
    board.stake *= 2 if turns[landlord] in (1, sum(turns)) else 1
    paid = -board.stake if hands[landlord] else board.stake
    scores = {seat: 2 * paid if seat == landlord else -paid for seat in table.seats}
    sides = {seat: LANDLORD if seat == landlord else PEASANTS for seat in table.seats}
    winners = [seat for seat in table.seats if scores[seat] > 0]
    return Outcome(winners, sides[winners[0]].en, scores=scores, sides=sides)


GAME = teahouse.Game(
    id="dou_dizhu",
    name=Label("Dou Dizhu", "斗地主"),
    summary=Label("One against two, in a race to play every card.", "一打二，看谁先出完手里的牌。"),
    how_to_play=Label(
        "Bid to be landlord. Beat the last play with a higher one of its shape, or with a bomb, "
        "which doubles the stake. The first to run out of cards wins for their side.",
        "叫分最高者当地主。用更大的同型牌或炸弹压过上家，炸弹使倍数翻番。先出完牌的一方获胜。",
    ),
    seats=range(3, 4),
    rules=rules,
    public_view=Public,
    private_view=Private,
)
