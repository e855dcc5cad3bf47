"""Using a card, from declaring it to discarding it, and the Nullification windows on the way."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from attrs import Factory, define

from actors.cards.language.scope import Scope, only
from actors.cards.mechanics.asking import Offer, Picked, Question
from actors.cards.model.elements import Card, Event, Playable, Player
from actors.cards.model.headers import KindHeader
from actors.cards.resolution.conversions import Way
from actors.games.sanguosha.engine import SanguoshaEngine
from actors.games.sanguosha.package import CardKind, kind_of
from actors.games.sanguosha.rules import aiming, declaring
from protocol.text import Label

PASS = Offer("pass", Label("Pass", "不出"), None)
_PASS_ALL = Offer("pass_all", Label("Pass for the rest of this trick", "本锦囊不再询问"), "all")


@define
class Trick:
    """A trick being resolved, and those who have passed for the rest of it."""

    card: Playable
    passed: set[Player] = Factory(set)


async def use(
    game: SanguoshaEngine, card: Playable, picked: Picked, nullifiable: bool = True
) -> None:
    await carry_out(game, card, picked, nullifiable)
    await clear_away(game, card)


async def carry_out(
    game: SanguoshaEngine, card: Playable, picked: Picked, nullifiable: bool = True
) -> None:
    """All of using a card, except that it is left on the table."""
    kind = kind_of(card)
    if "target" in picked:
        targets = only(Player, picked["target"])
    else:
        targets = [] if kind.aim and kind.aim.chooses else aiming.legal_targets(game, card)
    game.narrator.used(card, targets, only(Player, picked.get("victim", ())))
    await _declare(game, card, targets)
    if not targets:
        return
    # An effect may have made it another kind as it was used.
    kind = kind_of(card)
    if kind.type == "equipment":
        await game.move(card.cards[:1], targets[0].zones["equipment"], "equip", guise=kind)
    elif kind.subtype == "delayed":
        await game.move(card.cards[:1], targets[0].zones["judgement"], "delay", guise=kind)
    else:
        scope = aiming.scope_of(game, card)
        scope.bound.update(picked)
        targetings = await _target(game, card, targets)
        trick = Trick(card) if kind.type == "trick" and nullifiable else None
        await resolve(game, scope, kind, targetings, trick)


async def resolve(
    game: SanguoshaEngine,
    scope: Scope,
    kind: CardKind,
    targetings: Sequence[Event],
    trick: Trick | None,
) -> None:
    """Resolve the card for each target in turn. Legality is not checked again."""
    await scope.do(kind.prepare)
    bound = scope.bound
    for targeting in targetings:
        target = targeting["target"]
        scope.event, scope.bound = targeting, {**bound, "target": [target]}
        if target.gone or (kind.affects and not kind.affects.holds(scope)):
            continue
        may_be_spared = kind.type == "trick" and game.frames.is_watched("before.window")
        if may_be_spared and not await game.frames.before(targeting.under("window")):
            continue
        if trick and await _nullified(game, trick, target):
            game.narrator.nullified(kind, target)
            continue
        muted = game.state.muted
        if targeting["ignores_armor"] and (armor := game.state.equipped(target, "armor")):
            game.state.muted += (armor,)
        if await game.frames.before(targeting.under("effect")):
            await scope.do(kind.resolve)
        game.state.muted = muted
    await scope.do(kind.finish)


async def recast(game: SanguoshaEngine, player: Player, cards: Sequence[Card]) -> None:
    """The cards are neither used, played nor discarded. Their holder draws as many."""
    await game.draw(player, len(await game.discard(cards, "recast", by=player)))


async def lay_down(game: SanguoshaEngine, card: Playable, reason: str) -> None:
    """Bring its cards to the table. Those that another has lent are there already."""
    if any(each.zone is not game.state.resolving for each in card.cards):
        card.cards = await game.move(card.cards, game.state.resolving, reason)


async def clear_away(game: SanguoshaEngine, card: Playable) -> None:
    if left := [each for each in card.cards if not each.gone]:
        await game.discard(left, "spent")


async def _declare(game: SanguoshaEngine, card: Playable, targets: Sequence[Player]) -> None:
    await lay_down(game, card, "use")
    await game.frames.settle(Event("use", player=card.user, card=card, targets=list(targets)))


async def _target(game: SanguoshaEngine, card: Playable, targets: Sequence[Player]) -> list[Event]:
    """One event for each targeting, since the same player may come to be a target twice."""

    def turn_order(targeting: Event) -> int:
        return int(targeting["target"].seat - game.state.active.seat) % len(game.players)

    targetings = [
        Event("targeting", player=card.user, card=card, target=target, answers=1, user_answers=1)
        for target in targets
    ]
    await game.frames.settle(*targetings)
    targetings.sort(key=turn_order)
    for targeting in targetings:
        await game.frames.settle(targeting.under("targeted"))
    return targetings


async def _nullified(
    game: SanguoshaEngine, trick: Trick, target: Player, cancelled: bool = False
) -> bool:
    """Open a window. `cancelled` is how the trick stands if nobody answers in it."""
    about = {
        "kind": trick.card.kind.id,
        "seat": trick.card.user.seat,
        "target": target.seat,
        "cancelled": cancelled,
    }
    card = await _first_offer(game, trick, target, about)
    if card is None:
        return cancelled
    game.narrator.used(card, (), (), about)
    await _declare(game, card, ())
    cancelled = await _nullified(game, trick, target, not cancelled)
    await clear_away(game, card)
    return cancelled


async def _first_offer(
    game: SanguoshaEngine, trick: Trick, target: Player, about: Mapping[str, Any]
) -> Playable | None:
    """Ask at once every player who, as far as the others can tell, might have a Nullification.

    A player who has passed for the rest of the trick is asked too, or the window would close
    sooner and give that away. Their only option is to pass, which their client does for them.
    """

    def nullifies(kind: KindHeader) -> bool:
        return isinstance(kind, CardKind) and kind.nullifies

    def offers(player: Player) -> list[Offer[Way | str | None]]:
        if player in trick.passed:
            return [PASS]
        ways = declaring.ways(game, player, nullifies)
        return [*map(game.conversions.offer, ways), _PASS_ALL, PASS]

    if not game.pool.has_nullification:
        return None
    en, zh = ("Nullify {0} on {1}?", "是否抵消对{1}的【{0}】？")
    if trick.card.user is not target:
        en, zh = ("{2} uses {0} on {1}. Nullify it?", "{2}对{1}使用了【{0}】，是否抵消？")
    if about["cancelled"]:
        en, zh = ("{0} on {1} is nullified. Nullify that?", "对{1}的【{0}】已被抵消，是否反制？")
    label = game.narrator.line(en, zh, trick.card, target, trick.card.user)
    question = Question("nullify", label, about=about, window=True)
    while True:
        asked = [
            player
            for player in game.state.players_from(game.state.active)
            if player.zones["hand"].cards or any(game.conversions.ways(player, nullifies))
        ]
        answers = await game.asker.offer_all(asked, question, offers)
        trick.passed.update(player for player in asked if answers[player].value == _PASS_ALL.value)
        offered = ((t.value, t.picked) for t in answers.values() if isinstance(t.value, Way))
        way, picked = next(offered, (None, {}))
        if way is None:
            return None
        card = way.complete(picked)
        # If a declared card comes to nothing, everyone is asked again.
        if not way.face_down or await declaring.stands(game, card, picked):
            return card
