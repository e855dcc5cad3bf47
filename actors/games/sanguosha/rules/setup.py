"""Roles, generals and the opening hands, and what `teahouse check` may vary of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from actors.cards.mechanics.asking import Offer, Question
from actors.cards.model.elements import Face, Player
from actors.cards.secrets import swap_unseen
from actors.games.sanguosha.engine import SanguoshaEngine
from actors.games.sanguosha.package import General
from actors.games.sanguosha.pool import SOLDIER
from actors.runtime.randomness import Dice
from protocol.games.sanguosha.views import ROLES, Role
from protocol.ids import Seat
from protocol.text import Label

OPENING_HAND = 4


def deal_roles(seats: int, dice: Dice) -> list[Role]:
    others: tuple[Role, ...] = ("loyalist", "rebel", "renegade")
    counted = zip(others, ROLES[seats], strict=True)
    return dice.shuffled(["lord", *(role for role, count in counted for _ in range(count))])


def stack_deck(game: SanguoshaEngine, ids: Iterable[str]) -> None:
    for name in ids:
        card = game.pool.deck[name]
        printed: Mapping[str, str | int] = {"id": name, "suit": card.suit, "rank": card.rank}
        game.mover.put(Face(game.pool.kinds[card.kind], printed=printed), game.state.draw_pile)


def apply_rules(game: SanguoshaEngine) -> None:
    for rule in game.pool.rules.values():
        game.effects.add(rule)


async def choose_generals(game: SanguoshaEngine) -> None:
    """The lord picks first, openly. Then the others pick in secret, and show theirs together."""
    dice, generals, skills = game.table.random, game.pool.generals, game.pool.skills
    rulers = [each for each in generals if any(skills[name].lord for name in each.skills)]
    commoners = dice.shuffled(each for each in generals if each not in rulers)
    lord, *others = game.state.players_from(game.state.lord)
    await _pick(game, {lord: [*rulers, *commoners[:2]]})
    rest = dice.shuffled(each for each in generals if each.id != lord.words["general"])
    share = max(1, min(3, len(rest) // len(others)))
    choices = {player: rest[n * share : (n + 1) * share] for n, player in enumerate(others)}
    await _pick(game, choices)


def assign_general(game: SanguoshaEngine, player: Player, general: General) -> None:
    is_lord = player is game.state.lord
    hp = general.hp + (is_lord and len(game.players) >= 5)
    game.names.name_after(player, general)
    player.numbers.update(hp=hp, max_hp=hp, dying=0)
    traits = {"general": general.id, "kingdom": general.kingdom, "gender": general.gender}
    player.words.update({name: word for name, word in traits.items() if word})
    for skill in map(game.pool.skills.__getitem__, general.skills):
        if player.alive and (is_lord or not skill.lord):
            game.effects.add(skill, player)


async def deal_hands(game: SanguoshaEngine) -> None:
    async with game.frames.open():
        for player in game.state.players_from(game.state.lord):
            await game.draw(player, OPENING_HAND)


def offer_secrets(game: SanguoshaEngine) -> None:
    game.table.secrets(partial(_vary, game))


async def _pick(game: SanguoshaEngine, choices: Mapping[Player, Sequence[General]]) -> None:
    def offers(player: Player) -> list[Offer[General]]:
        return [Offer(each.id, each.name, each) for each in choices[player]]

    asked = [player for player, offered in choices.items() if len(offered) > 1]
    question = Question("general", Label("Choose your general", "请选择武将"))
    taken = await game.asker.offer_all(asked, question, offers)
    for player, offered in choices.items():
        general = taken[player].value if player in taken else next(iter(offered), SOLDIER)
        game.narrator.general_chosen(player, general)
        assign_general(game, player, general)


def _vary(game: SanguoshaEngine, viewer: Seat | None, dice: Dice) -> Callable[[], bool] | None:
    """Exchange two hidden roles, and a card between the draw pile and someone's hand."""
    others = [player for player in game.players if player.alive and player.seat != viewer]
    masked = dice.sample([player for player in others if player is not game.state.lord], 2)
    roles = [game.state.roles[player] for player in masked]
    game.state.roles.update(zip(masked, reversed(roles), strict=True))
    swapped = masked if len(set(roles)) > 1 else []
    zones = (game.state.draw_pile, dice.choice(others).zones["hand"])
    unseen = swap_unseen(game.catalog, [zones], viewer, dice)
    if not swapped and unseen is None:
        return None
    return lambda: (
        not game.state.over and all(each.alive for each in swapped) and (unseen is None or unseen())
    )
