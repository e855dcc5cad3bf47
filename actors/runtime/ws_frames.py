"""The WebSocket frames (RFC 6455) that the server makes itself. trio-websocket does all reading."""

# The first byte of a frame that is a whole message, with no extension.
_TEXT, _CLOSE, _PING = 0x81, 0x88, 0x89

_TWO_BYTE_SIZE, _EIGHT_BYTE_SIZE = 126, 127
_CONTROL_BYTES = 125

PING_FRAME = bytes((_PING, 0))


def text_frame(payload: bytes) -> bytes:
    """A server's frames are not masked, so one framing serves every viewer."""
    size = len(payload)
    if size < _TWO_BYTE_SIZE:
        return bytes((_TEXT, size)) + payload
    if size < 1 << 16:
        return bytes((_TEXT, _TWO_BYTE_SIZE, size >> 8, size & 255)) + payload
    return bytes((_TEXT, _EIGHT_BYTE_SIZE)) + size.to_bytes(8) + payload


def close_frame(code: int, reason: str) -> bytes:
    payload = (code.to_bytes(2) + reason.encode("ascii", "replace"))[:_CONTROL_BYTES]
    return bytes((_CLOSE, len(payload))) + payload
