"""Being told to stop: by Ctrl-C, by the system, or by the terminal closing."""

import os
import signal

# Windows has no SIGHUP, and sends SIGBREAK when its console closes.
SIGNALS = ("SIGTERM", "SIGHUP", "SIGBREAK")


def stop_on_signals() -> None:
    """Each acts as Ctrl-C does, once: a closing terminal sends several, and clean-up must end."""
    terminals = [descriptor for descriptor in (0, 1, 2) if os.isatty(descriptor)]
    stopping = False

    def stop(*_: object) -> None:
        nonlocal stopping
        for descriptor in terminals:
            if not os.isatty(descriptor):  # it has closed, and every write would fail
                os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        if not stopping:
            stopping = True
            raise KeyboardInterrupt

    for name in SIGNALS:
        number = getattr(signal, name, None)
        if number and signal.getsignal(number) != signal.SIG_IGN:  # as under `nohup`
            signal.signal(number, stop)
