"""In place of `sounddevice`, for a program under test: a microphone in a room where nobody talks.

With no loudspeaker there is nothing to say or to hear, so a game moves as fast as it is clicked.
"""

import sys
import threading
import time

from fake_card import FakeCard

card = sys.modules[__name__] = FakeCard(speakers=False)


def keep_time():
    while True:
        time.sleep(0.02)
        card.advance()


threading.Thread(target=keep_time, daemon=True).start()
