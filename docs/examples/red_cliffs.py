"""The one operation that red_cliffs.yaml needs and data cannot express."""

from attrs import frozen

from teahouse.cards import Move, Operation, Scope, Selector


@frozen(kw_only=True)
class SwapHands(Operation):
    """Both hands move at once, so that neither player is ever without one."""

    key = "swap_hands"
    swap_hands: Selector

    async def run(self, scope: Scope) -> None:
        for other in await scope.players(self.swap_hands):
            mine, his = scope.you.zones["hand"], other.zones["hand"]
            given = [Move(card, his, "swap") for card in mine.cards]
            taken = [Move(card, mine, "swap") for card in his.cards]
            await scope.engine.mover.move(given + taken)


OPERATIONS = [SwapHands]
