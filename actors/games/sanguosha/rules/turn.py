"""The six phases of a turn."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from actors.cards.language.scope import only
from actors.cards.mechanics.asking import Form, Offer, Question, Slot
from actors.cards.mechanics.flow import Phase
from actors.cards.model.elements import Card, Event, Playable, Player
from actors.cards.resolution.conversions import Way
from actors.cards.resolution.effect_index import ActiveEffect
from actors.cards.resolution.runner import Activation
from actors.games.sanguosha.engine import SanguoshaEngine
from actors.games.sanguosha.package import kind_of
from actors.games.sanguosha.rules import aiming, declaring, responding, using
from protocol.text import Label

_PLAY = Question("play", Label("Your Play phase", "出牌阶段"))
_END = Offer("end", Label("End the phase", "结束出牌"), None)


class _Recast(NamedTuple):
    way: Way


async def take_turn(game: SanguoshaEngine, player: Player) -> None:
    """A player who is face down turns face up instead."""
    if player.numbers.get("face_down"):
        game.state.history.clear()
        await turn_over(game, player)
    else:
        await game.flow.take_turn(player, phases(game))


async def turn_over(game: SanguoshaEngine, player: Player) -> None:
    if not player.numbers.pop("face_down", 0):
        player.numbers["face_down"] = 1
    game.narrator.turned_over(player)
    await game.frames.settle(Event("turned_over", player=player))


def phases(game: SanguoshaEngine) -> tuple[Phase, ...]:
    """Made afresh for each turn, since the Play phase keeps count."""
    return (
        Phase("start", 1),
        Phase("judgement", 2, partial(judgement_phase, game)),
        Phase("draw", 3, partial(draw_phase, game)),
        Phase("play", 4, PlayPhase(game).act, manual=True),
        Phase("discard", 5, partial(discard_phase, game)),
        Phase("end", 6),
    )


async def judgement_phase(game: SanguoshaEngine, player: Player) -> None:
    for delayed in player.zones["judgement"].cards[::-1]:
        if delayed.gone:
            continue
        card = Playable("played", delayed.kind, [delayed], player)
        await using.lay_down(game, card, "resolve")
        targeting = Event("targeting", player=player, card=card, target=player)
        scope = aiming.scope_of(game, card)
        await using.resolve(game, scope, kind_of(card), [targeting], using.Trick(card))
        await using.clear_away(game, card)


async def draw_phase(game: SanguoshaEngine, player: Player) -> None:
    draw = Event("turn_draw", player=player, amount=2)
    if await game.frames.before(draw):
        await game.draw(player, draw["amount"])


async def discard_phase(game: SanguoshaEngine, player: Player) -> None:
    hand = player.zones["hand"]
    if excess := game.queries.excess(hand):
        label = Label(f"Discard {excess}, down to your hand limit", f"请弃置{excess}张手牌")
        slot = Slot("cards", list(hand.cards), excess, excess)
        chosen = await game.asker.pick(player, Question("discard", label), slot)
        await game.discard(only(Card, chosen), by=player)


class PlayPhase:
    """Owns the count of the cards used in one Play phase."""

    def __init__(self, game: SanguoshaEngine) -> None:
        self._game = game
        self._used = Counter[str]()
        self._unanswered: set[ActiveEffect] = set()
        """Skills that asked for a card in vain. They wait until another card or skill is used."""

    async def act(self, player: Player) -> bool:
        """Let the player use one card or skill. False once they end the phase."""
        game = self._game

        def offers() -> list[Offer[Way | _Recast | Activation | None]]:
            skills = game.runner.offers(player, "play")
            return [*self._cards(player), *skills, *self._suppliers(player), _END]

        taken = await game.asker.offer(player, _PLAY, offers)
        card = None
        match taken.value:
            case None:
                return False
            case Way() as way:
                card = way.complete(taken.picked)
                if way.face_down and not await declaring.stands(game, card, taken.picked):
                    card = None
            case _Recast(way):
                spent = way.complete(taken.picked)
                game.narrator.recasting(spent)
                await using.recast(game, player, spent.cards)
                if not spent.via:
                    return True
            case Activation(active, _, need) as activation:
                if need:
                    # The players who are asked for the card are told its target.
                    need.fields["target"] = next(iter(taken.picked.get("target", ())), None)
                await game.runner.activate(activation, taken.picked)
                if need and not (card := need["card"]):
                    self._unanswered.add(active)
                    return True
        self._unanswered.clear()
        if card:
            self._used[game.pool.families[card.kind.id]] += 1
            await using.use(game, card, taken.picked)
        return True

    def _cards(self, player: Player) -> Iterator[Offer[Way | _Recast]]:
        game = self._game
        for way in declaring.ways(game, player, lambda _: True):
            kind = kind_of(way.card)
            yield from (game.conversions.offer(way, form) for form in self._forms(way.card))
            if kind.recast and not way.face_down:
                use = game.conversions.offer(way)
                label = game.narrator.line("Recast {0}", "重铸{0}", use.label)
                yield Offer(
                    f"recast:{use.id}", label, _Recast(way), use.slots, use.cards, use.skill
                )

    def _suppliers(self, player: Player) -> Iterator[Offer[Activation]]:
        """Skills that come up with a card. The player names its targets first."""
        game = self._game
        if not any(game.effects.activated(player, "need")):
            return
        for kind in game.pool.kinds.values():
            if kind.type == "basic" and kind.aim:
                need = responding.need_event(player, kind)
                for offer in responding.suppliers(game, need, self._unanswered):
                    for form in self._forms(Playable("played", kind, [], player))[:1]:
                        slots = offer.slots + form.slots
                        yield offer._replace(id=f"{offer.id}:{kind.id}", slots=slots)

    def _forms(self, card: Playable) -> list[Form]:
        game = self._game
        used = self._used[game.pool.families[card.kind.id]]
        return aiming.forms(game, card) if aiming.within_limit(game, card, used) else []
