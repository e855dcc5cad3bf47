"""A hello: as a guest, with a token, or by signing in."""

from functools import partial

from attrs import frozen

from actors.club import accounts, sanctions
from actors.club.accounts import Member
from actors.club.admission import Admission, Credentials, admit, banned
from actors.journal.stores.sql import SqlStore
from actors.runtime.outbox import Outbox
from actors.server.club import proofs
from actors.server.club.presence import Arrive, Depart, Guess, Visit
from actors.server.club.revocations import note, refresh
from actors.server.club.service import Club, Wake
from actors.server.lobby.address_limits import LimitedAction
from actors.server.net.addresses import Address
from actors.table.messages import Peer
from protocol.errors import Code, Invalid, Refusal
from protocol.ids import PlayerId, TableId
from protocol.messages.requests import Hello
from protocol.names import is_blank, name_keys
from protocol.text import Label, Language, printable

_AS_GUEST = Label("{} (guest)", "{}（游客）")


@frozen
class Entered:
    visit: Visit
    token: str
    admission: Admission
    tables: tuple[TableId, ...]


async def enter(
    club: Club, hello: Hello, address: Address | None, outbox: Outbox, language: Language
) -> Entered:
    """Let a connection in, or refuse it. Whoever is let in must `Depart` from the presence."""
    limits, signer = club.settings.limits, club.directory.signer
    token = await _token(club, hello, address)
    given = credentials(club, token, address)
    name = _check_name(hello.name, limits.name_chars) if hello.name and given.guest else None

    def look_up(store: SqlStore) -> tuple[Admission, list[TableId]]:
        found = admit(store.read, given, name)
        is_new = hello.token is None and signer.is_guests(token)
        if found.player is None or is_new:
            return found, []
        return found, store.tables_of(found.player, limits.listed_tables)

    found, tables = await club.with_store(look_up)
    if found.player and found.spreads and given.address:
        await club.directory.rate_limit(address, LimitedAction.CHANGES)
        await club.write(sanctions.spread, found.player, given.address)
        club.revocations.offer(Wake())
    player = _check_admitted(club, found)
    name = found.member.handle if found.member else _check_name(hello.name, limits.name_chars)
    if found.name_taken:
        name = _AS_GUEST.read(language).format(name)
    subjects = (player, *filter(None, [given.address]))
    visit = Visit(Peer(outbox, player, name, language), given, subjects)
    note(visit, found)
    try:
        if await club.presence.ask(partial(Arrive, visit)) > found.as_of:
            await refresh(club, visit)
    except BaseException:
        club.presence.offer(Depart(visit))
        raise
    return Entered(visit, token, found, tuple(tables))


def credentials(club: Club, token: str, address: Address | None) -> Credentials:
    signer = club.directory.signer
    subject = address and sanctions.address_subject(signer.hash_address(address))
    return Credentials(signer.player(token), signer.is_guests(token), subject)


async def member_with(club: Club, token: str, address: Address | None) -> Member:
    """The member whose session this is. Someone who is banned still has a right to their data."""
    found = await club.read(admit, credentials(club, token, address))
    if found.member is None:
        _check_admitted(club, found)
        raise accounts.only_a_guest()
    return found.member


def _check_admitted(club: Club, found: Admission) -> PlayerId:
    if found.player is None:
        en, zh = "token: its session has ended. Sign in again.", "token：登录已失效，请重新登录。"
        raise Refusal(Code.BAD_TOKEN, en, zh)
    if found.ban:
        raise banned(found.ban, found.player)
    if club.settings.members_only and not found.member:
        en, zh = "This server is for members only. Sign in.", "本服务器仅限会员，请登录。"
        raise Refusal(Code.MEMBERS_ONLY, en, zh)
    return found.player


async def check_guess(
    club: Club, member: Member | None, handle: str, password: str, address: Address | None
) -> Member:
    """The member, if this is their password. A handle that nobody has is treated just the same."""
    await club.directory.rate_limit(address, LimitedAction.SIGN_INS)
    for key in name_keys(handle):
        await club.presence.ask(partial(Guess, key, address))
    hashed = member.password if member else None
    if not await club.hashing(partial(proofs.is_password, password, hashed)) or member is None:
        raise accounts.wrong_password()
    return member


async def hashed(club: Club, password: str, path: str) -> str:
    proofs.check_password(password, path)
    return str(await club.hashing(partial(proofs.hash_password, password)))


async def _token(club: Club, hello: Hello, address: Address | None) -> str:
    """The hello's own token, or a new one for a guest or for a new session."""
    directory, limits = club.directory, club.settings.limits
    if hello.assertion is None and hello.reset is None and hello.password is None:
        if hello.token is None:
            await directory.rate_limit(address, LimitedAction.IDENTITIES)
        return directory.signer.new_token() if hello.token is None else hello.token
    token = directory.signer.new_session()
    session = directory.signer.player(token)
    if hello.assertion is not None:
        await directory.rate_limit(address, LimitedAction.IDENTITIES)
        assertion = proofs.read_assertion(hello.assertion, club.settings.site_secret)
        await club.write(accounts.vouch, assertion, session, limits.name_chars)
        club.revocations.offer(Wake())
        return token
    handle, password = _check_name(hello.name, limits.name_chars), hello.password or ""
    if hello.reset is not None:
        await directory.rate_limit(address, LimitedAction.SIGN_INS)
        link = proofs.digest(hello.reset)
        await club.read(accounts.to_reset, handle, link)
        await club.write(
            accounts.reset, handle, link, await hashed(club, password, "password"), session
        )
        await club.spread_changes()
    else:
        member = await club.read(accounts.named, handle)
        member = await check_guess(club, member, handle, password, address)
        await club.write(accounts.sign_in, member, session)
    return token


def _check_name(given: str | None, limit: int) -> str:
    if given is None:
        raise Invalid("this is required.", "缺少此项。", "name")
    name = " ".join(given.split()) if printable(given) == given else None
    if name is None:
        raise Invalid("control characters are not allowed.", "不能包含控制字符。", "name")
    if len(name) > limit or is_blank(name):
        raise Invalid(f"expected 1 to {limit} characters.", f"应为 1 至 {limit} 个字。", "name")
    return name
