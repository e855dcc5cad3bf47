"""What the table itself announces."""

from actors.table.model.audience import EVERYONE
from actors.table.model.inputs import Close, Leave
from actors.table.model.steps import Event, make_event
from actors.table.rules.outcome import Outcome
from protocol.ids import Seat
from protocol.messages.events import Departed, Reclaimed, Started, StoodIn, TableHeld
from protocol.text import Label, listed

STARTED = make_event(Started(), EVERYONE, Label("The game begins.", "游戏开始。"))
ABANDONED = Label("Everyone has left.", "所有人都已离开。")

EXPIRED = Close("expired", Label("Nobody came, so the table has closed.", "无人入座，牌桌已关闭。"))
CLOSED = Close("closed", Label("The operator has closed this table.", "管理员关闭了本桌。"))
FAULT = Close("error", Label("A fault in the game has ended it.", "游戏出错，本局结束。"))
DAMAGED = Close("error", Label("This table's record is damaged.", "本桌的存档已损坏。"))
TOO_LONG = Close(
    "too_long",
    Label("The game has reached the server's limit on length.", "本局已达到服务器的长度上限。"),
)
DAMAGED_RECORD = Label("its record is damaged", "存档已损坏")


def why_held(reason: Label) -> Label:
    """What follows "on hold". A damaged record may have lost moves, so it gets no comfort."""
    if reason == DAMAGED_RECORD:
        return Label(f"because {reason.en}.", f"{reason.zh}。")
    return Label(f"because {reason.en}. Nothing is lost.", f"{reason.zh}。进度没有丢失。")


def held(reason: Label) -> Event:
    why = why_held(reason)
    en = f"This game is on hold, {why.en} Tell the operator."
    zh = f"本局已搁置：{why.zh}请告知管理员。"
    return make_event(TableHeld(), EVERYONE, Label(en, zh))


def stood_in(seat: Seat, name: str) -> Event:
    return make_event(
        StoodIn(seat), EVERYONE, Label(f"A bot stands in for {name}.", f"{name} 由机器人托管。")
    )


def reclaimed(seat: Seat, name: str) -> Event:
    return make_event(Reclaimed(seat), EVERYONE, Label(f"{name} is back.", f"{name} 回来了。"))


def departed(given: Leave, name: str) -> Event:
    if given.removed:
        label = Label(f"The operator has removed {name}.", f"{name} 被管理员移出了牌桌。")
    elif given.concede:
        label = Label(f"{name} concedes.", f"{name} 认输。")
    else:
        label = Label(f"{name} has left.", f"{name} 离开了。")
    conceded = given.concede and not given.removed
    return make_event(Departed(given.seat, conceded or None), EVERYONE, label)


def ending(outcome: Outcome, names: tuple[str, ...]) -> Label:
    """The result, and then who was on each side that has a label."""
    label = outcome.label or _result(outcome, names)
    members: dict[Label, list[str]] = {}
    for seat, side in sorted((outcome.sides or {}).items()):
        if isinstance(side, Label):
            members.setdefault(side, []).append(names[seat])
    for side, who in zip(members, map(listed, members.values()), strict=True):
        label = Label(
            f"{label.en} {side.en[0].upper()}{side.en[1:]}: {who.en}.",
            f"{label.read('zh')}{side.read('zh')}：{who.zh}。",
        )
    return label


def _result(outcome: Outcome, names: tuple[str, ...]) -> Label:
    winners = [names[seat] for seat in outcome.winners]
    if not winners:
        return Label("The game is over, with no winner.", "游戏结束，无人获胜。")
    verb = "wins" if len(winners) == 1 else "win"
    return Label(f"{', '.join(winners)} {verb}.", f"{'、'.join(winners)} 获胜。")
