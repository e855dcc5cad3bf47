"""The events of Skirmish, each with its audience and its line in the log."""

from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from actors.cards.elements import Card, Element, Event, Player, Zone
from actors.cards.moves import Moved
from actors.cards.narrator import Narrator, listed
from actors.cards.parts.effects import Ability
from actors.cards.runner import Run
from actors.cards.trace import Entry
from protocol.games import skirmish as events
from protocol.games.skirmish import CardRef, Target
from protocol.text import Label

if TYPE_CHECKING:
    from actors.games.skirmish.cards import Deck

_NUMBERS = {"life": Label("life", "生命"), "mana": Label("mana", "法力")}
_VERBS = {
    "draw": ("{to} gains {0}.", "{to}加入了{0}。"),
    "summon": ("{by} summons {0}.", "{by}召唤了{0}。"),
    "cast": ("{by} casts {0}.", "{by}施放了{0}。"),
    "place": ("{by} plays {0}.", "{by}打出了{0}。"),
    "create": ("{by} creates {0}.", "{by}创造了{0}。"),
    "die": ("{0} died.", "{0}阵亡。"),
}


class Log(Narrator):
    def deck_chosen(self, player: Player, deck: "Deck") -> None:
        event = events.DeckChosen(player.seat, deck.id)
        self.say(event, "{0} plays {1}.", "{0}选用了“{1}”。", player, deck.name)

    def turn_began(self, player: Player) -> None:
        event = events.TurnBegan(player.seat, self.engine.flow.turn)
        self.say(event, "{0}'s turn.", "轮到{0}。", player)

    def moved(self, moved: Sequence[Moved]) -> None:
        def route(each: Moved) -> tuple[Zone | None, Zone, str, int, Player | None]:
            return (
                each.old.zone if each.old else None,
                each.new.zone,
                each.reason,
                each.viewers,
                each.by,
            )

        for (origin, to, reason, viewers, by), batch in groupby(moved, route):
            cards = [each.new for each in batch]
            verb = _VERBS.get(reason, ("{0} to {to}.", "{0}移至{to}。"))
            where = (to.id, reason, len(cards), origin.id if origin else None)
            named: dict[str, Any] = {"to": to, "by": by or self.engine.active}
            event = events.CardsMoved(*where, tuple(map(_ref, cards)))
            self.say(
                event, *verb, listed(card.kind.name for card in cards), viewers=viewers, **named
            )
            some = Label(
                "a card" if len(cards) == 1 else f"{len(cards)} cards", f"{len(cards)}张牌"
            )
            self.say(events.CardsMoved(*where), *verb, some, viewers=~viewers, **named)

    def shuffled(self, zone: Zone) -> None:
        self.say(events.Shuffled(zone.id), "{0} is shuffled.", "{0}已洗牌。", zone)

    def revealed(self, cards: Sequence[Card], viewers: int) -> None:
        event = events.Revealed(tuple(card.kind.id for card in cards))
        names = listed(card.kind.name for card in cards)
        self.say(event, "Revealed: {0}.", "展示：{0}。", names, viewers=viewers)

    def effect(self, run: Run) -> None:
        if run.live:
            event = events.EffectRan(run.scope.you.seat, run.live.ability.id)
            self.say(event, "{0}: {1}.", "{0}：{1}。", run.scope.you, run.name, viewers=run.viewers)

    def damaged(self, hit: Event) -> None:
        target, amount = hit["target"], hit["amount"]
        event = events.Damaged(_target(target), amount)
        self.say(event, "{0} takes {1} damage.", "{0}受到{1}点伤害。", target, amount)

    def changed(self, element: Element, name: str, by: int) -> None:
        self._changed(element, name, _NUMBERS.get(name, Label(name)), by)

    def counted(self, bearer: Element, kind: Ability, by: int) -> None:
        self._changed(bearer, kind.id, kind.name, by)

    def attacked(self, player: Player, defender: Player, cards: Sequence[Card]) -> None:
        event = events.Attacked(player.seat, defender.seat, tuple(map(_ref, cards)))
        names = listed(card.kind.name for card in cards)
        self.say(event, "{0} attacks {1} with {2}.", "{0}以{2}进攻{1}。", player, defender, names)

    def blocked(self, attacker: Card, blocker: Card) -> None:
        event = events.Blocked(_ref(attacker), _ref(blocker))
        self.say(event, "{0} blocks {1}.", "{0}阻挡了{1}。", blocker, attacker)

    def went_out(self, player: Player, reason: str) -> None:
        self.say(events.WentOut(player.seat, reason), "{0} is out.", "{0}出局。", player)

    def traced(self, entry: Entry) -> None:
        event = events.Traced(entry.what, entry.state, entry.depth)
        words = (entry.what, entry.name, entry.state, listed(entry.about))
        self.say(event, "{0} {1}: {2} {3}", "{0} {1}：{2} {3}", *words, viewers=entry.audience.mask)

    def _changed(self, element: Element, name: str, word: Label, by: int) -> None:
        event = events.Changed(_target(element), name, by)
        words = (element, word, f"{by:+}")
        self.say(event, "{0}: {1} {2}.", "{0}：{1} {2}。", *words, viewers=element.viewers)


def _ref(card: Card) -> CardRef:
    return CardRef(card.id, card.kind.id)


def _target(element: Element) -> Target:
    if isinstance(element, Player):
        return Target(seat=element.seat)
    return Target(card=_ref(element) if isinstance(element, Card) else None)
