"""`referee fetch`: get the models now."""

from argparse import Namespace

from referee import models
from referee.recognition import engines
from referee.speech import choice


def run(args: Namespace) -> int:
    voice = choice.chosen(args.voice)
    engines.engine(args.engine).fetch(args.model, args.second_model)
    models.sentence_encoder()
    choice.fetch(voice)
    print(f"The models are in {models.cache()}")
    return 0
