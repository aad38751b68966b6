"""Fetch a Whisper model, in a process that gives way to the game."""

import os
import sys

from referee import models

if hasattr(os, "nice"):
    os.nice(15)
models.whisper(sys.argv[1])
