"""The one routine for needing a card from someone: a Dodge, a Slash or a Peach.

A player is asked whether or not they have one, unless their hand is empty, which all can see.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator

from actors.cards.mechanics.asking import Form, Offer, Question, Slot
from actors.cards.model.elements import Element, Event, Playable, Player
from actors.cards.model.limits import MAX_NESTING
from actors.cards.resolution.conversions import Way
from actors.cards.resolution.effect_index import ActiveEffect
from actors.cards.resolution.runner import Activation
from actors.games.sanguosha.engine import SanguoshaEngine
from actors.games.sanguosha.package import CardKind
from actors.games.sanguosha.rules import aiming, declaring, using
from actors.games.sanguosha.state import Need
from protocol.text import Label

_ALSO = Label("Further targets", "额外目标")


async def respond(game: SanguoshaEngine, player: Player, need: Need) -> Playable | None:
    """Get the card from the player and spend it. None if they give none."""
    if card := await obtain(game, player, need):
        await using.clear_away(game, card)
    return card


async def follow_up(game: SanguoshaEngine, player: Player, need: Need) -> None:
    """Like `respond`, for a card that may earn another in turn.

    Each runs inside the one before, but a chain can be as long as a hand. So once it is deep, one
    link runs the rest in a loop, and their cards stay on the table until the last has resolved.
    """
    chain = game.state.follow_ups
    if not chain and game.table.version >= 2 and game.meter.nesting < MAX_NESTING // 3:
        await respond(game, player, need)
        return
    chain.append((player, need))
    if len(chain) > 1:
        return
    cards = [await obtain(game, *link) for link in chain]  # The chain grows during the loop.
    chain.clear()
    for card in filter(None, reversed(cards)):
        await using.clear_away(game, card)


async def obtain(game: SanguoshaEngine, player: Player, need: Need) -> Playable | None:
    """All of responding, except that the card is left on the table."""
    if need.at and not _may_aim(game, Playable("played", need.kind, [], player), need):
        return None
    tried: set[ActiveEffect] = set()
    event = need_event(player, need.kind, need.at)
    if need.ignores_armor:
        event.fields["ignores_armor"] = True

    def offers() -> list[Offer[Way | Activation | None]]:
        return [*_cards(game, player, need, event), *suppliers(game, event, tried), using.PASS]

    while player.alive and (player.zones["hand"].cards or len(offers()) > 1):
        taken = await game.asker.offer(player, _question(game, player, need), offers)
        if taken.value is None:
            break
        if isinstance(taken.value, Way):
            card = taken.value.complete(taken.picked)
            named: list[Element] = [need.at, *taken.picked.get("also", ())] if need.at else []
            if taken.value.face_down and not await declaring.stands(game, card, {"target": named}):
                continue
        else:
            tried.add(taken.value.active)
            await game.runner.activate(taken.value, taken.picked)
            card = event["card"]
        if card:
            await _spend(game, card, need, taken.picked.get("also", []))
            return card
    return None


def need_event(player: Player, kind: CardKind, target: Player | None = None) -> Event:
    """The event that a skill answers by filling in its `card`."""
    return Event("need", player=player, kind=kind.id, target=target, card=None)


def suppliers(
    game: SanguoshaEngine, need: Event, tried: Collection[ActiveEffect]
) -> list[Offer[Activation]]:
    """The skills and equipment that might come up with the card. Each may be tried once."""
    offers = game.runner.offers(need["player"], "need", need)
    return [
        offer._replace(as_=need["kind"], cards=())
        for offer in offers
        if offer.value.active not in tried
    ]


def _cards(game: SanguoshaEngine, player: Player, need: Need, event: Event) -> Iterator[Offer[Way]]:
    for way in declaring.ways(game, player, lambda kind: need.is_met_by(kind, player), event):
        form = Form()
        if need.at and not _may_aim(game, way.card, need):
            continue
        is_aimed = need.at and not need.rescue
        if is_aimed and (extra := aiming.extra_targets(game, way.card, need.any_range)):
            others = [each for each in aiming.legal_targets(game, way.card) if each is not need.at]
            form = Form(slots=(Slot("also", others, 0, extra, label=_ALSO),))
        yield game.conversions.offer(way, form)


def _may_aim(game: SanguoshaEngine, card: Playable, need: Need) -> bool:
    return need.rescue or bool(need.at and aiming.can_target(game, card, need.at, need.any_range))


def _question(game: SanguoshaEngine, player: Player, need: Need) -> Question:
    about = {**need.about, "wanted": need.kind.id, "mode": need.mode}
    line, name = game.narrator.line, need.kind.name
    title = game.narrator.title(about.get("skill", need.kind.id))
    if need.at:
        about["at"] = need.at.seat
    if need.at and need.rescue:
        label = line("{1} is dying. Use {0}?", "{1}濒死，是否使用【{0}】？", name, need.at)
    elif need.at:
        label = line("{2}: use {0} on {1}?", "{2}：是否对{1}使用【{0}】？", name, need.at, title)
    elif need.mode == "lend":
        words = [game.players[about[key]] for key in ("for", "target") if key in about]
        en, zh = "Play {0} for {1}?", "是否替{1}打出【{0}】？"
        if "target" in about:
            en, zh = "Play {0} for {1} to use on {2}?", "是否替{1}打出【{0}】，目标为{2}？"
        label = line(en, zh, name, *words)
    elif rivals := [
        s for key in ("seat", "target") if (s := about.get(key, player.seat)) != player.seat
    ]:
        en, zh = "{1} from {2}: answer with {0}?", "是否以【{0}】响应{2}的【{1}】？"
        if about.get("seat") == player.seat:
            en, zh = "Your {1} against {2}: answer with {0}?", "你对{2}的【{1}】：是否打出【{0}】？"
        label = line(en, zh, name, title, game.players[rivals[0]])
    else:
        label = line("Answer {1} with {0}?", "是否以【{0}】响应【{1}】？", name, title)
    if about.get("left", 1) > 1:
        label = line("{0} ({1} needed)", "{0}（还需{1}张）", label, about["left"])
    return Question("rescue" if need.rescue else "respond", label, about=about, window=True)


async def _spend(game: SanguoshaEngine, card: Playable, need: Need, also: list[Element]) -> None:
    if need.mode == "use":
        await using.carry_out(game, card, {"target": [need.at, *also] if need.at else []})
        return
    game.narrator.played(card)
    await using.lay_down(game, card, "play")
    await game.frames.settle(Event("play", player=card.user, card=card))
