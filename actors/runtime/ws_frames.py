"""The few WebSocket frames (RFC 6455) that are on the path of every move."""

# The first byte of a frame that is a whole message, with no extension.
TEXT, CLOSE, PING, PONG = 0x81, 0x88, 0x89, 0x8A

_MASKED = 0x80
_TWO_BYTE_SIZE, _EIGHT_BYTE_SIZE = 126, 127
_CONTROL_BYTES = 125

PING_FRAME = bytes((PING, 0))


def text_frame(payload: bytes) -> bytes:
    """A server's frames are not masked, so one framing serves every viewer."""
    size = len(payload)
    if size < _TWO_BYTE_SIZE:
        return bytes((TEXT, size)) + payload
    if size < 1 << 16:
        return bytes((TEXT, _TWO_BYTE_SIZE, size >> 8, size & 255)) + payload
    return bytes((TEXT, _EIGHT_BYTE_SIZE)) + size.to_bytes(8) + payload


def control_frame(kind: int, payload: bytes) -> bytes:
    return bytes((kind, len(payload))) + payload


def close_frame(code: int, reason: str) -> bytes:
    payload = (code.to_bytes(2) + reason.encode("ascii", "replace"))[:_CONTROL_BYTES]
    return control_frame(CLOSE, payload)


def split_frame(data: bytes, limit_bytes: int) -> tuple[int, bytes, bytes] | None:
    """The kind and payload of a client's first frame, and the bytes after it.

    None unless it is all here, and is a well-formed text or control frame within the limit.
    """
    if len(data) < 2 or (kind := data[0]) not in (TEXT, PING, PONG, CLOSE):
        return None
    size, start = data[1] - _MASKED, 6
    if size == _TWO_BYTE_SIZE and kind == TEXT:
        size, start = int.from_bytes(data[2:4]), 8
        if size < _TWO_BYTE_SIZE:
            return None
    elif not 0 <= size < _TWO_BYTE_SIZE:
        return None
    end = start + size
    if size > limit_bytes or end > len(data):
        return None
    mask = (data[start - 4 : start] * (size // 4 + 1))[:size]
    payload = (int.from_bytes(data[start:end]) ^ int.from_bytes(mask)).to_bytes(size)
    return kind, payload, data[end:]
