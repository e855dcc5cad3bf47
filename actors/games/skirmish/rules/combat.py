"""Battle: attack, block, strike and aftermath."""

from __future__ import annotations

from functools import partial

from actors.cards.language.scope import only
from actors.cards.mechanics.asking import Offer, Question, Slot
from actors.cards.model.elements import Battle, Card, Event, Player
from actors.games.skirmish.engine import SkirmishEngine
from protocol.text import Label

_ATTACK = Question("attack", Label("Attack?", "是否进攻？"))


async def battle(game: SkirmishEngine, player: Player) -> None:
    if _able_attackers(game, player):
        steps = {"attack": attack, "block": block, "strike": strike, "aftermath": aftermath}
        bodies = {name: partial(step, game) for name, step in steps.items()}
        await game.flow.fight(Battle("battle", player), bodies)
        await game.after_effect()


async def attack(game: SkirmishEngine, battle: Battle) -> None:
    player = battle.attacker

    def offers() -> list[Offer[bool]]:
        able = _able_attackers(game, player)
        hold = Offer("pass", Label("Hold back", "不进攻"), False)
        slots = (
            Slot("attackers", able, 1, len(able), label=Label("With", "进攻者")),
            Slot("defender", game.state.related(player, "enemies"), label=Label("Whom", "目标")),
        )
        return [Offer("attack", Label("Attack", "进攻"), True, slots), hold] if able else [hold]

    taken = await game.asker.offer(player, _ATTACK, offers)
    if not taken.value:
        return
    battle.attackers = only(Card, taken.picked["attackers"])
    (battle.defender,) = only(Player, taken.picked["defender"])
    for card in battle.attackers:
        card.numbers["ready"] = int(not game.query("tires", card))
    game.narrator.attacked(player, battle.defender, battle.attackers)
    await game.frames.announce(
        *[
            Event("attacks", player=player, card=c, defender=battle.defender)
            for c in battle.attackers
        ]
    )


async def block(game: SkirmishEngine, battle: Battle) -> None:
    """The defender names one pair at a time, since each block limits the next."""
    defender = battle.defender
    assert defender is not None

    def offers() -> list[Offer[Card | None]]:
        free = [
            card
            for card in game.state.creatures(defender)
            if card.numbers["ready"]
            and card not in battle.blocks.values()
            and game.query("can_block", card)
        ]
        found: list[Offer[Card | None]] = []
        for attacker in only(Card, battle.attackers):
            able = [card for card in free if game.query("blockable", attacker, by=card)]
            if able and attacker not in battle.blocks:
                name = attacker.kind.name
                label = Label(f"Block {name.en}", f"阻挡{name.read('zh')}")
                slots = (Slot("blocker", able),)
                found.append(Offer(f"block:{attacker.id}", label, attacker, slots, [attacker]))
        return [*found, Offer("pass", Label("No more blocks", "不再阻挡"), None)]

    question = Question("block", Label("Block?", "是否阻挡？"))
    while len(offers()) > 1:
        taken = await game.asker.offer(defender, question, offers)
        if taken.value is None:
            break
        (battle.blocks[taken.value],) = only(Card, taken.picked["blocker"])
        game.narrator.blocked(taken.value, battle.blocks[taken.value])
    await game.frames.announce(
        *[Event("blocks", player=defender, card=b, attacker=a) for a, b in battle.blocks.items()]
    )


async def strike(game: SkirmishEngine, battle: Battle) -> None:
    assert battle.defender is not None
    hits = []
    for attacker in only(Card, battle.attackers):
        blocker = battle.blocks.get(attacker)
        power = game.query("power", attacker)
        hits.append(game.hit(blocker or battle.defender, power, attacker, battle=True))
        if blocker and not blocker.gone:
            hits.append(game.hit(attacker, game.query("power", blocker), blocker, battle=True))
    await game.damage(hits)
    await game.check_life()


async def aftermath(game: SkirmishEngine, battle: Battle) -> None:
    await game.destroy_dead()


def _able_attackers(game: SkirmishEngine, player: Player) -> list[Card]:
    return [
        card
        for card in game.state.creatures(player)
        if card.numbers["ready"] and game.query("settled", card) and game.query("can_attack", card)
    ]
