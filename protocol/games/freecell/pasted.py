"""Reads a board as people paste it: in fc-solve's format, or in rows as on the screen."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from attrs import Factory, define

from protocol.errors import Invalid
from protocol.games.freecell.board import CELLS, COLUMNS, Board
from protocol.games.freecell.cards import DECK, RANK, RANKS, SUIT, SUITS, Card
from protocol.text import quoted

MAX_CHARACTERS = 4000

_SUITS: Mapping[str, str] = dict(zip("CDHS♣♦♥♠♧♢♡♤", SUITS * 3, strict=True))
_RANKS: Mapping[str, str] = {**{rank: rank for rank in RANKS}, "1": "A", "10": "T"}
# Some write the suit first. No sign is both a rank and a suit, so that is never ambiguous.
_CARDS: Mapping[str, Card] = {
    word: rank + suit
    for rank_sign, rank in _RANKS.items()
    for suit_sign, suit in _SUITS.items()
    for word in (rank_sign + suit_sign, suit_sign + rank_sign)
}
_HEIGHTS: Mapping[str, int] = {
    **{str(height): height for height in range(14)},
    **{rank: height for height, rank in enumerate(RANKS, start=1)},
}
_HEADER = re.compile(r"\W*(?:(foundations?|founds)|(free\s?cells?|fc))\s*:", re.IGNORECASE)
_MOVES_HEADER = re.compile(r"^[^\w\n]*moves\s*:|(?<=\n)-=-=[-=]*$", re.IGNORECASE | re.MULTILINE)
_WORD = re.compile(r"""[^\s,;:|、"'“”‘’`\[\]]+""")
_SCREEN_ROWS = [8, 8, 8, 8, 8, 8, 4]
_NAMED_AT_MOST = 13


def read_board(text: str) -> Board:
    """Raises `Invalid`, naming the card that is unreadable, doubled or missing."""
    if len(text) > MAX_CHARACTERS:
        raise Invalid(
            f"A board is at most {MAX_CHARACTERS} characters long.",
            f"牌局最多 {MAX_CHARACTERS} 个字符。",
        )
    found = _Found()
    for number, line in enumerate(split_game(text)[0].splitlines(), start=1):
        try:
            found.read(line)
        except Invalid as fault:
            en, zh = fault.cause.en, fault.cause.zh
            raise Invalid(f"Line {number}: {en}", f"第 {number} 行：{zh}") from None
    return found.board()


def split_game(text: str) -> tuple[str, str]:
    """A game's board, and what is under its `Moves:` or fc-solve's banner."""
    board, *moves = _MOVES_HEADER.split(_plain(text), maxsplit=1)
    return board, "".join(moves)


def words(text: str) -> list[str]:
    return _WORD.findall(_plain(text))


def _plain(text: str) -> str:
    """Without what chat programs and editors add: wide forms, long dashes, unseen marks."""
    return "".join(
        "-" if unicodedata.category(char) == "Pd" or char == "−" else char
        for char in unicodedata.normalize("NFKC", text)
        if unicodedata.category(char) not in ("Cf", "Mn")
    )


@define
class _Found:
    rows: list[tuple[Card, ...]] = Factory(list)
    lines: list[tuple[Card, ...]] = Factory(list)
    """The rows, and an empty one for each blank line after the first header or row."""
    cells: list[Card | None] = Factory(list)
    foundations: dict[str, int] = Factory(dict)

    def read(self, line: str) -> None:
        if not line.strip() and (self.rows or self.foundations or self.cells):
            self.lines.append(())
        line = line.partition("#")[0]
        if header := _HEADER.match(line):
            for word in words(line[header.end() :]):
                (self._add_foundation if header[1] else self._add_cell)(word)
        # A line with no card at all is a title or a rule. Skipping it is safe, as all are counted.
        elif line.lstrip(" \t\"'").startswith(":") or any(w.upper() in _CARDS for w in words(line)):
            self.rows.append(tuple(map(_card, words(line))))
            self.lines.append(self.rows[-1])

    def _add_cell(self, word: str) -> None:
        if len(self.cells) == len(CELLS):
            raise Invalid(
                f"there are four cells, and {quoted(word)} would be in a fifth.",
                f"只有四个空当，放不下 {quoted(word)}。",
            )
        self.cells.append(_card(word) if word.strip("-") else None)

    def _add_foundation(self, word: str) -> None:
        sign, _, rank = word.upper().partition("-")
        if card := _CARDS.get(word.upper()):
            rank, sign = card[0], card[1]
        if sign not in _SUITS or rank not in _HEIGHTS:
            raise Invalid(
                f"{quoted(word)} is not a foundation. Write one as H-6, C-A or S-0.",
                f"无法识别回收区 {quoted(word)}。请写成 H-6、C-A 或 S-0。",
            )
        if _SUITS[sign] in self.foundations:
            raise Invalid(
                f"{quoted(word)} gives a suit's foundation a second time.",
                f"{quoted(word)} 重复给出了同一花色的回收区。",
            )
        self.foundations[_SUITS[sign]] = _HEIGHTS[rank]

    def board(self) -> Board:
        foundations = tuple(self.foundations.get(suit, 0) for suit in SUITS)
        cards = Counter(card for row in (*self.rows, self.cells) for card in row if card)
        cards.update(card for card in DECK if RANK[card] <= foundations[SUIT[card]])
        _require_each_once(cards)
        cells = (*self.cells, *[None] * (len(CELLS) - len(self.cells)))
        return Board(self._columns(), cells, foundations)

    def _columns(self) -> tuple[tuple[Card, ...], ...]:
        if [len(row) for row in self.rows] == _SCREEN_ROWS:
            dealt = [card for row in self.rows for card in row]
            return tuple(tuple(dealt[column::8]) for column in range(8))
        # fc-solve reads a blank line as an empty column. Blank lines after the eighth are spare.
        is_spaced = () in self.lines and not any(self.lines[len(COLUMNS) :])
        if len(self.rows) < len(COLUMNS) and is_spaced and all(self.rows):
            return (*self.lines, *[()] * len(COLUMNS))[: len(COLUMNS)]
        if len(self.rows) != len(COLUMNS):
            raise Invalid(
                f"There must be eight columns, not {len(self.rows)}. Give one a line, with a lone "
                "colon for an empty one, or else six rows of eight cards and a row of four.",
                f"应有八列，实际为 {len(self.rows)} 列。请每行写一列，空列只写一个冒号；"
                "或者写六行各八张，再写一行四张。",
            )
        return tuple(self.rows)


def _card(word: str) -> Card:
    if word.upper() not in _CARDS:
        raise Invalid(f"{quoted(word)} is not a card.", f"{quoted(word)} 不是一张牌。")
    return _CARDS[word.upper()]


def _require_each_once(cards: Counter[Card]) -> None:
    if not cards:
        raise Invalid(
            "There are no cards here. Write them as in JD 2D 10H, a column a line.",
            "没有找到牌。请每行写一列，如 JD 2D 10H。",
        )
    faults = (
        ("Doubled", "重复的牌", [card for card in DECK if cards[card] > 1]),
        ("Missing", "缺少的牌", [card for card in DECK if not cards[card]]),
    )
    if named := [(en, zh, _listed(wrong)) for en, zh, wrong in faults if wrong]:
        raise Invalid(
            " ".join(f"{en}: {listed}." for en, _, listed in named),
            "".join(f"{zh}：{listed}。" for _, zh, listed in named),
        )


def _listed(cards: Sequence[Card]) -> str:
    more = len(cards) - _NAMED_AT_MOST
    return " ".join(cards[:_NAMED_AT_MOST]) + (f" (+{more})" if more > 0 else "")
