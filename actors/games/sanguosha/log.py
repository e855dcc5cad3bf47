"""The events of Sanguosha, each with its audience and its line in the log."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, Literal, cast

from attrs import define

from actors.cards.language.scope import many, only
from actors.cards.mechanics.interfaces import Cause
from actors.cards.mechanics.narrator import Narrator, unseen_cards
from actors.cards.model.elements import ALL, Card, Element, Event, Playable, Player, Run, Zone
from actors.cards.model.headers import AbilityHeader, KindHeader
from actors.cards.model.moves import Moved
from actors.games.sanguosha.names import SanguoshaNames
from actors.games.sanguosha.package import DECLARED, SUITS, General, Mark, Nature, Skill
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
_WORDS: Mapping[str, Label] = {
    **{suit: Label(sign) for suit, sign in SUITS.items()},
    "red": Label("red", "红色"),
    "black": Label("black", "黑色"),
}
_TOLD_OTHERWISE = frozenset(
    {"use", "play", "spent", "judge", "equip", "delay", "resolve", "contest"}
)
"""Reasons for a move that the log already has a line for."""

_INVOKES = "{0} invokes {1}.", "{0}发动了【{1}】。"
_GAINS_MARK = "{0} gains the mark {1}{2}.", "{0}获得标记【{1}】{2}。"
_LOSES_MARK = "{0} loses the mark {1}{2}.", "{0}失去标记【{1}】{2}。"
_JUDGES = "{0} judges for {1}: {2}.", "{0}的【{1}】判定：{2}。"
_OUTCOMES = {
    True: ("{1}: {0} takes effect.", "判定牌为{1}，【{0}】生效。"),
    False: ("{1}: {0} has no effect.", "判定牌为{1}，【{0}】未生效。"),
    None: ("The judgement for {0} is {1}.", "【{0}】的判定结果为{1}。"),
}

_shared_place = cache(events.Place)


@define(eq=False)
class Log(Narrator):
    """Owns the events and log lines of one game."""

    names: SanguoshaNames
    _state: SanguoshaState
    _pool: CardPool

    def title(self, name: str) -> Label:
        """The name of a skill, or of a kind of card."""
        known = self._pool.catalog.abilities.get(name) or self._pool.kinds.get(name)
        return known.name if known else Label(name)

    def word(self, word: str) -> Label:
        nature = self._pool.natures.get(word)
        return nature.name if nature else _WORDS.get(word) or self.title(word)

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
        label = self._move_line(move, self.names.of_all(cards))
        self.table.emit(seen, to=Audience(viewers), label=label)
        if viewers != ALL:
            label = self._move_line(move, unseen_cards(len(cards)))
            self.table.emit(events.CardsMoved(*facts), to=Audience(~viewers), label=label)

    def reshuffled(self) -> None:
        en, zh = "The discard pile is shuffled into the draw pile.", "弃牌堆洗入牌堆。"
        self.say(events.Reshuffled(), en, zh)

    def revealed(self, cards: Sequence[Card], viewers: int) -> None:
        holders = {card.zone.owner for card in cards}
        holder = holders.pop() if len(holders) == 1 and self.table.version >= 2 else None
        event = events.Revealed(self.names.card_ids(cards), _seat(holder))
        en, zh = ("{1} shows {0}.", "{1}展示了{0}。") if holder else ("Shown: {0}.", "展示了{0}。")
        self.say(event, en, zh, self.names.of_all(cards), holder or "", viewers=viewers)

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
        en, zh = _INVOKES
        if players:
            en, zh = "{0} invokes {1} on {2}.", "{0}对{2}发动了【{1}】。"
        self.say(event, en, zh, cause.you, run, self.names.of_all(players), viewers=run.viewers)

    def chose(self, player: Player, branch: Label, cause: Cause) -> None:
        event = events.Chose(player.seat, cause.ability.id if cause.ability else "")
        self.say(event, "{0} chooses: {1}.", "{0}选择：{1}。", player, branch)

    def nullified(self, kind: KindHeader, target: Player) -> None:
        event = events.Nullified(kind.id, target.seat)
        self.say(event, "{0} is nullified for {1}.", "【{0}】对{1}无效。", kind.name, target)

    def judging(self, player: Player, reason: str, card: Card) -> None:
        event = events.Judged(player.seat, reason, self.names.card_id(card), final=False)
        self.say(event, *_JUDGES, player, self.title(reason), card)

    def judged(self, player: Player, reason: str, card: Card, suit: str, hit: bool | None) -> None:
        other = None if suit == card.face.printed["suit"] else cast(events.Suit, suit)
        event = events.Judged(player.seat, reason, self.names.card_id(card), True, other, hit)
        name = self.line("{0} (as {1})", "{0}（视为{1}）", card, SUITS[other]) if other else card
        self.say(event, *_OUTCOMES[hit], self.title(reason), name)

    def recasting(self, card: Playable) -> None:
        """The move has a line of its own, so this tells only of the skill that allows it."""
        if card.via:
            event = events.SkillUsed(card.user.seat, card.via.id, ())
            self.say(event, *_INVOKES, card.user, card.via.name)

    def declared(self, card: Playable, named: Sequence[Player], stands: bool | None = None) -> None:
        seats = tuple(each.seat for each in named)
        event = events.Declared(card.user.seat, card.kind.id, seats, _via(card), stands)
        if stands is None:
            self.table.emit(event, to=EVERYONE, label=self._claim(card, named))
        elif stands:
            self.table.emit(event, to=EVERYONE)
        else:
            self.say(event, "The claim of {0} comes to nothing.", "所称的【{0}】作废。", card)

    def contested(
        self, player: Player, rival: Player, cards: Sequence[Card], won: bool, cause: Cause
    ) -> None:
        skill = cause.ability.id if cause.ability else ""
        event = events.Contested((player.seat, rival.seat), self.names.card_ids(cards), skill, won)
        result = Label("wins", "赢了") if won else Label("does not win", "没赢")
        en, zh = "{0} shows {2} and {1} shows {3}. {0} {4}.", "{0}亮出{2}，{1}亮出{3}，{0}{4}。"
        self.say(event, en, zh, player, rival, *cards, result)

    def turned_over(self, player: Player) -> None:
        is_down = "face_down" in player.numbers
        side = Label("down", "背") if is_down else Label("up", "正")
        event = events.TurnedOver(player.seat, is_down)
        self.say(event, "{0} turns face {1}.", "{0}翻至{1}面。", player, side)

    def counted(self, bearer: Element, kind: AbilityHeader, by: int) -> None:
        if not (isinstance(bearer, Player) and isinstance(kind, Mark)):
            return
        event, times = events.Marked(bearer.seat, kind.id, by), f" ×{abs(by)}" * (abs(by) > 1)
        if kind.quiet:
            self.table.emit(event, to=EVERYONE)
        elif words := kind.gain_line if by > 0 else kind.loss_line:
            self.say(event, "{0} {1}{2}.", "{0}{1}{2}。", bearer, words, times)
        else:
            self.say(event, *(_GAINS_MARK if by > 0 else _LOSES_MARK), bearer, kind.name, times)

    def granted(self, bearer: Element, ability: AbilityHeader) -> None:
        if isinstance(bearer, Player) and isinstance(ability, Skill) and self.table.version >= 2:
            event = events.Marked(bearer.seat, ability.id, 1)
            self.say(
                event, "{0} gains the skill {1}.", "{0}获得技能【{1}】。", bearer, ability.name
            )

    def on_occasion(self, question: Label, cause: Cause) -> Label:
        occasion = self._occasion(cause.event) if cause.event else None
        return self.line("{0} {1}", "{0}{1}", occasion, question) if occasion else question

    def hp_changed(self, cause: Literal["damage", "loss", "heal"], change: Event) -> None:
        player, amount, source, card = (change[k] for k in ("target", "amount", "source", "card"))
        hp, kind = player.numbers["hp"], card.kind.id if card else None
        nature, indirect = self._nature(change), bool(change["indirect"]) or None
        facts = _seat(source), kind, nature.id if nature else None, indirect
        event = events.HpChanged(player.seat, cause, amount, hp, *facts)
        if cause == "damage":
            amount = self._damage(change)
        en, zh = {
            "damage": ("{0} takes {1}, and has {2} HP.", "{0}受到{1}，体力为{2}。"),
            "loss": ("{0} loses {1} HP, and has {2} HP.", "{0}失去{1}点体力，体力为{2}。"),
            "heal": ("{0} heals {1}, and has {2} HP.", "{0}回复{1}点体力，体力为{2}。"),
        }[cause]
        self.say(event, en, zh, player, amount, hp)

    def max_hp_changed(self, player: Player) -> None:
        most, hp = player.numbers["max_hp"], player.numbers["hp"]
        en, zh = "{0} now has a maximum of {1} HP, and {2} HP.", "{0}的体力上限变为{1}，体力为{2}。"
        self.say(events.MaxHpChanged(player.seat, most, hp), en, zh, player, most, hp)

    def dying(self, player: Player) -> None:
        self.say(events.Dying(player.seat), "{0} is dying.", "{0}进入濒死状态。", player)

    def died(self, player: Player, killer: Player | None) -> None:
        role = self._state.roles[player]
        event = events.Died(player.seat, role, _seat(killer))
        self.say(event, "{0} dies, and was {1}.", "{0}阵亡，身份是{1}。", player, _ROLES[role])

    def _occasion(self, event: Event) -> Label | None:
        """Who does what to whom, as far as everyone may know."""
        player, target, card, line = event["player"], event["target"], event["card"], self.line
        match event.code:
            case "judging" | "judged" if isinstance(card, Card) and card.viewers == ALL:
                return line(*_JUDGES, player, self.title(event["reason"]), card)
            case "before.damage":
                return line("{0} would take {1}.", "{0}即将受到{1}。", target, self._damage(event))
            case "damage":
                return line("{0} took {1}.", "{0}受到了{1}。", target, self._damage(event))
            case "targeting" | "targeted" if isinstance(card, Playable):
                return line("{0} uses {1} on {2}.", "{0}对{2}使用了【{1}】。", player, card, target)
            case "dodged" if isinstance(card, Playable) and target:
                return line("{0} dodged {1}.", "{0}闪开了【{1}】。", target, card)
            case "lost" if event["by"]:
                return line("{0} lost a card to {1}.", "{1}令{0}失去了牌。", player, event["by"])
            case "before.declare" if isinstance(card, Playable):
                return self._claim(card, only(Player, many(event["targets"])))
        return None

    def _claim(self, card: Playable, named: Sequence[Player]) -> Label:
        en, zh = "{0} claims that a face-down card is {1}.", "{0}扣置一张牌，声称是【{1}】。"
        if named:
            en, zh = en.replace(".", ", naming {2}."), zh.replace("。", "，指定{2}。")
        return self.line(en, zh, card.user, card, self.names.of_all(named))

    def _damage(self, hit: Event) -> Label:
        nature, source = self._nature(hit), hit["source"]
        en, zh = ("{0} {1} damage", "{0}点{1}伤害") if nature else ("{0} damage", "{0}点伤害")
        if source:
            en, zh = en + " from {2}", "{2}造成的" + zh
        return self.line(en, zh, hit["amount"], nature.name if nature else "", source or "")

    def _nature(self, hit: Event) -> Nature | None:
        return self._pool.natures.get(name) if isinstance(name := hit["nature"], str) else None

    def _move_line(self, move: Moved, cards: Label) -> Label:
        to, by = move.new.zone, move.by
        origin = move.origin or to
        giver, taker, line = origin.owner, to.owner, self.line
        if giver and move.reason == "recast":
            return line("{0} recasts {1}.", "{0}重铸了{1}。", giver, cards)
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
        if to.name == "shown" or (origin.name, to.name) == ("draw_pile", "resolving"):
            return line("Turned up: {0}.", "亮出了{0}。", cards)
        if giver and to.name == "resolving":
            return line("{0} plays {1}.", "{0}打出了{1}。", giver, cards)
        if taker and to.name == "judgement":
            return line("{0} passes to {1}.", "{0}移到了{1}的判定区。", cards, taker)
        if taker and to.name == DECLARED.id:
            return line("{0} puts {1} face down.", "{0}扣置了{1}。", taker, cards)
        en = "Moved to {1}: {0}." if taker else "Moved to the {1}: {0}."
        return line(en, "{0}置入{1}。", cards, to)

    def _card(self, card: Playable) -> Label:
        if card.via is None:
            return self.names.of_all(card.cards) if card.cards else card.kind.name
        if not card.cards:
            return self.line("{0} (by {1})", "【{0}】（{1}）", card, card.via.name)
        names = self.names.of_all(card.cards)
        if [each.kind for each in card.cards] == [card.kind]:
            return self.line("{0} (by {1})", "{0}（{1}）", names, card.via.name)
        return self.line("{0} ({1}, by {2})", "【{0}】（{2}：{1}）", card, names, card.via.name)

    def _spent(self, card: Playable) -> tuple[int, str, tuple[str, ...]]:
        return card.user.seat, card.kind.id, self.names.card_ids(card.cards)


def _place(zone: Zone) -> events.Place:
    return _shared_place(zone.name, zone.owner.seat if zone.owner else None)


def _seat(player: Player | None) -> int | None:
    return player.seat if player else None


def _via(card: Playable) -> str | None:
    return card.via.id if card.via else None
