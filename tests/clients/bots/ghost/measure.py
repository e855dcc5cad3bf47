"""How well a house bot understands clues that were written apart from its own lists.

    python -m tests.clients.bots.ghost.measure [MODEL] [--part tuning] [--trials 200] [--games 50]

The clues are model-labelled. Change the bots by what `--part tuning` shows, and keep the part that
is held out for the figures in the docs.
"""

import csv
from collections import Counter
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

import cyclopts
import trio

from actors.games.ghost.library import built_in_pairs
from actors.testing.scenario import scenario
from clients.bots.ghost.nouns import NOUNS
from protocol.games.ghost.words import is_chinese
from protocol.text import Label
from protocol.view import consult
from teahouse.registry import load_game
from teahouse.registry.content import Content

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def read_clues(language, part=None, listed=None):
    known = {word for pair in built_in_pairs() for word in pair.words}
    with (Path(__file__).parent / "clues" / f"{language}.csv").open(encoding="utf-8") as file:
        return {
            row["word"]: row["clues"].split("|")
            for row in csv.DictReader(file)
            if part in (None, row["part"]) and listed in (None, row["word"] in known)
        }


def game_without_the_nouns(model):
    """Its bots have never heard of the unlisted words, and cannot even tell their topics."""
    unknown = {*read_clues("en", listed=False), *read_clues("zh", listed=False)}

    def rest(nouns):
        return ",".join(noun for noun in nouns.split(",") if noun not in unknown)

    with patch.dict(
        NOUNS, {name: Label(rest(each.en), rest(each.zh)) for name, each in NOUNS.items()}
    ):
        return load_game("ghost", Content(embeddings=model))


@asynccontextmanager
async def five_seats(game, word, seed):
    """A game in which `word` is the civilians'. Gives it with the civilians, idiot and ghost."""
    twin = "丙" * len(word) if is_chinese(word) else "xyzzy"
    for attempt in count():
        options = {"pairs": [[word, twin]]}
        async with scenario(game, seats=5, seed=f"{seed} {attempt}", options=options) as table:
            words = [table.view(seat).private.get("word") for seat in table.seats]
            if words.count(word) == 3:
                civilians = [seat for seat in table.seats if words[seat] == word]
                await table.answer(words.index(None), "vote", candidate=[attempt % 5])
                yield table, civilians, words.index(twin), words.index(None)
                return


async def speak(table, lines):
    """Each seat says its lines, and then passes."""
    while table.view(None).public["phase"] == "speaking":
        (seat,) = table.asked
        if lines.get(seat):
            await table.answer(seat, "speak", text=lines[seat].pop())
        else:
            await table.answer(seat, "pass")


async def ask(game, table, seat, random):
    return await consult(game.bot(random), table.view(seat), table.prompt(seat))


async def votes_for_the_stranger(game, word, clues, strange, each, random):
    """Three others give `each` of the word's clues, and the fourth as many `strange` lines."""
    async with five_seats(game, word, random.random()) as (table, civilians, idiot, ghost):
        judge, *honest = random.sample(civilians, 3)
        clues = random.sample(clues, 6)
        lines = {seat: clues[n::3][:each] for n, seat in enumerate([*honest, idiot])}
        await speak(table, {**lines, ghost: random.sample(strange, each)})
        return (await ask(game, table, judge, random)).inputs == {"candidate": [str(ghost)]}


async def guesses_the_word(game, word, clues, random):
    async with five_seats(game, word, random.random()) as (table, civilians, _, ghost):
        await speak(table, {seat: clues[n::3] for n, seat in enumerate(civilians)})
        for seat in table.asked:
            await table.answer(seat, "vote", candidate=[civilians[0] if seat == ghost else ghost])
        return (await ask(game, table, ghost, random)).inputs.get("text") == word


async def measure(game, language, part, listed, trials):
    """The shares of right votes after one clue each and after two, and of right guesses."""
    random, right = Random(0), Counter()
    everything, words = read_clues(language, part), list(read_clues(language, part, listed))
    for trial in range(trials):
        word = words[trial % len(words)]
        other = random.choice([each for each in everything if each != word])
        for each in (1, 2):
            right[each] += await votes_for_the_stranger(
                game, word, everything[word], everything[other], each, random
            )
    for word in words:
        right["guess"] += await guesses_the_word(game, word, everything[word], random)
    return right[1] / trials, right[2] / trials, right["guess"] / len(words)


async def win_rates(game, language, seats, games):
    """The shares of games among house bots that the humans win, and that the ghosts win."""
    reasons = Counter()
    for seed in range(games):
        async with scenario(game, seats=seats, seed=seed, options={"language": language}) as table:
            bots = [game.bot(Random(f"{seed} {seat}")) for seat in table.seats]
            while not table.ended:
                seat = table.asked[0]
                answer = await consult(bots[seat], table.view(seat), table.prompt(seat))
                await table.submit(seat, answer)
            reasons[table.ended.reason] += 1
    ghosts = reasons["word_guessed"] + reasons["humans_outnumbered"]
    return reasons["ghosts_caught"] / games, ghosts / games


def main(model: str | None = None, *, part: str = "held out", trials: int = 200, games: int = 50):
    game = load_game("ghost", Content(embeddings=model))
    kinds = {"listed": game, "nouns": game, "unknown": game_without_the_nouns(model)}
    print("| Language | Words | One clue each | Two clues each | Guessed |\n|---|---|---|---|---|")
    for language in ("en", "zh"):
        for words, bots in kinds.items():
            shares = trio.run(measure, bots, language, part, words == "listed", trials)
            cells = [language, words, *(f"{s:.0%}" for s in shares)]
            print("|", " | ".join(cells), "|", flush=True)
    print("\n| Humans / ghosts win, % | 5 seats | 9 seats |\n|---|---|---|")
    for language in ("en", "zh"):
        rates = (trio.run(win_rates, game, language, seats, games) for seats in (5, 9))
        cells = [
            language,
            *(f"{humans * 100:.0f} / {ghosts * 100:.0f}" for humans, ghosts in rates),
        ]
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    cyclopts.run(main)
