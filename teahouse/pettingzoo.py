"""Any game as a PettingZoo AEC environment. It needs the extra `rl`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

try:
    import numpy as np
    from gymnasium import spaces
    from gymnasium.utils import EzPickle
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    _ADVICE = "teahouse.pettingzoo needs the extra `rl`. In Teahouse's folder: pip install '.[rl]'"
    raise ModuleNotFoundError(_ADVICE, name=error.name) from error

from actors.table.rules.game import Game
from clients.sdk import Refused
from protocol.ids import Seat
from teahouse.training.env import Env
from teahouse.training.episode import TRIES_AT_AN_ANSWER
from teahouse.training.features import LARGEST, SLOT_SIZE, STATE_SIZE, Observer
from teahouse.training.menus import Draft

__all__ = ["SLOT_SIZE", "STATE_SIZE", "env", "raw_env"]

_TEXTS = ("yes", "no", "maybe")


def env(game: Game[Any] | str | Path, **settings: Any) -> Any:
    """Takes the arguments of `raw_env` and of `teahouse.Env`."""
    return OrderEnforcingWrapper(raw_env(game, **settings))


class raw_env(AECEnv, EzPickle):  # type: ignore[misc]
    """An action is a slot of a menu. An agent keeps the turn until its answer is whole.

    A prompt with only one possible answer is answered without asking the agent.
    """

    def __init__(
        self,
        game: Game[Any] | str | Path,
        *,
        slots: int = 32,
        texts: Sequence[str] = _TEXTS,
        render_mode: Literal["ansi", "human"] | None = None,
        **settings: Any,
    ) -> None:
        EzPickle.__init__(self, game, slots=slots, texts=texts, render_mode=render_mode, **settings)
        if slots < 2:
            raise ValueError(f"a menu needs at least 2 slots, not {slots}")
        if isinstance(texts, str) or not texts:
            raise ValueError(f"texts must be a list of at least one text, not {texts!r}")
        if render_mode not in (None, "ansi", "human"):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.table = Env(game, **settings)
        self.render_mode = render_mode
        self.metadata = {
            "name": f"teahouse_{self.table.game.id}_v{self.table.game.version}",
            "render_modes": ["ansi", "human"],
            "is_parallelizable": False,
        }
        bots = settings.get("bots") or {}
        self._seats = {f"seat_{seat}": seat for seat in self.table.seats if seat not in bots}
        if not self._seats:
            raise ValueError("bots have every seat, so there is none for an agent")
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(slots) for agent in self._seats}
        self.observation_spaces = {agent: _observation_space(slots) for agent in self._seats}
        self._slots = slots
        self._texts = tuple(texts)

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        self.table.reset(seed)
        self.agents = list(self._seats)
        self.agent_selection = self.agents[0]
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._observers = {a: Observer(len(self.table.seats), self._slots) for a in self.agents}
        self._draft: Draft | None = None
        self._seat: Seat = -1
        self._refusals = 0
        self._play_on()

    def observe(self, agent: str) -> dict[str, Any]:
        is_asked = self._draft is not None and self._seats[agent] == self._seat
        draft = self._draft if is_asked else None
        view = self._view if is_asked else self.table.view(self._seats[agent])
        mask = np.zeros(self._slots, np.int8)
        mask[: len(draft.menu) if draft else 0] = 1
        return {"observation": self._observers[agent].observe(view, draft), "action_mask": mask}

    def step(self, action: int | None) -> None:
        if self._draft is None:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} is still playing, and needs an action")
        self._draft.choose(int(action))
        self._play_on()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The end of the selected agent's log, and its menu."""
        view = self.table.view(self._seats[self.agent_selection])
        lines = [event["label"] for event in view.events if "label" in event][-8:]
        if self._draft and view.prompt:
            lines.append(f"{self.agent_selection}: {view.prompt.label.en}")
            lines += [f"{slot:4}  {choice.label}" for slot, choice in enumerate(self._draft.menu)]
        if self.render_mode == "human":
            print(*lines, sep="\n", end="\n\n")
            return None
        return "\n".join(lines)

    def close(self) -> None:
        self.table.close()

    def _play_on(self) -> None:
        """Give the game each answer that is whole, until an agent has a choice to make."""
        table = self.table
        while not table.done and (self._draft is None or self._draft.answer):
            if self._draft is None or self._submit(self._draft):
                self._seat = next(iter(table.asked), self._seat)
                self._refusals = 0
            prompt = table.prompt(self._seat)
            self._draft = Draft(prompt, self._slots, self._texts) if prompt else None
        rewards = table.rewards
        self.rewards = {agent: rewards[seat] for agent, seat in self._seats.items()}
        self.terminations = dict.fromkeys(self.agents, table.ended is not None)
        self.truncations = dict.fromkeys(self.agents, table.truncated)
        self.infos: dict[str, dict[str, Any]] = {
            agent: {"ended": table.ended} if table.ended else {} for agent in self.agents
        }
        self._accumulate_rewards()
        if self._draft:
            self.agent_selection = f"seat_{self._seat}"
            self._view = table.view(self._seat)
            menu = [choice.label for choice in self._draft.menu]
            self.infos[self.agent_selection] = {"view": self._view, "menu": menu}

    def _submit(self, draft: Draft) -> bool:
        """Whether the prompt is over. The rules may refuse a text, and then it is asked again."""
        assert draft.answer is not None
        try:
            self.table.step(self._seat, draft.answer)
        except Refused:
            self._refusals += 1
            if self._refusals < TRIES_AT_AN_ANSWER:
                return False
            self.table.time_out(self._seat)
        return True


def _observation_space(slots: int) -> spaces.Dict:
    size = STATE_SIZE + slots * SLOT_SIZE
    return spaces.Dict(
        observation=spaces.Box(-LARGEST, LARGEST, (size,), np.float32),
        action_mask=spaces.Box(0, 1, (slots,), np.int8),
    )
