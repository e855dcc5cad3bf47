from hypothesis import given
from hypothesis import strategies as st
from wsproto.frame_protocol import FrameProtocol, Opcode, ParseFailed

from actors.runtime.ws_frames import CLOSE, PING, PONG, TEXT, split_frame

LIMIT = 1000
KINDS = {Opcode.TEXT: TEXT, Opcode.PING: PING, Opcode.PONG: PONG}


def from_client(text):
    return bytes(FrameProtocol(client=True, extensions=[]).send_data(text))


@given(st.text(max_size=250), st.binary(max_size=8))
def test_a_text_frame_is_split_from_what_follows_it(text, rest):
    assert split_frame(from_client(text) + rest, LIMIT) == (TEXT, text.encode(), rest)


def test_a_frame_that_is_cut_short_or_too_long_is_left_to_the_library():
    frame = from_client("x" * 300)

    assert split_frame(frame, 300) == (TEXT, b"x" * 300, b"")
    assert split_frame(frame, 299) is None
    assert not any(split_frame(frame[:end], 300) for end in range(len(frame)))


def test_no_header_is_accepted_that_the_library_would_read_otherwise():
    accepted = 0
    for first in range(256):
        for second in (0, 5, 125, 126, 127, 128, 133, 253, 254, 255):
            for size in (b"\x00\x05", b"\x00\x7e"):
                data = bytes((first, second)) + size + b"\x01\x02\x03\x04" + b"a" * 130
                if split := split_frame(data, LIMIT):
                    accepted += 1
                    # What a close frame says is for the reader to judge.
                    assert split[0] == CLOSE or split[:2] == as_the_library_reads(data)
    assert accepted == 4 * 3 * 2 + 1


def as_the_library_reads(data):
    protocol = FrameProtocol(client=False, extensions=[])
    protocol.receive_bytes(data)
    try:
        frame = next(protocol.received_frames())
    except ParseFailed as error:
        return error
    payload = frame.payload
    return KINDS[frame.opcode], payload.encode() if isinstance(payload, str) else payload
