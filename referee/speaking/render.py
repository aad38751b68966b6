"""The child process that turns text into sound files with pyttsx3.

It reads one JSON request a line, `[text, path]`, and replies with a line: empty, or the error.
"""

import json
import os
import sys
import threading

WORDS_PER_MINUTE = 175
PATIENCE_S = 60.0  # the parent gives up far sooner; this ends a process that has lost its parent


def render(text: str, path: str) -> None:
    import pyttsx3

    engine = pyttsx3.Engine()  # a fresh one: on Windows, a used one stays silent
    finished = threading.Event()  # on Linux, `runAndWait` returns before the file is written
    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.setProperty("rate", WORDS_PER_MINUTE)
    engine.save_to_file(text, path)
    engine.runAndWait()
    if not finished.wait(PATIENCE_S):
        raise TimeoutError("the speech engine never finished")


def serve() -> None:
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # pyttsx3 prints
    for request in sys.stdin:
        try:
            render(*json.loads(request))
            print(file=replies, flush=True)
        except Exception as error:  # whatever the platform's driver raises
            print(
                " ".join(f"{str(error) or type(error).__name__}".split()), file=replies, flush=True
            )


if __name__ == "__main__":
    serve()
