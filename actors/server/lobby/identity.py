"""Tokens and table ids.

A token is random, and signed with the store's key. So the server knows its own tokens after any
restart without having stored one, and saying hello writes nothing. Seats hold a token's hash.
"""

import hashlib
import hmac
import secrets
from base64 import b32encode, urlsafe_b64encode

from protocol.errors import Code, Refusal
from protocol.ids import PlayerId, TableId

_SESSION = "s"
_PUBLIC_ID_CHARS = 12
# Logs show the first 12 characters, which leaves 100 bits to guess.
_PRIVATE_ID_CHARS = 32


class Signer:
    """Owns the store's secret key, and makes the tokens and ids that depend on it."""

    def __init__(self, key: bytes) -> None:
        self._key = key

    def new_token(self) -> str:
        return self._signed(secrets.token_hex(16))

    def new_session(self) -> str:
        """A member's token, which is good only while the store has its session."""
        return self._signed(_SESSION + secrets.token_hex(16))

    def is_guests(self, token: str) -> bool:
        return not token.startswith(_SESSION)

    def player(self, token: str) -> PlayerId:
        if not same_secret(token, self._signed(token.partition(".")[0])):
            raise Refusal(
                Code.BAD_TOKEN,
                "token: this server did not issue it. Say hello without one.",
                "token：不是本服务器签发的，请不带 token 重新连接。",
            )
        return PlayerId(hashlib.sha256(token.encode()).hexdigest()[:32])

    def rematch_id(self, table: TableId, private: bool) -> TableId:
        """Everyone who asks gets the same id, so that they meet at one table."""
        return _table_id(self._sign(f"rematch {table}"), private)

    def hash_address(self, address: str) -> str:
        """Tells addresses apart in the store, without keeping one there."""
        return self._sign(f"address {address}")[:12].hex()

    def _signed(self, body: str) -> str:
        return f"{body}.{urlsafe_b64encode(self._sign(f'token {body}')[:18]).decode()}"

    def _sign(self, text: str) -> bytes:
        return hmac.digest(self._key, text.encode(), "sha256")


def new_table_id(private: bool) -> TableId:
    return _table_id(secrets.token_bytes(32), private)


def same_secret(given: str | None, expected: str) -> bool:
    return hmac.compare_digest((given or "").encode(), expected.encode())


def _table_id(random: bytes, private: bool) -> TableId:
    return TableId(
        b32encode(random).decode().lower()[: _PRIVATE_ID_CHARS if private else _PUBLIC_ID_CHARS]
    )
