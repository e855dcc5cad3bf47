"""Parts that ask several players at once, so that none sees another's answer first."""

from attrs import field, frozen

from actors.cards.language.parts.base import Name, Operation, Selector
from actors.cards.language.parts.operations import Binding
from actors.cards.language.scope import Scope, number, only
from actors.cards.mechanics.asking import Offer, Slot
from actors.cards.model.elements import Card, Player
from protocol.codec.marks import wire_name
from protocol.text import Label

_NO = Offer("no", Label("No", "否"), False)


@frozen(kw_only=True)
class Contest(Operation):
    """You and another each pick a hand card in secret. Both are shown together, and discarded.

    You win only if yours has the higher number. If either hand is empty, nothing happens.
    """

    key = "contest"
    contest: Selector
    using: Name
    """The attribute that is compared."""
    then: tuple[Operation, ...] = ()
    else_: tuple[Operation, ...] = field(default=(), metadata=wire_name("else"))

    async def run(self, scope: Scope) -> None:
        engine = scope.engine
        for rival in await scope.players(self.contest):
            if not (cards := await _secret_picks(scope, [scope.you, rival])):
                continue
            mine, theirs = (number(scope.read(card, self.using)) for card in cards)
            laid = await engine.lay_out(cards, "contest")
            engine.narrator.contested(scope.you, rival, cards, mine > theirs, scope)
            await engine.discard(laid, "spent")
            await scope.do(self.then if mine > theirs else self.else_)


async def _secret_picks(scope: Scope, pair: list[Player]) -> list[Card]:
    """A hand card from each of the two, or none at all."""

    def offers(player: Player) -> list[Offer[None]]:
        slot = Slot("cards", ()).of(list(player.zones["hand"].cards))
        return [Offer("choose", Label("Confirm", "确定"), None, (slot,))]

    if pair[0] is pair[1] or not all(player.zones["hand"].cards for player in pair):
        return []
    en, zh = "{0} and {1} compare cards: pick yours", "{0}与{1}拼点：请选择一张手牌"
    question = scope.question("choose", scope.engine.narrator.line(en, zh, *pair))
    about = {**(question.about or {}), "contest": [player.seat for player in pair]}
    taken = await scope.engine.asker.offer_all(pair, question._replace(about=about), offers)
    cards = only(Card, (card for player in pair for card in taken[player].picked["cards"]))
    return cards if len(cards) == len(pair) else []


@frozen(kw_only=True)
class Poll(Binding):
    """Ask players at once whether they will do something. `as` names the first who will.

    Nobody learns what the others answered.
    """

    key = "poll"
    poll: Selector
    label: Label
    """What they may do."""

    async def run(self, scope: Scope) -> None:
        engine, label = scope.engine, self.label
        asked = await scope.players(self.poll)
        words = engine.narrator.on_occasion(engine.narrator.line("{0}?", "是否{0}？", label), scope)
        question = scope.question("poll", words)._replace(window=True)
        offers = [Offer("yes", label, True), _NO]
        taken = await engine.asker.offer_all(asked, question, lambda _: offers)
        first = [player for player in asked if taken[player].value][:1]
        for player in first:
            engine.narrator.chose(player, label, scope)
        self.keep(scope, first)


SHOWDOWNS = (Contest, Poll)
