"""Open the screen in the user's browser."""

import os
import subprocess
import sys
import threading


def open_page(url: str) -> bool:
    """Whether it was tried. Without a display, a text browser would take over the terminal."""
    windowed = sys.platform in ("win32", "darwin")
    if not (windowed or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return False
    # In a process of its own, so that the browser neither prints here nor dies of our Ctrl-C.
    try:
        child = subprocess.Popen(
            [sys.executable, "-m", "webbrowser", "-t", url],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
    except OSError:
        return False
    threading.Thread(target=child.wait, daemon=True).start()
    return True
