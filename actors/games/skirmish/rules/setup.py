"""The start of a game: decks are picked, the catalog is sent, and hands are dealt."""

from actors.cards.mechanics.asking import Offer, Question
from actors.cards.model.elements import Face, Player
from actors.cards.model.moves import Move
from actors.games.skirmish.cards import ALWAYS, DECK_SIZE, MAX_COPIES, Deck
from actors.games.skirmish.engine import SkirmishEngine
from actors.games.skirmish.library import SHIPPED
from actors.games.skirmish.options import OPENING_HAND, Options
from actors.games.skirmish.pool import CardPool
from actors.games.skirmish.rules.turn import MAX_MANA
from actors.table.model.audience import EVERYONE
from protocol.games.skirmish.views import Catalog
from protocol.ids import Json
from protocol.text import Label


async def deal(game: SkirmishEngine, pool: CardPool, options: Options) -> None:
    game.effects.add(game.catalog.ability(ALWAYS))
    offered = [pool.decks[name] for name in options.decks or pool.offered]
    decks: dict[Player, Deck] = {}
    if game.state.trial:
        game.narrator.trial_began(game.state.trial)
        decks[game.players[options.trial_seat]] = trial_deck(pool, options.trial, offered[0])
        dearest = max(pool.cards[name].cost for name in options.trial)
        for player in game.players:
            player.numbers["max_mana"] = max(0, min(MAX_MANA, dearest) - 1)
    undecided = [player for player in game.players if player not in decks]
    added, breathe = None, game.table.breathe
    if len(pool.data) > len(SHIPPED):
        new_cards = pool.added_cards(offered, len(SHIPPED))
        added = await pool.describe_in_slices(new_cards, (), offered, breathe)
    decks |= await _pick(game, undecided, offered, added)
    in_decks = [name for player in game.players for name in decks[player].cards]
    cards, abilities = pool.reach(in_decks, (ALWAYS, *options.rules))
    picked = [decks[player] for player in game.players]
    game.table.emit(await pool.describe_in_slices(cards, abilities, picked, breathe), to=EVERYONE)
    for player in game.state.players_from(game.players[0]):
        first = options.trial if player.seat == options.trial_seat else ()
        _deal_to(game, player, decks[player], first)


def trial_deck(pool: CardPool, cards: tuple[str, ...], fallback: Deck) -> Deck:
    """Three of each card on trial, and the rest from a deck that has one of them, if any does."""
    homes = (pool.decks[name] for name in pool.offered)
    home = next((deck for deck in homes if deck.cards.keys() & cards), fallback)
    copies = dict.fromkeys(cards, MAX_COPIES)
    # First copies come first, so that the home deck keeps its variety.
    rest = sorted(home.cards.keys() - cards)
    others = [name for copy in range(MAX_COPIES) for name in rest if copy < home.cards[name]]
    for name in others[: DECK_SIZE - sum(copies.values())]:
        copies[name] = copies.get(name, 0) + 1
    return Deck(id="(trial)", name=Label("Trial deck", "试用套牌"), cards=copies)


async def _pick(
    game: SkirmishEngine, players: list[Player], decks: list[Deck], added: Catalog | None
) -> dict[Player, Deck]:
    about: Json = {"decks": {deck.id: deck.summary for deck in decks if deck.summary}}
    # Clients can ask the server about its own cards, but not about those that came with a table.
    about |= {"added": {"cards": added.cards, "decks": added.decks}} if added else {}
    question = Question("deck", Label("Pick a deck", "选择套牌"), decks[0].id, about)
    offers = [Offer(deck.id, deck.name, deck) for deck in decks]
    taken = await game.asker.offer_all(players, question, lambda _: offers)
    return {player: each.value for player, each in taken.items()}


def _deal_to(game: SkirmishEngine, player: Player, deck: Deck, first: tuple[str, ...]) -> None:
    library = player.zones["library"]
    player.words["deck"] = deck.id
    game.narrator.deck_chosen(player, deck)
    rest = [
        name for name, copies in sorted(deck.cards.items()) for _ in range(copies - (name in first))
    ]
    for name in (*first, *game.table.random.shuffled(rest)):
        game.mover.put(Face(game.catalog.kinds[name], player), library)
    opening = [Move(card, player.zones["hand"], "draw") for card in library.cards[:OPENING_HAND]]
    game.narrator.moved(game.mover.relocate(opening))
