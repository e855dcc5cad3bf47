"""Reads the table from the view alone, and sends each prompt to the part that answers it."""

from collections.abc import Callable, Mapping
from random import Random

from clients.bots.sanguosha import choices, responses
from clients.bots.sanguosha.board import Board
from clients.bots.sanguosha.play import play
from clients.bots.sanguosha.roles import Reputations
from protocol.ids import Json
from protocol.messages.prompts import Answer, Prompt
from protocol.view import Bot, View

_ANSWERS: Mapping[str, Callable[[Board, Prompt], Answer]] = {
    "play": play,
    "respond": responses.respond,
    "rescue": responses.rescue,
    "nullify": responses.nullify,
    "trigger": choices.trigger,
    "choose": choices.choose,
    "discard": choices.choose,
    "option": choices.branch,
}
_STRONG = frozenset(
    {
        *("sun_quan", "zhen_ji", "hua_tuo", "huang_yueying", "diao_chan", "zhang_liao"),
        *("xiahou_dun", "guo_jia", "sima_yi", "sun_shangxiang", "lu_bu", "gan_ning", "cao_cao"),
    }
)


class _EventReader:
    """Owns what the bot has learnt from one list of events. Each `joined` brings a new list."""

    def __init__(self, view: View) -> None:
        self.events = view.events
        self.catalog: Json = next(event for event in view.events if event["type"] == "catalog")
        self.reputations = Reputations(self.catalog, view.public["lord"])
        self._read = 0

    def catch_up(self) -> None:
        for event in self.events[self._read :]:
            self.reputations.notice(event)
        self._read = len(self.events)


def sanguosha_bot(random: Random) -> Bot:
    reader: _EventReader | None = None

    def answer(view: View, prompt: Prompt) -> Answer:
        nonlocal reader
        if prompt.kind == "general":
            liked = [option for option in prompt.options if option.id in _STRONG]
            # It favours strong generals but may pick any, so that people meet them all.
            return Answer(random.choice(liked * 3 + list(prompt.options)).id)
        if (prompt.about or {}).get("skill") == "fanjian":
            return Answer(random.choice(prompt.options).id)
        if prompt.kind not in _ANSWERS:
            return prompt.default_answer()
        if reader is None or reader.events is not view.events:
            reader = _EventReader(view)
        reader.catch_up()
        return _ANSWERS[prompt.kind](Board(view, reader.catalog, reader.reputations), prompt)

    return answer
