"""FreeCell, as the server is given it."""

from actors.games.freecell.options import Options, check_board, prepare
from actors.games.freecell.rules import rules
from actors.table.rules.game import Game
from protocol.games.freecell import views
from protocol.text import Label

_HOW_TO_PLAY = Label(
    "Move all 52 cards home, to the four foundations, each suit from ace to king.\n\n"
    "A column's top card is its last, which nothing covers. It, or the card in a cell, may go to "
    "an empty cell, an empty column, its foundation, or onto a top card one rank higher and of "
    "the other colour. A card that is home stays there.\n\n"
    "A run that descends in alternating colours moves as one, if there is room: one card more "
    "than there are empty cells, doubled for each empty column other than the one it goes to.\n\n"
    "Undo and restart as often as you like. Alone, you may also pause. In a race, everyone has "
    "the same deal and the first to finish wins; when time is up, most cards home wins.",
    "把 52 张牌全部移入四个回收区，每种花色从 A 排到 K。\n\n"
    "每列的最后一张牌没有被压住。它或空当里的牌，可以移到空的空当、空列、回收区，"
    "或者接在点数大一且颜色不同的列尾牌后面。回收的牌不能取回。\n\n"
    "红黑相间、依次递减的一串牌可以一起移动，张数上限是空的空当数加一；除目标列外，每有一个空列，"
    "上限翻倍。\n\n"
    "撤销和重来不限次数，单人游戏还可以暂停。竞速时大家的牌局相同，先完成者获胜；"
    "时间到则回收最多者获胜。",
)

FREECELL = Game(
    id="freecell",
    name=Label("FreeCell", "空当接龙"),
    summary=Label(
        "Patience with every card face up. Play alone, or race on the same deal.",
        "所有牌都明摆着的接龙。可以独自玩，也可以同局竞速。",
    ),
    seats=range(1, 9),
    rules=rules,
    how_to_play=_HOW_TO_PLAY,
    options=Options,
    prepare=prepare,
    leaving_concedes=True,
    bot_seconds=2.0,
    custom_options=("deal", "board"),
    timed_reason="solved",
    public_view=views.FreeCellView,
    private_view=views.RacerView,
    events=(
        *(views.Dealt, views.Moved, views.Undone, views.Restarted),
        *(views.Stuck, views.Paused, views.Resumed),
    ),
    traits=lambda view: {"mode": ["race" if view.public["race"] else "solo"]},
    tools={"board": check_board},
)
