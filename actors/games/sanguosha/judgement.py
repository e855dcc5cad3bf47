"""The one routine for judgements."""

from typing import TYPE_CHECKING

from actors.cards.model.elements import Card, Event, Player

if TYPE_CHECKING:
    from actors.games.sanguosha.sanguosha import Sanguosha


async def judge(game: "Sanguosha", player: Player, reason: str) -> Card:
    """Return the final card. By then it has left the table, but it still tells what it was."""
    (turned_up,) = await game.move(game.top(1), game.resolving, "judge")
    game.narrator.judged(player, reason, turned_up, final=False)
    judging = Event("judging", player=player, card=turned_up, reason=reason)
    await game.frames.settle(judging)
    card: Card = judging["card"]
    game.narrator.judged(player, reason, card, final=True)
    await game.frames.settle(judging.under("judged"))
    await game.discard([card], "spent")
    return card
