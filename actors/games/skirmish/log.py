"""The events of Skirmish, each with its audience and its line in the log."""

from collections.abc import Sequence

from attrs import define

from actors.cards.language.parts.effects import Catalog
from actors.cards.mechanics.interfaces import Cause
from actors.cards.mechanics.names import listed
from actors.cards.mechanics.narrator import Narrator, unseen_cards
from actors.cards.mechanics.trace import Entry
from actors.cards.model.elements import ALL, Card, Element, Event, Player, Run, Zone
from actors.cards.model.headers import AbilityHeader
from actors.cards.model.moves import Moved
from actors.cards.model.state import TableState
from actors.cards.wording.trace import is_noise, trace_line
from actors.games.skirmish import terms
from actors.games.skirmish.cards import Deck
from protocol.games.card_events import PhaseSkipped
from protocol.games.skirmish import views as events
from protocol.games.skirmish.views import CardRef, Target
from protocol.text import Label

_GAINS = ("{0} gains {1}.", "{0}获得{1}。")
_LOSES = ("{0} loses {1}.", "{0}失去{1}。")
# The cards, the owner of the zone that they enter, and the player who moves them.
_VERBS = {
    "draw": ("{1} draws {0}.", "{1}抽了{0}。"),
    "discard": ("{1} discards {0}.", "{1}弃置了{0}。"),
    "summon": ("{2} summons {0}.", "{2}召唤了{0}。"),
    "cast": ("{2} casts {0}.", "{2}施放了{0}。"),
    "place": ("{2} plays {0}.", "{2}打出了{0}。"),
    "create": ("{2} creates {0}.", "{2}创造了{0}。"),
    "die": ("{0} died.", "{0}阵亡。"),
}


@define(eq=False)
class Log(Narrator):
    """Owns the events and log lines of one game."""

    _state: TableState
    _catalog: Catalog

    def deck_chosen(self, player: Player, deck: Deck) -> None:
        event = events.DeckChosen(player.seat, deck.id)
        self.say(event, "{0} plays {1}.", "{0}选用了“{1}”。", player, deck.name)

    def trial_began(self, trial: events.Trial) -> None:
        names = listed(self._catalog.kinds[name].name for name in trial.cards)
        en, zh = "This is a trial: {0} starts with {1} in hand.", "这是试用局：{0}的起手牌中有{1}。"
        self.say(trial, en, zh, self._state.players[trial.seat], names)

    def phase_skipped(self, player: Player, phase: str) -> None:
        event = PhaseSkipped(player.seat, phase)
        self.say(event, "{0}'s {1} is skipped.", "{0}跳过了{1}。", player, terms.PHASES[phase])

    def chose(self, player: Player, branch: Label, cause: Cause) -> None:
        viewers = (cause.source.viewers if cause.source else ALL) | 1 << player.seat
        event = events.Chose(player.seat)
        self.say(event, "{0} chooses “{1}”.", "{0}选择了“{1}”。", player, branch, viewers=viewers)

    def turn_began(self, player: Player) -> None:
        event = events.TurnBegan(player.seat, self._state.turn)
        self.say(event, "{0}'s turn.", "轮到{0}。", player)

    def moved_together(self, move: Moved, cards: Sequence[Card]) -> None:
        origin, to, viewers = move.origin, move.new.zone, move.viewers
        verb = _VERBS.get(move.reason, ("{0} to {1}.", "{0}移至{1}。"))
        where = (to.id, move.reason, len(cards), origin.id if origin else None)
        others = (to.owner or to, move.by or self._state.active) if move.reason in _VERBS else (to,)
        seen = events.CardsMoved(*where, tuple(map(_ref, cards)))
        self.say(seen, *verb, self.names.of_all(cards), *others, viewers=viewers)
        if viewers != ALL:
            unseen = events.CardsMoved(*where)
            self.say(unseen, *verb, unseen_cards(len(cards)), *others, viewers=~viewers)

    def shuffled(self, zone: Zone) -> None:
        self.say(events.Shuffled(zone.id), "{0} is shuffled.", "{0}已洗牌。", zone)

    def revealed(self, cards: Sequence[Card], viewers: int) -> None:
        event = events.Revealed(tuple(card.kind.id for card in cards))
        names = self.names.of_all(cards)
        self.say(event, "Revealed: {0}.", "展示：{0}。", names, viewers=viewers)

    def effect(self, run: Run, cause: Cause, targets: Sequence[Element]) -> None:
        event = events.EffectRan(cause.you.seat, cause.ability.id if cause.ability else "")
        en, zh = "{1} takes effect for {0}.", "{0}的{1}生效。"
        self.say(event, en, zh, cause.you, run, viewers=run.viewers)

    def damaged(self, hit: Event) -> None:
        target, amount = hit["target"], hit["amount"]
        event = events.Damaged(_target(target), amount)
        self.say(event, "{0} takes {1} damage.", "{0}受到{1}点伤害。", target, amount)

    def changed(self, element: Element, name: str, by: int) -> None:
        event, viewers = events.Changed(_target(element), name, by), element.viewers
        if name == "ready":
            lines = ("{0} is ready.", "{0}已就绪。") if by > 0 else ("{0} tires.", "{0}陷入疲劳。")
        else:
            lines = _GAINS if by > 0 else _LOSES
        amount = self.line("{0} {1}", "{0}点{1}", abs(by), terms.NUMBERS[name])
        self.say(event, *lines, element, amount, viewers=viewers)

    def counted(self, bearer: Element, kind: AbilityHeader, by: int) -> None:
        event = events.Changed(_target(bearer), kind.id, by)
        en = "{0} {1} counter" + "s" * (abs(by) > 1)
        amount = self.line(en, "{0}个{1}指示物", abs(by), kind.name)
        self.say(event, *(_GAINS if by > 0 else _LOSES), bearer, amount, viewers=bearer.viewers)

    def attacked(self, player: Player, defender: Player, cards: Sequence[Card]) -> None:
        event = events.Attacked(player.seat, defender.seat, tuple(map(_ref, cards)))
        names = self.names.of_all(cards)
        self.say(event, "{0} attacks {1} with {2}.", "{0}以{2}进攻{1}。", player, defender, names)

    def blocked(self, attacker: Card, blocker: Card) -> None:
        event = events.Blocked(_ref(attacker), _ref(blocker))
        self.say(event, "{0} blocks {1}.", "{0}阻挡了{1}。", blocker, attacker)

    def went_out(self, player: Player, reason: str) -> None:
        self.say(events.WentOut(player.seat, reason), "{0} is out.", "{0}出局。", player)

    def traced(self, entry: Entry) -> None:
        if is_noise(entry):
            return
        event = events.Traced(entry.what, entry.state, entry.depth)
        self.say(event, "{0}", "{0}", trace_line(entry, terms.TERMS), viewers=entry.audience.mask)


def _ref(card: Card) -> CardRef:
    return CardRef(card.id, card.kind.id)


def _target(element: Element) -> Target:
    if isinstance(element, Player):
        return Target(seat=element.seat)
    return Target(card=_ref(element) if isinstance(element, Card) else None)
