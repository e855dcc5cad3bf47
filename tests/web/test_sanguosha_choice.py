"""Every legal answer can be tapped on the board, whatever the general."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import trio

from actors.testing.scenario import scenario
from clients.bots.random_bot import random_answer
from protocol.codec.json import dumps
from tests.actors.games.sanguosha.kit import EVERYTHING, GAME

GAMES = 6
MOST_ANSWERS = 400

# Taps the skill, kind, cards and seats of each answer, and returns those that come out wrong.
TAP = """async cases => {
    const { Choice } = await import('/static/games/sanguosha/choice.js');
    return JSON.parse(cases).filter(([prompt, wanted]) => {
        const [choice, guide] = [new Choice(prompt), new Choice(prompt)];
        if (choice.buttons.some(({ id }) => id === wanted.option)) return false;
        guide.fill(wanted);
        choice.clear();
        if (choice.mode !== guide.mode) choice.toggle(guide.mode);
        if (choice.naming) choice.name(guide.named);
        for (const thing of guide.taps) {
            if (!choice.offer(thing)) return true;
            if (!choice.offer(thing).picked) choice.tap(thing);
        }
        const { option, inputs = {} } = wanted;
        const made = option.startsWith('recast:') ? choice.recast : choice.answer;
        return JSON.stringify(made) !== JSON.stringify({ option, inputs });
    });
}"""


async def random_cases():
    """Prompts with something to choose, each with a few answers at random."""
    cases = []
    for seed in range(GAMES):
        random = Random(seed)
        options = {"packages": list(EVERYTHING)} if seed % 2 else {}
        async with scenario(GAME, seats=10 - seed % 4, seed=seed, options=options) as table:
            for _ in range(MOST_ANSWERS):
                if table.ended:
                    break
                seat = table.asked[0]
                prompt = table.view(seat).prompt
                answers = [random_answer(prompt, random) for _ in range(3)]
                if any(option.inputs or option.cards for option in prompt.options):
                    cases += [(prompt, answer) for answer in answers]
                await table.submit(seat, answers[0])
    return cases


def test_every_legal_answer_can_be_reached_by_taps(visit):
    # Playwright's own loop has this thread.
    with ThreadPoolExecutor() as thread:
        cases = thread.submit(trio.run, random_cases).result()
    skills = {option.skill for prompt, _ in cases for option in prompt.options}

    assert len(skills) > 10
    assert visit().evaluate(TAP, dumps(cases).decode()) == []
