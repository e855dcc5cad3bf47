"""The one routine for judgements."""

from actors.cards.model.elements import Card, Event, Player
from actors.games.sanguosha.engine import SanguoshaEngine


async def judge(game: SanguoshaEngine, player: Player, reason: str) -> Card:
    """Return the final card. By then it is `gone`, but its suit and rank can still be read."""
    (turned_up,) = await game.move(game.top(1), game.state.resolving, "judge")
    game.narrator.judged(player, reason, turned_up, final=False)
    judging = Event("judging", player=player, card=turned_up, reason=reason)
    await game.frames.settle(judging)
    card: Card = judging["card"]
    game.narrator.judged(player, reason, card, final=True)
    await game.frames.settle(judging.under("judged"))
    await game.discard([card], "spent")
    return card
