"""The events of Sanguosha, each with its audience and its line in the log."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Literal

from attrs import define

from actors.cards.language.scope import only
from actors.cards.mechanics.interfaces import Cause
from actors.cards.mechanics.narrator import Narrator, unseen_cards
from actors.cards.model.elements import ALL, Card, Element, Event, Playable, Player, Run, Zone
from actors.cards.model.headers import KindHeader
from actors.cards.model.moves import Moved
from actors.games.sanguosha.names import SanguoshaNames
from actors.games.sanguosha.package import General
from actors.games.sanguosha.pool import CardPool
from actors.games.sanguosha.state import SanguoshaState
from actors.table.model.audience import EVERYONE, Audience
from protocol.games.card_events import PhaseSkipped
from protocol.games.sanguosha import views as events
from protocol.text import Label

_ROLES = {
    "lord": Label("the lord", "主公"),
    "loyalist": Label("a loyalist", "忠臣"),
    "rebel": Label("a rebel", "反贼"),
    "renegade": Label("a renegade", "内奸"),
}
_PHASES = {
    "start": "准备",
    "judgement": "判定",
    "draw": "摸牌",
    "play": "出牌",
    "discard": "弃牌",
    "end": "结束",
}
_TOLD_OTHERWISE = frozenset({"use", "play", "spent", "judge", "equip", "delay", "resolve"})
"""Reasons for a move that the log already has a line for."""

_shared_place = cache(events.Place)


@define(eq=False)
class Log(Narrator):
    """Owns the events and log lines of one game."""

    names: SanguoshaNames
    _state: SanguoshaState
    _pool: CardPool

    def title(self, name: str) -> Label:
        """The name of a skill, or of a kind of card."""
        known = self._pool.skills.get(name) or self._pool.kinds.get(name)
        return known.name if known else Label(name)

    def role_shown(self, player: Player, viewers: int = ALL) -> None:
        role = self._state.roles[player]
        event = events.RoleShown(player.seat, role)
        self.say(event, "{0} is {1}.", "{0}的身份是{1}。", player, _ROLES[role], viewers=viewers)

    def general_chosen(self, player: Player, general: General) -> None:
        event = events.GeneralChosen(player.seat, general.id)
        self.say(event, "{0} plays {1}.", "{0}选择了{1}。", player, general.name)

    def turn_began(self, player: Player) -> None:
        event = events.TurnBegan(player.seat, self._state.round)
        self.say(event, "The turn of {0}.", "{0}的回合。", player)

    def phase_skipped(self, player: Player, phase: str) -> None:
        event, name = PhaseSkipped(player.seat, phase), Label(phase.title(), _PHASES[phase])
        self.say(event, "{0} skips the {1} phase.", "{0}跳过了{1}阶段。", player, name)

    def moved_together(self, move: Moved, cards: Sequence[Card]) -> None:
        to, by, viewers = move.new.zone, move.by, move.viewers
        origin = move.origin or to
        facts = (_place(origin), _place(to), move.reason, len(cards), _seat(by))
        seen = events.CardsMoved(*facts, self.names.card_ids(cards))
        if move.reason in _TOLD_OTHERWISE and viewers == ALL:
            self.table.emit(seen, to=EVERYONE)
            return
        label = self._move_line(origin, to, by, self.names.of_all(cards))
        self.table.emit(seen, to=Audience(viewers), label=label)
        if viewers != ALL:
            label = self._move_line(origin, to, by, unseen_cards(len(cards)))
            self.table.emit(events.CardsMoved(*facts), to=Audience(~viewers), label=label)

    def reshuffled(self) -> None:
        en, zh = "The discard pile is shuffled into the draw pile.", "弃牌堆洗入牌堆。"
        self.say(events.Reshuffled(), en, zh)

    def revealed(self, cards: Sequence[Card], viewers: int) -> None:
        event = events.Revealed(self.names.card_ids(cards))
        self.say(event, "Shown: {0}.", "展示了{0}。", self.names.of_all(cards), viewers=viewers)

    def used(
        self,
        card: Playable,
        targets: Sequence[Player],
        victims: Sequence[Player],
        about: Mapping[str, Any] | None = None,
    ) -> None:
        victim = next(iter(victims), None)
        aimed = tuple(each.seat for each in targets)
        event = events.CardUsed(*self._spent(card), aimed, _via(card), _seat(victim), about)
        en, zh = "{0} uses {1} on {2}.", "{0}对{2}使用了{1}。"
        if card.kind.type == "equipment":
            en, zh = "{0} equips {1}.", "{0}装备了{1}。"
        elif victim:
            en, zh = "{0} uses {1} on {2}, naming {3}.", "{0}对{2}使用了{1}，指定{3}。"
        elif list(targets) in ([], [card.user]) or len(targets) > 3:
            en, zh = "{0} uses {1}.", "{0}使用了{1}。"
        words = card.user, self._card(card), self.names.of_all(targets), victim or ""
        self.say(event, en, zh, *words)

    def played(self, card: Playable) -> None:
        event = events.CardPlayed(*self._spent(card), _via(card))
        self.say(event, "{0} plays {1}.", "{0}打出了{1}。", card.user, self._card(card))

    def effect(self, run: Run, cause: Cause, targets: Sequence[Element]) -> None:
        if cause.event and cause.event.code == "need":
            targets = [*targets, cause.event["target"]]
        players = only(Player, targets)
        name = cause.ability.id if cause.ability else ""
        event = events.SkillUsed(cause.you.seat, name, tuple(each.seat for each in players))
        en, zh = "{0} invokes {1}.", "{0}发动了【{1}】。"
        if players:
            en, zh = "{0} invokes {1} on {2}.", "{0}对{2}发动了【{1}】。"
        self.say(event, en, zh, cause.you, run, self.names.of_all(players), viewers=run.viewers)

    def chose(self, player: Player, branch: Label, cause: Cause) -> None:
        event = events.Chose(player.seat, cause.ability.id if cause.ability else "")
        self.say(event, "{0} chooses: {1}.", "{0}选择：{1}。", player, branch)

    def nullified(self, kind: KindHeader, target: Player) -> None:
        event = events.Nullified(kind.id, target.seat)
        self.say(event, "{0} is nullified for {1}.", "【{0}】对{1}无效。", kind.name, target)

    def judged(self, player: Player, reason: str, card: Card, final: bool) -> None:
        event = events.Judged(player.seat, reason, self.names.card_id(card), final)
        if final:
            self.table.emit(event, to=EVERYONE)
        else:
            en, zh = "{0} judges for {1}: {2}.", "{0}的【{1}】判定：{2}。"
            self.say(event, en, zh, player, self.title(reason), card)

    def hp_changed(self, cause: Literal["damage", "loss", "heal"], change: Event) -> None:
        player, amount, source, card = (change[k] for k in ("target", "amount", "source", "card"))
        hp, kind = player.numbers["hp"], card.kind.id if card else None
        event = events.HpChanged(player.seat, cause, amount, hp, _seat(source), kind)
        en, zh = {
            "damage": ("{0} takes {1} damage, and has {2} HP.", "{0}受到{1}点伤害，体力为{2}。"),
            "loss": ("{0} loses {1} HP, and has {2} HP.", "{0}失去{1}点体力，体力为{2}。"),
            "heal": ("{0} heals {1}, and has {2} HP.", "{0}回复{1}点体力，体力为{2}。"),
        }[cause]
        self.say(event, en, zh, player, amount, hp)

    def dying(self, player: Player) -> None:
        self.say(events.Dying(player.seat), "{0} is dying.", "{0}进入濒死状态。", player)

    def died(self, player: Player, killer: Player | None) -> None:
        role = self._state.roles[player]
        event = events.Died(player.seat, role, _seat(killer))
        self.say(event, "{0} dies, and was {1}.", "{0}阵亡，身份是{1}。", player, _ROLES[role])

    def _move_line(self, origin: Zone, to: Zone, by: Player | None, cards: Label) -> Label:
        giver, taker, line = origin.owner, to.owner, self.line
        if taker and to.name == "viewing":
            return line("{0} looks at {1}.", "{0}观看了{1}。", taker, cards)
        if taker and to.name == "hand":
            if giver and giver is not taker:
                return line("{0} gets {1} from {2}.", "{0}从{2}处获得了{1}。", taker, cards, giver)
            if origin.name == "draw_pile":
                return line("{0} draws {1}.", "{0}摸了{1}。", taker, cards)
            return line("{0} gains {1}.", "{0}获得了{1}。", taker, cards)
        if giver and to.name == "discard_pile":
            if by and by is not giver:
                return line("{2} makes {0} discard {1}.", "{0}的{1}被{2}弃置。", giver, cards, by)
            return line("{0} discards {1}.", "{0}弃置了{1}。", giver, cards)
        if giver and to.name == "draw_pile":
            return line("{0} returns {1} to the draw pile.", "{0}将{1}放回牌堆。", giver, cards)
        if to.name == "shown":
            return line("Turned up: {0}.", "亮出了{0}。", cards)
        if giver and to.name == "resolving":
            return line("{0} plays {1}.", "{0}打出了{1}。", giver, cards)
        if taker and to.name == "judgement":
            return line("{0} passes to {1}.", "{0}移到了{1}的判定区。", cards, taker)
        return line("{0} to the {1}.", "{0}置入{1}。", cards, to)

    def _card(self, card: Playable) -> Label:
        if card.via is None:
            return self.names.of_all(card.cards) if card.cards else card.kind.name
        if not card.cards:
            return self.line("{0} (by {1})", "【{0}】（{1}）", card, card.via.name)
        names = self.names.of_all(card.cards)
        return self.line("{0} ({1}, by {2})", "【{0}】（{2}：{1}）", card, names, card.via.name)

    def _spent(self, card: Playable) -> tuple[int, str, tuple[str, ...]]:
        return card.user.seat, card.kind.id, self.names.card_ids(card.cards)


def _place(zone: Zone) -> events.Place:
    return _shared_place(zone.name, zone.owner.seat if zone.owner else None)


def _seat(player: Player | None) -> int | None:
    return player.seat if player else None


def _via(card: Playable) -> str | None:
    return card.via.id if card.via else None
