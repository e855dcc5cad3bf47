"""What a run is to play, in a form that another process can be sent, and the playing of it."""

import random
from collections.abc import Callable, Iterable, Mapping
from contextlib import AsyncExitStack
from functools import partial
from hashlib import sha256
from inspect import iscoroutinefunction
from pathlib import Path
from typing import Any, NamedTuple

from attrs import asdict, evolve, frozen

from actors.table.core.creation import set_up
from actors.table.rules.game import Game
from actors.testing.arena.lanes import run_in_lanes
from actors.testing.arena.play import GameLimits, play_watched
from actors.testing.arena.players import BotFault, Entrant
from actors.testing.arena.record import Run, write_line
from actors.testing.arena.results import Result
from actors.testing.blame import blame_rules
from actors.testing.watchdog import Watchdog
from clients.bots.random_bot import random_bot
from clients.llm.models import PREFIX, ModelLimits
from clients.llm.opening import open_model
from clients.llm.player import ModelPlayer
from clients.scripts import blame, is_script, load_bot
from protocol.errors import Failure, Invalid
from protocol.messages.requests import Create
from protocol.text import Language, quoted, suggestion
from teahouse.registry.content import Content

_BUILT_IN = ("house", "random")


class Job(NamedTuple):
    """One game: its number, from 1, and the bot in each seat."""

    number: int
    lineup: list[str]


class Finished(NamedTuple):
    number: int
    result: Result
    line: bytes
    """For the record, or empty if none is kept."""


@frozen
class Plan:
    game: str
    content: Content
    bots: tuple[str, ...]
    request: Create
    limits: GameLimits
    count_illegal: bool
    language: Language
    model_limits: ModelLimits
    run: Run | None = None
    """Set if a record is kept."""

    @property
    def scripts(self) -> list[Path]:
        return [Path(name) for name in self.bots if is_script(name) and not _is_model(name)]

    def only_waits(self) -> bool:
        """Whether the time goes on models and async scripts, which one process can wait for."""
        waits = [iscoroutinefunction(load_bot(script)) for script in self.scripts]
        return all(waits) and any([*waits, *map(_is_model, self.bots)])

    def identify(self, game: Game[Any]) -> Run:
        """What a record must agree on, for this plan to add to it."""
        content, request = self.content, self.request
        files = [*self.scripts, *content.words, *content.cards, *content.packages]
        files += [Path(self.game)] if is_script(self.game) else []
        digests = {str(file): sha256(file.read_bytes()).hexdigest()[:16] for file in files}
        models: dict[str, Any] = {"embeddings": content.embeddings} if content.embeddings else {}
        if any(map(_is_model, self.bots)):
            models |= {"language": self.language, **asdict(self.model_limits)}
        assert request.seats is not None
        return Run(
            *(game.id, game.version, self.bots, request.seats, str(request.seed), request.options),
            *(self.limits.moves, digests, models),
        )


def check_bot(name: str) -> None:
    if name in _BUILT_IN or _is_model(name):
        return
    if not is_script(name):
        tip = suggestion(name, _BUILT_IN).en
        raise Failure(f"A bot is house, random, llm:MODEL or a .py file, not {quoted(name)}.{tip}")
    if not Path(name).is_file():
        raise Failure(f"{name}: there is no such file.")


async def play_jobs(
    plan: Plan, game: Game[Any], jobs: Iterable[Job], lanes: int, keep: Callable[[Finished], None]
) -> None:
    """Play in this process, `lanes` games at a time."""

    async def play(job: Job, watchdog: Watchdog) -> None:
        keep(await _play(plan, game, entrants, job, watchdog))

    async with AsyncExitStack() as models:
        entrants = {name: await _entrant(plan, game, name, models) for name in set(plan.bots)}
        await run_in_lanes(jobs, play, lanes, plan.limits.think_seconds)


def _is_model(name: str) -> bool:
    return name.startswith(PREFIX)


async def _entrant(plan: Plan, game: Game[Any], name: str, models: AsyncExitStack) -> Entrant:
    if name in _BUILT_IN:
        return Entrant(name, (name == "house" and game.bot) or random_bot, trusted=True)
    if not _is_model(name):
        return Entrant(name, lambda _: load_bot(Path(name)), forgiven=plan.count_illegal)
    model = await models.enter_async_context(
        open_model(name.removeprefix(PREFIX), plan.model_limits)
    )
    rules = game.how_to_play.read(plan.language)
    make = partial(ModelPlayer, model, rules, plan.language, plan.limits.think_seconds)
    return Entrant(name, make, trusted=True, language=plan.language)


async def _play(
    plan: Plan, game: Game[Any], entrants: Mapping[str, Entrant], job: Job, watchdog: Watchdog
) -> Finished:
    seed, lineup = f"{plan.request.seed}-{job.number - 1}", [entrants[name] for name in job.lineup]
    random.seed(seed)  # For scripts that use the module's own generator.
    try:
        setup = set_up(game, evolve(plan.request, seed=seed))
        result, inputs = await play_watched(game, setup, lineup, plan.limits.moves, watchdog)
    except BotFault as fault:
        raise Failure(f"{_blame_bot(fault)} (game {job.number}, {fault})") from fault
    except Failure:
        raise
    except Invalid as fault:
        advice = f"No client could read it: {fault} Try `teahouse check`."
        raise Failure(f"The game sent a faulty frame with seed {seed}. {advice}") from fault
    except Exception as error:  # From the rules, or another function of the game's.
        raise Failure(f"The game failed with seed {seed}: {blame_rules(error)}") from error
    line = write_line(job.number, result, plan.run, setup, inputs) if plan.run else b""
    return Finished(job.number, result, line)


def _blame_bot(fault: BotFault) -> str:
    cause = fault.__cause__ or fault
    if fault.illegal:
        return f"{fault.bot}: illegal answer: {cause} With --count-illegal, play would go on."
    if is_script(fault.bot):
        return blame(cause, Path(fault.bot))
    return f"The {fault.bot} bot: {blame_rules(cause)}"
