"""Who a token stands for, and whether they may be here. It only reads."""

from datetime import UTC, datetime
from math import inf

from attrs import evolve, frozen

from actors.club import accounts, handles, reports, sanctions
from actors.club.accounts import Member
from actors.club.rows import last_number
from actors.club.sanctions import Sanction
from actors.journal.stores.formats.addition import Execute
from protocol.club import Person
from protocol.errors import Code, Refusal
from protocol.ids import PlayerId


@frozen
class Credentials:
    """`token` is a hash. Only a token that was issued to a `guest` is good with no session."""

    token: str
    guest: bool
    address: str | None


@frozen
class Admission:
    """It is true as of the change numbered `as_of`. With no `player`, the session has ended."""

    as_of: int
    player: PlayerId | None
    member: Member | None = None
    ban: Sanction | None = None
    spreads: bool = False
    """Whether the ban has yet to be extended to this address."""
    silenced_until: float = 0
    mutes: tuple[Person, ...] = ()
    name_taken: bool = False


def admit(execute: Execute, given: Credentials, name: str | None = None) -> Admission:
    """`name` is what a guest wants to be called."""
    as_of, guest = last_number(execute, "changes"), PlayerId(given.token) if given.guest else None
    if not as_of:
        # This server has only ever had guests in good standing.
        return Admission(as_of, guest)
    query = """SELECT (SELECT player FROM sessions WHERE id = ?),
        EXISTS (SELECT 1 FROM players WHERE id = ?)"""
    ((signed_in, has_claimed),) = execute(query, given.token, given.token)
    player = signed_in or (None if has_claimed else guest)
    member = accounts.member(execute, signed_in) if signed_in else None
    if player is None or (signed_in and member is None):
        return Admission(as_of, None)
    found = sanctions.in_force(execute, player, *filter(None, [given.address]))
    own = {each.kind: each for each in found if each.subject == player}
    by_address = next((each for each in found if each.subject != player), None)
    admission = Admission(as_of, player, member, mutes=reports.mutes(execute, player))
    if ban := own.get("ban"):
        spreads = ban.addresses and given.address is not None and by_address is None
        return evolve(admission, ban=ban, spreads=spreads)
    return evolve(
        admission,
        # A member is not shut out for sharing a house with someone who is banned.
        ban=None if member else by_address,
        silenced_until=(own["mute"].until or inf) if "mute" in own else 0,
        name_taken=bool(name and not member and handles.holder(execute, name)),
    )


def banned(ban: Sanction, player: PlayerId) -> Refusal:
    en, zh = "You are banned from this server", "你已被本服务器封禁"
    if ban.subject != player:
        en, zh = "Guests are banned from your address", "你所在的地址已被禁止以游客身份进入"
    if ban.until is not None:
        when = datetime.fromtimestamp(ban.until, UTC).strftime("%Y-%m-%d %H:%M UTC")
        en, zh = f"{en} until {when}", f"{zh}，至 {when}"
    if ban.reason:
        return Refusal(Code.BANNED, f"{en}: {ban.reason}", f"{zh}：{ban.reason}")
    return Refusal(Code.BANNED, f"{en}.", f"{zh}。")
