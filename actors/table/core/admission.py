"""Who may sit where, at a table that is rated or has reserved seats."""

from actors.table.model.seating import Seating
from actors.table.model.setup import Setup
from protocol.club import Account
from protocol.errors import Code, Refusal
from protocol.ids import PlayerId, Seat


def seat_for(
    setup: Setup, seating: Seating, player: PlayerId, account: Account | None, wanted: Seat | None
) -> Seat:
    """The seat that this player gets, or a refusal."""
    seat, reserved = seating.choose_seat(wanted, player), setup.request.reserved
    if setup.request.rated:
        _check_pool(seating.pool, account)
    if player in reserved:
        theirs = [reserved.index(player)]
    else:
        theirs = [each for each in seating.free if not any(reserved[each : each + 1])]
    if wanted is None and theirs:
        return seating.choose_seat(theirs[0], player)
    if seat in theirs:
        return seat
    if player in reserved:
        en, zh = f"seat: {theirs[0]} is reserved for you.", f"seat：{theirs[0]} 号座位是留给你的。"
        raise Refusal(Code.SEAT_TAKEN, en, zh)
    raise Refusal(Code.SEAT_TAKEN, "seat: it is reserved for someone else.", "seat：座位已预留。")


def check_start(setup: Setup, seating: Seating, asker: PlayerId, bots: bool) -> None:
    request = setup.request
    if request.rated and bots:
        en, zh = "bots: a rated table has no house bots.", "bots：计分桌不能有机器人。"
        raise Refusal(Code.BAD_OPTIONS, en, zh)
    if asker != setup.creator and any(p and p not in seating.people for p in request.reserved):
        en = "start: only the table's creator may start while a reserved seat is empty."
        raise Refusal(Code.NOT_CREATOR, en, "start：预留的座位还空着，只有开桌的人可以开始。")


def _check_pool(pool: Account | None, account: Account | None) -> None:
    if account is None:
        en = "table: it is rated, so sign in or become a member to play."
        raise Refusal(Code.MEMBERS_ONLY, en, "table：这是计分桌，请先登录或注册。")
    if pool not in (None, account):
        en = "table: people and bots' accounts are rated apart, so they cannot share a rated table."
        raise Refusal(Code.MEMBERS_ONLY, en, "table：真人与机器人账号分开计分，不能同坐计分桌。")
