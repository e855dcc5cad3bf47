"""Using a card, from declaring it to discarding it, and the Nullification windows on the way."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from attrs import Factory, define

from actors.cards.language.parts.effects import Kind
from actors.cards.language.scope import Scope, only
from actors.cards.model.elements import Element, Event, Playable, Player
from actors.cards.resolution.asking import Offer, Question
from actors.cards.resolution.conversions import Way, ways
from actors.games.sanguosha import aiming
from actors.games.sanguosha.package import CardKind, kind_of
from protocol.text import Label

if TYPE_CHECKING:
    from actors.games.sanguosha.sanguosha import Sanguosha

PASS = Offer("pass", Label("Pass", "不出"), None)
_PASS_ALL = Offer("pass_all", Label("Pass for the rest of this trick", "本锦囊不再询问"), "all")


@define
class Trick:
    """A trick being resolved, and those who have passed for the rest of it."""

    card: Playable
    passed: set[Player] = Factory(set)


async def use(
    game: "Sanguosha",
    card: Playable,
    picked: Mapping[str, list[Element]],
    nullifiable: bool = True,
) -> None:
    await carry_out(game, card, picked, nullifiable)
    await clear_away(game, card)


async def carry_out(
    game: "Sanguosha",
    card: Playable,
    picked: Mapping[str, list[Element]],
    nullifiable: bool = True,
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
    if kind.type == "equipment":
        await game.move(card.cards[:1], targets[0].zones["equipment"], "equip", guise=kind)
    elif kind.subtype == "delayed":
        await game.move(card.cards[:1], targets[0].zones["judgement"], "delay", guise=kind)
    else:
        scope = aiming.scope_of(game, card)
        scope.bound.update(picked)
        targetings = await _take_aim(game, card, targets)
        trick = Trick(card) if kind.type == "trick" and nullifiable else None
        await resolve(game, scope, kind, targetings, trick)


async def resolve(
    game: "Sanguosha",
    scope: Scope,
    kind: CardKind,
    targetings: Sequence[Event],
    trick: Trick | None,
) -> None:
    """Each target completely, in turn. Legality is not checked again."""
    await scope.do(kind.prepare)
    bound = scope.bound
    for targeting in targetings:
        target = targeting["target"]
        scope.event, scope.bound = targeting, {**bound, "target": [target]}
        if target.gone or (kind.affects and not kind.affects.holds(scope)):
            continue
        if trick and await _nullified(game, trick, target):
            game.narrator.nullified(kind, target)
            continue
        muted = game.muted
        if targeting["ignores_armor"] and (armor := game.equipped(target, "armor")):
            game.muted += (armor,)
        if await game.frames.before(targeting.under("effect")):
            await scope.do(kind.resolve)
        game.muted = muted
    await scope.do(kind.finish)


async def lay_down(game: "Sanguosha", card: Playable, reason: str) -> None:
    """Bring its cards to the table. Those that another has lent are there already."""
    if any(each.zone is not game.resolving for each in card.cards):
        card.cards = await game.move(card.cards, game.resolving, reason)


async def clear_away(game: "Sanguosha", card: Playable) -> None:
    if left := [each for each in card.cards if not each.gone]:
        await game.discard(left, "spent")


async def _declare(game: "Sanguosha", card: Playable, targets: Sequence[Player]) -> None:
    await lay_down(game, card, "use")
    await game.frames.settle(Event("use", player=card.user, card=card, targets=list(targets)))


async def _take_aim(game: "Sanguosha", card: Playable, targets: Sequence[Player]) -> list[Event]:
    """One event for each targeting, since the same character may come to be a target twice."""

    def action_order(targeting: Event) -> int:
        return int(targeting["target"].seat - game.active.seat) % len(game.players)

    targetings = [
        Event("targeting", player=card.user, card=card, target=target, answers=1, user_answers=1)
        for target in targets
    ]
    await game.frames.settle(*targetings)
    targetings.sort(key=action_order)
    for targeting in targetings:
        await game.frames.settle(targeting.under("targeted"))
    return targetings


async def _nullified(
    game: "Sanguosha", trick: Trick, target: Player, cancelled: bool = False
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
    game: "Sanguosha", trick: Trick, target: Player, about: Mapping[str, Any]
) -> Playable | None:
    """Ask at once all who might have a Nullification, for all that the others can tell.

    One who has passed for the rest of the trick is asked too, or the window would close sooner and
    give him away. He can only pass, which his client does for him.
    """

    def nullifies(kind: Kind) -> bool:
        return isinstance(kind, CardKind) and kind.nullifies

    def ways_of(player: Player) -> Iterator[Way]:
        return ways(game, player, player.zones["hand"].cards, nullifies)

    def offers(player: Player) -> list[Offer[Way | str | None]]:
        if player in trick.passed:
            return [PASS]
        return [*(game.offer_of(way, way) for way in ways_of(player)), _PASS_ALL, PASS]

    if not game.pool.has_nullification:
        return None
    asked = [
        player
        for player in game.players_from(game.active)
        if player.zones["hand"].cards or any(ways_of(player))
    ]
    en, zh = ("Nullify {0} on {1}?", "是否抵消对{1}的【{0}】？")
    if about["cancelled"]:
        en, zh = ("{0} on {1} is nullified. Nullify that?", "对{1}的【{0}】已被抵消，是否反制？")
    label = game.narrator.line(en, zh, trick.card, target)
    question = Question("nullify", label, about=about, window=True)
    answers = await game.asker.offer_all(asked, question, offers)
    trick.passed.update(player for player in asked if answers[player].value == _PASS_ALL.value)
    for taken in answers.values():
        if isinstance(taken.value, Way):
            return taken.value.complete(taken.picked)
    return None
