"""The one routine for judgements."""

from collections.abc import Callable

from actors.cards.model.elements import Card, Event, Player
from actors.games.sanguosha.engine import SanguoshaEngine
from actors.games.sanguosha.queries import JUDGED_FOR


async def judge(
    game: SanguoshaEngine, player: Player, reason: str, hits: Callable[[Card], bool] | None = None
) -> Card:
    """Return the final card. By then it is `gone`, but its suit and rank can still be read.

    `hits` tells the log whether a card makes the effect happen.
    """
    (turned_up,) = await game.move(game.top(1), game.state.resolving, "judge")
    turned_up.numbers[JUDGED_FOR] = player.seat
    game.narrator.judging(player, reason, turned_up)
    judging = Event("judging", player=player, card=turned_up, reason=reason)
    await game.frames.settle(judging)
    card: Card = judging["card"]
    card.numbers[JUDGED_FOR] = player.seat
    game.narrator.judged(
        player, reason, card, game.queries.suit(card), hits(card) if hits else None
    )
    await game.frames.settle(judging.under("judged"))
    await game.discard([card], "spent")
    return card
