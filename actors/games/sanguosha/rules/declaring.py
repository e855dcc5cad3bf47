"""Cards that are put down face down, and claimed to be of some kind.

Nothing that is offered or told before the card is shown depends on what it really is.
"""

from collections.abc import Callable, Iterator
from itertools import chain

from actors.cards.language.scope import only
from actors.cards.mechanics.asking import Picked, Slot
from actors.cards.model.elements import Card, Event, Playable, Player
from actors.cards.model.headers import KindHeader
from actors.cards.resolution.conversions import MATERIAL, Way
from actors.games.sanguosha.engine import SanguoshaEngine
from actors.games.sanguosha.package import DECLARED, Declaration


def ways(
    game: SanguoshaEngine,
    player: Player,
    wanted: Callable[[KindHeader], bool],
    event: Event | None = None,
) -> Iterator[Way]:
    """Each way to come up with a card: as itself, converted, or declared."""
    face_up = game.conversions.ways(player, wanted, event)
    if not game.pool.has_declarations:
        return face_up
    return chain(face_up, _face_down(game, player, wanted, event))


async def stands(game: SanguoshaEngine, card: Playable, picked: Picked) -> bool:
    """Put the card down, and let effects contest the claim. If it falls, the card is lost."""
    user, targets = card.user, only(Player, picked.get("target", ()))
    named = [*targets, *only(Player, picked.get("victim", ()))]
    truthful = all(each.kind is card.kind for each in card.cards)
    game.narrator.declared(card, named)
    card.cards = await game.move(card.cards, user.zones[DECLARED.id], "declare", by=user)
    skill = card.via.id if card.via else None
    claim = Event("declare", player=user, card=card, targets=named, skill=skill, truthful=truthful)
    is_upheld = await game.frames.before(claim) and bool(only(Card, card.cards))
    game.narrator.declared(card, named, is_upheld)
    if not is_upheld:
        await game.discard(card.cards, "spent")
    return is_upheld


def _face_down(
    game: SanguoshaEngine, player: Player, wanted: Callable[[KindHeader], bool], event: Event | None
) -> Iterator[Way]:
    for active in game.effects.conversions(player):
        effect = active.effect
        if not isinstance(effect, Declaration):
            continue
        scope = game.effects.scope(active, event, player)
        found = scope.opened(effect.declare.select(scope)) if effect.allows(scope) else []
        cards = [card for card in only(Card, found) if card.zone is player.zones["hand"]]
        for kind in game.pool.dealt_kinds if cards else ():
            if not (wanted(kind) and {kind.id, kind.type, *kind.subtypes} & {*effect.naming}):
                continue
            name = f"{active.option_id(game.names)}:{kind.id}"
            # A last card is named at once, so that its targets are judged without it.
            if len(cards) == 1:
                claimed = Playable("played", kind, [*cards], player, active.ability)
                yield Way(f"{name}:{game.names.card_id(cards[0])}", claimed, face_down=True)
            else:
                claimed = Playable("played", kind, [], player, active.ability)
                yield Way(name, claimed, (Slot(MATERIAL, cards),), face_down=True)
