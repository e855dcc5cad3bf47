"""What a person types: whole lines from a pipe, or keys from a terminal."""

import os
import re
import sys
from codecs import getincrementaldecoder
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager

import trio

MAX_LINE = 4000

# A key is an escape sequence, such as an arrow, or else one character.
_KEY = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\x1bO.|.", re.DOTALL)
_ERASE, _ERASE_WORD, _ERASE_LINE, _END = "\x7f\x08", "\x17", "\x15", "\x04"
_UP = ("\x1b[A", "\x1bOA")


class LineEditor:
    """Owns the line being typed, since each redraw would wipe the terminal's own editing."""

    def __init__(self) -> None:
        self.typed = ""
        self._previous = ""

    def press(self, keys: str) -> Iterator[str]:
        """The lines that these keys complete. Ctrl-D on an empty line raises `EOFError`."""
        for key in _KEY.findall(keys):
            if key in "\r\n":
                line, self.typed = self.typed, ""
                self._previous = line or self._previous
                yield line
            elif key in _ERASE:
                self.typed = self.typed[:-1]
            elif key == _ERASE_WORD:
                self.typed = re.sub(r"\S*\s*$", "", self.typed, count=1)
            elif key == _ERASE_LINE:
                self.typed = ""
            elif key == _END and not self.typed:
                raise EOFError
            elif key in _UP:
                self.typed = self._previous
            elif (key.isprintable() or key.isspace()) and len(self.typed) < MAX_LINE:
                self.typed += key if key.isprintable() else " "


async def read_keys(descriptor: int) -> AsyncGenerator[str, None]:
    """Text as it arrives, until the end. In a thread, since a file cannot be waited for."""
    decoder = getincrementaldecoder("utf-8-sig")(errors="replace")
    while data := await trio.to_thread.run_sync(_read, descriptor, abandon_on_cancel=True):
        yield decoder.decode(data)


def _read(descriptor: int) -> bytes:
    try:
        return os.read(descriptor, 4096)
    except OSError:  # The terminal has gone.
        return b""


@contextmanager
def key_by_key(descriptor: int) -> Iterator[None]:
    """Turn off the terminal's echo and editing. Ctrl-C still interrupts."""
    if sys.platform == "win32":
        raise OSError("This needs a POSIX terminal.")
    import termios
    import tty

    saved = termios.tcgetattr(descriptor)
    try:
        tty.setcbreak(descriptor, termios.TCSANOW)
        yield
    finally:
        if os.isatty(descriptor):
            termios.tcsetattr(descriptor, termios.TCSANOW, saved)
