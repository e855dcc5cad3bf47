"""Random steps for each CPU second, in Teahouse and in RLCard. Every step builds an observation.

pip install '.[rl]' rlcard
python docs/examples/env_speed.py [SECONDS]
"""

import random
import sys
from statistics import median
from time import process_time

import rlcard

import teahouse
import teahouse.pettingzoo
from clients.bots.random_bot import random_answer

ROUNDS = 5
GAMES = {"ghost": 9, "sanguosha": 5, "skirmish": 2, "freecell": 1}


def in_env(game, seats):
    env = teahouse.Env(game, seats=seats, max_moves=1000)
    env.reset(0)
    while True:
        if env.done:
            env.reset()
        seat = env.asked[0]
        env.step(seat, random_answer(env.view(seat).prompt, random))
        yield


def in_pettingzoo(game, seats):
    env = teahouse.pettingzoo.env(game, seats=seats, max_moves=1000)
    env.reset(0)
    while True:
        seen, _, terminated, truncated, _ = env.last()
        if terminated or truncated:
            env.reset()
        else:
            env.step(random.randrange(seen["action_mask"].sum()))
            yield


def in_rlcard(game):
    env = rlcard.make(game, {"seed": 0})
    while True:
        state, _ = env.reset()
        while not env.is_over():
            state, _ = env.step(random.choice(list(state["legal_actions"])))
            yield


def rate(steps, seconds):
    """The process's CPU includes that of the thread in which the rules run."""
    began, count = process_time(), 0
    while (spent := process_time() - began) < seconds:
        next(steps)
        count += 1
    return count / spent


def main(seconds=1.0):
    random.seed(0)
    runs = {f"RLCard {game}": in_rlcard(game) for game in ("doudizhu", "mahjong", "uno")}
    for game, seats in GAMES.items():
        runs[f"Env {game}"] = in_env(game, seats)
        runs[f"PettingZoo {game}"] = in_pettingzoo(game, seats)
    for steps in runs.values():
        next(steps)
    # They take turns, so that a change in the machine's load falls on all alike.
    rounds = [{name: rate(steps, seconds) for name, steps in runs.items()} for _ in range(ROUNDS)]
    rates = {name: median(each[name] for each in rounds) for name in runs}
    print("| Environment | Steps for each CPU second | Beside Dou Dizhu |\n|---|---|---|")
    for name, found in rates.items():
        print(f"| {name} | {found:,.0f} | {found / rates['RLCard doudizhu']:.2f} |")


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
