"""Reads the table from the view alone, and sends each prompt to the part that answers it."""

from collections.abc import Callable, Mapping
from random import Random

from clients.bots.sanguosha import choices, responses
from clients.bots.sanguosha.board import Board
from clients.bots.sanguosha.expansion_choices import CHOOSERS
from clients.bots.sanguosha.play import play
from clients.bots.sanguosha.roles import Reputations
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
    "poll": lambda _, prompt: prompt.default_answer(),
}
_STRONG = frozenset(
    {
        *("sun_quan", "zhen_ji", "hua_tuo", "huang_yueying", "diao_chan", "zhang_liao"),
        *("xiahou_dun", "guo_jia", "sima_yi", "sun_shangxiang", "lu_bu", "gan_ning", "cao_cao"),
        *("zhou_tai", "zhang_jiao", "wolong", "wei_yan", "huang_zhong"),
    }
)


def sanguosha_bot(random: Random) -> Bot:
    reputations: Reputations | None = None

    def answer(view: View, prompt: Prompt) -> Answer:
        nonlocal reputations
        if prompt.kind == "general":
            liked = [option for option in prompt.options if option.id in _STRONG]
            # It favours strong generals but may pick any, so that people meet them all.
            return Answer(random.choice(liked * 3 + list(prompt.options)).id)
        if (prompt.about or {}).get("skill") == "fanjian":
            return Answer(random.choice(prompt.options).id)
        if prompt.kind not in _ANSWERS:
            return prompt.default_answer()
        # Each `joined` brings a new list of events.
        if reputations is None or reputations.events is not view.events:
            reputations = Reputations(view)
        reputations.catch_up()
        board, about = Board(view, prompt, reputations, random), dict(prompt.about or {})
        chooser = CHOOSERS.get((prompt.kind, board.expansion(about.get("skill"))))
        # A lone "no" or "spare" leaves nothing to weigh.
        if chooser and (len(prompt.options) > 1 or prompt.options[0].inputs):
            return chooser(board, prompt.options[0], about)
        return _ANSWERS[prompt.kind](board, prompt)

    return answer
