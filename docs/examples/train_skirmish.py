"""Learns two-player Skirmish from wins and losses alone, against the random bot.

pip install '.[rl]' torch
python docs/examples/train_skirmish.py [GAMES] [TEST_GAMES]
"""

import sys
import time

import torch
from torch import nn
from torch.distributions import Categorical

from teahouse.pettingzoo import SLOT_SIZE, STATE_SIZE, env

GAMES_IN_A_BATCH = 8


class Policy(nn.Module):
    """Scores each slot of the menu in the light of the state, and guesses the result."""

    def __init__(self, width=64):
        super().__init__()
        self.state = nn.Sequential(nn.Linear(STATE_SIZE, width), nn.Tanh())
        self.slot = nn.Linear(SLOT_SIZE, width)
        self.score = nn.Sequential(nn.ReLU(), nn.Linear(width, 1))
        self.value = nn.Linear(width, 1)

    def forward(self, observation, mask):
        state = self.state(observation[..., :STATE_SIZE] / 4)
        slots = self.slot(observation[..., STATE_SIZE:].unflatten(-1, (-1, SLOT_SIZE)))
        scores = self.score(slots + state.unsqueeze(-2)).squeeze(-1)
        return scores.masked_fill(mask == 0, -1e9), self.value(state).squeeze(-1)


@torch.no_grad()
def play(table, policy, seed):
    """Returns the game's reward, and each step's observation, mask and action."""
    table.reset(seed=seed)
    steps = []
    while True:
        seen, reward, terminated, truncated, _ = table.last()
        if terminated or truncated:
            return reward, steps
        observation, mask = map(torch.from_numpy, (seen["observation"], seen["action_mask"]))
        action = policy(observation, mask)[0].softmax(-1).multinomial(1)[0]
        steps.append((observation, mask, action))
        table.step(action.item())


def learn(policy, optimiser, games):
    """A few steps of PPO on one batch of games."""
    steps = [(*step, torch.tensor(reward)) for reward, steps in games for step in steps]
    observations, masks, actions, rewards = map(torch.stack, zip(*steps, strict=True))
    before = None
    for _ in range(3):
        scores, values = policy(observations, masks)
        choices = Categorical(logits=scores)
        chances = choices.log_prob(actions)
        if before is None:
            before, advantages = chances.detach(), rewards - values.detach()
        ratios = (chances - before).exp()
        gain = torch.min(ratios * advantages, ratios.clamp(0.8, 1.2) * advantages)
        loss = 0.25 * (values - rewards) ** 2 - gain - 0.01 * choices.entropy()
        optimiser.zero_grad()
        loss.mean().backward()
        optimiser.step()


def win_rate(tables, policy, games):
    """On deals that it has not trained on, from each seat in turn."""
    return sum(play(tables[n % 2], policy, -1 - n)[0] > 0 for n in range(games)) / games


def main(games=400, test_games=300):
    torch.manual_seed(0)
    torch.set_num_threads(1)
    tables = [env("skirmish", seats=2, bots={seat: "random"}, slots=16) for seat in (0, 1)]
    policy = Policy()
    optimiser = torch.optim.Adam(policy.parameters(), lr=1e-3)
    began, rewards = time.process_time(), []
    for first in range(0, games, GAMES_IN_A_BATCH):
        batch = [play(tables[n % 2], policy, n) for n in range(first, first + GAMES_IN_A_BATCH)]
        learn(policy, optimiser, batch)
        rewards += [reward for reward, _ in batch]
        if len(rewards) % 80 == 0:
            print(f"{len(rewards)} games: won {rewards[-80:].count(1)} of the last 80", flush=True)
    minutes = (time.process_time() - began) / 60
    rate = win_rate(tables, policy, test_games)
    print(f"After {minutes:.1f} CPU minutes, it wins {rate:.0%} of {test_games} new games.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
