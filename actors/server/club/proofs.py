"""Passwords, and the assertions of the host's site. The libraries are imported when first used."""

import hashlib
import unicodedata
from functools import cache
from typing import TYPE_CHECKING

from actors.club.accounts import Assertion
from protocol.club import Account
from protocol.errors import Code, Invalid, Refusal

if TYPE_CHECKING:
    from argon2 import PasswordHasher

LEAST_PASSWORD_CHARS = 8
_SUBJECT_CHARS = 200


def check_password(password: str, path: str) -> None:
    if len(password) < LEAST_PASSWORD_CHARS:
        en = f"use at least {LEAST_PASSWORD_CHARS} characters."
        raise Invalid(en, f"至少需要 {LEAST_PASSWORD_CHARS} 个字符。", path)


def hash_password(password: str) -> str:
    """It takes tens of milliseconds, so call it in a thread."""
    return _hasher().hash(_as_typed(password))


def is_password(password: str, hashed: str | None) -> bool:
    """It takes as long with no hash, so that the time does not show which handles exist."""
    from argon2.exceptions import VerificationError

    if hashed is None:
        hash_password(password)
        return False
    try:
        return _hasher().verify(hashed, _as_typed(password))
    except VerificationError:
        return False


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:32]


def read_assertion(text: str, secret: str | None) -> Assertion:
    import jwt

    if secret is None:
        raise _bad_assertion("this server was started without a site secret")
    try:
        claims = jwt.decode(
            text,
            secret,
            algorithms=["HS256"],
            audience="teahouse",
            # A site whose clock is a second ahead would otherwise have every `iat` refused.
            options={"require": ["sub", "name", "exp", "jti"], "verify_iat": False},
        )
        expires = float(claims["exp"])
    except (jwt.InvalidTokenError, OverflowError, TypeError) as error:
        raise _bad_assertion(str(error)[:100].rstrip(".")) from None
    subject, name, unique = claims["sub"], claims["name"], claims["jti"]
    texts = all(isinstance(each, str) and each for each in (subject, name, unique))
    if not texts or len(subject) > _SUBJECT_CHARS or not (subject + unique).isprintable():
        raise _bad_assertion("sub, name and jti must be plain text")
    account: Account = "bot" if claims.get("bot") is True else "member"
    return Assertion(digest(unique), expires, subject, name, account)


def _bad_assertion(cause: str) -> Refusal:
    return Refusal(
        Code.BAD_SIGN_IN, f"assertion: {cause}.", f"assertion：登录凭证无效（{cause}）。"
    )


def _as_typed(password: str) -> str:
    """Keyboards differ in how they write the same accent or full-width letter."""
    return unicodedata.normalize("NFKC", password)


@cache
def _hasher() -> "PasswordHasher":
    from argon2 import PasswordHasher

    # The library's defaults take 64 MiB and four cores, which the tables need.
    return PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
