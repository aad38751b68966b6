"""The child process that turns text into sound files: with pyttsx3, or the Piper model given.

It reads one JSON request a line, `[text, path]`, and replies with a line: empty, or the error.
"""

import json
import os
import sys
import threading
from collections.abc import Callable
from pathlib import Path

WORDS_PER_MINUTE = 175
PATIENCE_S = 60.0  # the parent gives up far sooner; this ends a process that has lost its parent


def render(text: str, path: str) -> None:
    import pyttsx3

    engine = pyttsx3.Engine()  # a fresh one: on Windows, a used one stays silent
    finished, errors = threading.Event(), []

    def fail(exception: Exception, **_: object) -> None:
        errors.append(exception)
        finished.set()

    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.connect("error", fail)  # pyttsx3 raises nothing
    engine.setProperty("rate", WORDS_PER_MINUTE)
    engine.save_to_file(text, path)
    engine.runAndWait()
    # espeak's driver returns before the file is written. SAPI5's has written it, and never says so.
    if engine.driver_name != "sapi5" and not finished.wait(PATIENCE_S):
        raise TimeoutError("the speech engine never finished")
    if errors and not os.path.exists(path):
        raise errors[0]


def serve(model: str | None = None) -> None:
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # pyttsx3 prints
    speak: Callable[[str, str], None] = render
    try:
        if model:
            from referee.speech.piper import Piper

            speak = Piper(Path(model)).save
    except Exception as error:  # a damaged model fails in its library's own way
        sys.stdin.readline()
        print(_cause(error), file=replies, flush=True)
        return
    for request in sys.stdin:
        try:
            speak(*json.loads(request))
            print(file=replies, flush=True)
        except Exception as error:  # whatever the platform's driver raises
            print(_cause(error), file=replies, flush=True)


def _cause(error: Exception) -> str:
    return " ".join(str(error).split()) or type(error).__name__


if __name__ == "__main__":
    serve(*sys.argv[1:])
