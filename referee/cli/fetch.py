"""`referee fetch`: get the models now."""

from argparse import Namespace

from referee.hearing import models
from referee.hearing.speakers import voice_encoder


def run(args: Namespace) -> int:
    if args.engine == "vosk":
        from referee.hearing.engines.vosk import find_model

        find_model(args.model or "fetch")
    else:
        models.whisper(args.model or models.FIRST_LOOK)
        if args.second_model != "none":
            models.whisper(args.second_model or models.SECOND_LOOK)
    voice_encoder.weights()
    print(f"The models are in {models.cache()}")
    return 0
