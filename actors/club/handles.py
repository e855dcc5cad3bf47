"""Members' names. No two look alike."""

import unicodedata
from itertools import count

from actors.club.rows import insert
from actors.journal.stores.formats.addition import Execute
from actors.journal.stores.sql import placeholders
from protocol.errors import Code, Invalid, Refusal
from protocol.ids import PlayerId
from protocol.names import is_blank, name_keys
from protocol.text import quoted

# Brackets are left out, so that no handle reads as "ann (guest)", "ann (2)" or "[erased]".
_PUNCTUATION = " _-.'·"


def check_handle(given: str, limit: int) -> str:
    handle = _tidy(given)
    if not 1 <= len(handle) <= limit:
        raise Invalid(f"expected 1 to {limit} characters.", f"应为 1 至 {limit} 个字。", "handle")
    if not all(map(_is_allowed, handle)) or not _has_letter(handle):
        en = "use letters and digits, with spaces, _ - . or ' between them."
        raise Invalid(en, "只能使用文字和数字，以及空格和 _ - . ' 符号。", "handle")
    return handle


def holder(execute: Execute, name: str, besides: PlayerId | None = None) -> PlayerId | None:
    """The member whose handle looks like this name."""
    keys = sorted(name_keys(name))
    query = f"""SELECT player FROM handles JOIN players ON id = player
        WHERE form IN {placeholders(keys)} ORDER BY lower(handle) = lower(?) DESC"""
    return next((player for (player,) in execute(query, *keys, name) if player != besides), None)


def take(execute: Execute, player: PlayerId, handle: str) -> None:
    if holder(execute, handle, besides=player):
        name = quoted(handle)
        en = f"handle: {name} is taken, or looks like one that is."
        raise Refusal(Code.HANDLE_TAKEN, en, f"handle：{name} 已被使用，或与已有的用户名相似。")
    execute("DELETE FROM handles WHERE player = ?", player)
    insert(execute, "handles", [(key, player) for key in name_keys(handle)])


def nearest_free(execute: Execute, player: PlayerId, name: str, limit: int) -> str:
    """A handle for a name that the host's site gave, which cannot be refused."""
    base = _tidy("".join(char if _is_allowed(char) else " " for char in name[: 4 * limit]))
    base = base if _has_letter(base[:limit]) else "member"
    endings = ("" if number == 1 else f" {number}" for number in count(1))
    handles = (base[: limit - len(ending)].rstrip() + ending for ending in endings)
    return next(handle for handle in handles if not holder(execute, handle, besides=player))


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _is_allowed(char: str) -> bool:
    return char in _PUNCTUATION or unicodedata.category(char)[0] in "LMN"


def _has_letter(handle: str) -> bool:
    return any(char.isalnum() and not is_blank(char) for char in handle)
