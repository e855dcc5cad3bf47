"""Members and their sessions.

A session's id is the hash of its token. So is a guest's own id, and when a guest claims a handle
that token becomes their first session. From then on only a session lets the player in.
"""

import re
import secrets
import time

from attrs import frozen

from actors.club import handles
from actors.club.rows import DAY, insert, note_change, replacing
from actors.journal.stores.formats.addition import Execute
from protocol.club import Account
from protocol.errors import Code, Refusal
from protocol.ids import PlayerId
from protocol.text import quoted

RESET_DAYS = 3
_MOST_SESSIONS = 50


@frozen
class Member:
    """`password` is a hash. `subject` is the id by which the host's site vouches for them."""

    player: PlayerId
    handle: str
    account: Account
    password: str | None
    subject: str | None
    since: float


@frozen
class Assertion:
    """What the host's site has said, once its signature is checked. `id` is a hash."""

    id: str
    expires: float
    subject: str
    name: str
    account: Account


def member(execute: Execute, player: str | None) -> Member | None:
    query = """SELECT id, handle, account, password, subject, since FROM players
        WHERE id = ? AND handle IS NOT NULL"""
    return next((Member(*row) for row in execute(query, player or "")), None)


def named(execute: Execute, handle: str) -> Member | None:
    return member(execute, handles.holder(execute, handle))


def find(execute: Execute, who: str) -> PlayerId:
    """The player with this id or handle. Guests are not stored, so any id may be one's."""
    if re.fullmatch("[0-9a-f]{32}", who):
        return PlayerId(who)
    if player := handles.holder(execute, who[:200]):
        return player
    raise no_such_player(who)


def require(execute: Execute, who: str) -> Member:
    if found := member(execute, find(execute, who)):
        return found
    raise no_such_player(who)


def search(execute: Execute, start: str, limit: int, offset: int) -> list[Member]:
    """Members in order of their handles, from those that begin with `start`."""
    query = """SELECT id, handle, account, password, subject, since FROM players
        WHERE substr(lower(handle), 1, ?) = lower(?) OR (subject = ? AND handle IS NOT NULL)
        ORDER BY lower(handle), id LIMIT ? OFFSET ?"""
    return [Member(*row) for row in execute(query, len(start), start, start, limit, offset)]


def claim(execute: Execute, guest: PlayerId, handle: str, account: Account, password: str) -> None:
    if execute("SELECT 1 FROM players WHERE id = ?", guest):
        raise already_a_member()
    _create(execute, Member(guest, handle, account, password, None, time.time()))
    _open_session(execute, guest, guest)


def invite(execute: Execute, handle: str, account: Account) -> PlayerId:
    """An account that nobody can enter until its reset link is used."""
    player = _new_id()
    _create(execute, Member(player, handle, account, None, None, time.time()))
    return player


def sign_in(execute: Execute, checked: Member, session: str) -> None:
    _check_unchanged(execute, checked)
    _open_session(execute, checked.player, session)


def vouch(execute: Execute, assertion: Assertion, session: str, name_chars: int) -> None:
    """Let the site's member in, with a new account if need be. Their handle follows their name."""
    # It is kept past its expiry, since the nodes' clocks may differ.
    execute("DELETE FROM assertions WHERE expires < ?", time.time() - DAY)
    query = "INSERT INTO assertions VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING 1"
    if not execute(query, assertion.id, assertion.expires):
        en, zh = "assertion: it has been used already.", "assertion：登录凭证已经用过。"
        raise Refusal(Code.BAD_SIGN_IN, en, zh)
    known = execute("SELECT id, handle FROM players WHERE subject = ?", assertion.subject)
    player, old_handle = known[0] if known else (_new_id(), None)
    handle = handles.nearest_free(execute, player, assertion.name, name_chars)
    if not known:
        new = Member(player, handle, assertion.account, None, assertion.subject, time.time())
        _create(execute, new)
    elif handle != old_handle:
        handles.take(execute, player, handle)
        execute("UPDATE players SET handle = ? WHERE id = ?", handle, player)
        note_change(execute, player)
    _open_session(execute, player, session)


def change_password(execute: Execute, checked: Member, password: str, session: str) -> None:
    """End every session and any reset link, and open one new session."""
    _check_unchanged(execute, checked)
    execute("UPDATE players SET password = ? WHERE id = ?", password, checked.player)
    execute("DELETE FROM resets WHERE player = ?", checked.player)
    sign_out(execute, checked.player)
    _open_session(execute, checked.player, session)


def issue_reset(execute: Execute, player: PlayerId, link: str) -> None:
    """`link` is the hash of the link's secret. It replaces any earlier one."""
    row = player, link, time.time() + RESET_DAYS * DAY
    insert(execute, "resets", [row], replacing("player", "id, expires"))


def to_reset(execute: Execute, handle: str, link: str) -> Member:
    """The member of that handle, if this link is theirs and still good."""
    found = named(execute, handle)
    query = "SELECT 1 FROM resets WHERE player = ? AND id = ? AND expires > ?"
    if found and execute(query, found.player, link, time.time()):
        return found
    en = "reset: this link is wrong, used or too old. Ask the operator for another."
    raise Refusal(Code.BAD_SIGN_IN, en, "reset：链接有误、已用过或已过期，请向管理员重新索取。")


def reset(execute: Execute, handle: str, link: str, password: str, session: str) -> None:
    change_password(execute, to_reset(execute, handle, link), password, session)


def sign_out(execute: Execute, player: PlayerId, session: str | None = None) -> None:
    """End one session, or all of them."""
    execute("DELETE FROM sessions WHERE player = ? AND id = coalesce(?, id)", player, session)
    note_change(execute, player)


def wrong_password() -> Refusal:
    """It has one text, whether or not the handle exists."""
    return Refusal(Code.BAD_SIGN_IN, "The handle or the password is wrong.", "用户名或密码有误。")


def already_a_member() -> Refusal:
    return Refusal(Code.BAD_MESSAGE, "claim: you have a handle already.", "claim：你已经注册过了。")


def only_a_guest() -> Refusal:
    return Refusal(Code.MEMBERS_ONLY, "You are a guest, with no account.", "你是游客，没有账号。")


def no_such_player(who: str) -> Refusal:
    name = quoted(who)
    en, zh = f"player: there is no member {name}.", f"player：没有会员 {name}。"
    return Refusal(Code.NO_SUCH_PLAYER, en, zh)


def _check_unchanged(execute: Execute, checked: Member) -> None:
    """Checking a password takes a while, and it may have been changed meanwhile."""
    now = member(execute, checked.player)
    if now is None or now.password != checked.password:
        raise wrong_password()


def _create(execute: Execute, new: Member) -> None:
    handles.take(execute, new.player, new.handle)
    row = new.player, new.handle, new.account, new.password, new.subject, new.since
    insert(execute, "players", [row])
    note_change(execute, new.player)


def _open_session(execute: Execute, player: PlayerId, session: str) -> None:
    insert(execute, "sessions", [(session, player, time.time())])
    query = """DELETE FROM sessions WHERE player = ? AND id NOT IN (
        SELECT id FROM sessions WHERE player = ? ORDER BY since DESC LIMIT ?) RETURNING 1"""
    if execute(query, player, player, _MOST_SESSIONS):
        note_change(execute, player)


def _new_id() -> PlayerId:
    return PlayerId(secrets.token_hex(16))
