"""Windows' console and pipes, which have no termios and cannot be selected."""

import sys

SPECIAL = "\x00\xe0"  # an arrow or a function key comes as one of these, and then a letter


def key() -> str:
    """Waits for one. It is empty for a key that types nothing."""
    if sys.platform != "win32":  # for the type checker
        raise NotImplementedError
    import msvcrt

    pressed = msvcrt.getwch()
    if pressed in SPECIAL:
        try:  # \xe0 is also "à". Only after a special key is the one place to put a key back taken
            msvcrt.ungetwch(" ")
        except OSError:
            pressed = ""
        msvcrt.getwch()
    elif "\ud800" <= pressed < "\udc00":  # half of an emoji
        halves = (pressed + msvcrt.getwch()).encode("utf-16", "surrogatepass")
        pressed = halves.decode("utf-16", "ignore")
    return pressed


def input_waits() -> bool:
    """Whether standard input can be read without waiting."""
    if sys.platform != "win32":
        raise NotImplementedError
    import _winapi
    import msvcrt

    if sys.stdin.isatty():
        return bool(msvcrt.kbhit())
    try:
        return _winapi.PeekNamedPipe(msvcrt.get_osfhandle(sys.stdin.fileno()))[0] != 0
    except OSError:  # a file, or a pipe that has been closed
        return True
