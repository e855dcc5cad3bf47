"""Losing and regaining HP, dying, death and victory."""

from actors.cards.model.elements import Card, Event, Playable, Player
from actors.cards.model.limits import bounded
from actors.games.sanguosha.engine import SanguoshaEngine
from actors.games.sanguosha.rules.responding import respond
from actors.games.sanguosha.state import Need
from actors.table.rules.outcome import GameOver, Outcome
from protocol.text import Label


async def wound(game: SanguoshaEngine, hit: Event) -> None:
    victim = hit["target"]
    victim.numbers["hp"] -= hit["amount"]
    game.narrator.hp_changed("damage", hit)
    if game.frames.is_watched("damage.landed"):
        await game.frames.settle(hit.under("damage.landed"))
    await _rescue(game, victim, hit["source"])


async def lose_hp(game: SanguoshaEngine, player: Player, amount: int) -> None:
    loss = Event("lose_hp", player=player, target=player, amount=amount)
    if await game.frames.before(loss) and loss["amount"] > 0 and player.alive:
        player.numbers["hp"] -= loss["amount"]
        game.narrator.hp_changed("loss", loss)
        await _rescue(game, player, None)
        await game.frames.settle(loss)


async def heal(
    game: SanguoshaEngine, player: Player, amount: int, source: Player | None, card: Playable | None
) -> None:
    numbers = player.numbers
    cure = Event("heal", player=player, target=player, amount=amount, source=source, card=card)
    if numbers["hp"] >= numbers["max_hp"] or not await game.frames.before(cure):
        return
    cure.fields["amount"] = min(cure["amount"], numbers["max_hp"] - numbers["hp"])
    if cure["amount"] > 0 and player.alive:
        numbers["hp"] += cure["amount"]
        game.narrator.hp_changed("heal", cure)
        await game.frames.settle(cure)


async def change_max_hp(game: SanguoshaEngine, player: Player, by: int) -> None:
    """HP above the new maximum is cut, which is not losing HP. At 0 there is no rescue."""
    numbers = player.numbers
    if player.gone or not by or "max_hp" not in numbers:
        return
    numbers["max_hp"] = max(0, bounded(numbers["max_hp"] + by))
    numbers["hp"] = min(numbers["hp"], numbers["max_hp"])
    game.narrator.max_hp_changed(player)
    if not numbers["max_hp"]:
        await die(game, player, None)


async def die(game: SanguoshaEngine, victim: Player, killer: Player | None) -> None:
    if victim.gone:
        return
    game.effects.retire(victim)
    game.narrator.died(victim, killer)
    _check_victory(game)
    await game.discard(_cards_in(victim, *victim.zones), "death")
    await game.frames.settle(Event("death", player=victim, source=killer))
    if killer and game.state.roles[victim] == "rebel":
        await game.draw(killer, 3)
    elif killer is game.state.lord and game.state.roles[victim] == "loyalist":
        await game.discard(_cards_in(game.state.lord, "hand", "equipment"), "penalty")


async def _rescue(game: SanguoshaEngine, victim: Player, killer: Player | None) -> None:
    """In turn order, each player may use Peaches until they pass. A pass is final."""
    numbers = victim.numbers
    if numbers["hp"] > 0 or numbers["dying"] or victim.gone:
        return
    numbers["dying"] = 1
    game.narrator.dying(victim)
    await game.frames.settle(Event("dying", player=victim, source=killer))
    for rescuer in game.state.players_from(game.state.active):
        if numbers["hp"] <= 0 and victim.alive and game.frames.is_watched("dying.asked"):
            await game.frames.settle(Event("dying.asked", player=rescuer, target=victim))
        while numbers["hp"] <= 0 and victim.alive:
            about = {"target": victim.seat, "left": 1 - numbers["hp"]}
            need = Need(game.pool.kinds["peach"], "use", about, victim, rescue=True)
            if not await respond(game, rescuer, need):
                break
    numbers["dying"] = 0
    if numbers["hp"] <= 0:
        await die(game, victim, killer if killer and killer.alive else None)


def _check_victory(game: SanguoshaEngine) -> None:
    living = [player for player in game.players if player.alive]
    roles = [game.state.roles[player] for player in living]

    def side(*members: str) -> list[int]:
        return [player.seat for player, role in game.state.roles.items() if role in members]

    if roles == ["renegade"]:
        label = Label("The renegade wins.", "内奸获胜。")
        raise GameOver(Outcome([living[0].seat], "renegade", label))
    if "lord" not in roles:
        raise GameOver(Outcome(side("rebel"), "rebels", Label("The rebels win.", "反贼获胜。")))
    if "rebel" not in roles and "renegade" not in roles:
        label = Label("The lord's side wins.", "主公一方获胜。")
        raise GameOver(Outcome(side("lord", "loyalist"), "lord", label))


def _cards_in(player: Player, *zones: str) -> list[Card]:
    return [card for name in zones for card in player.zones[name].cards]
