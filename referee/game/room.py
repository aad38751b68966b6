"""Whether the room is too loud for penalties."""

from statistics import median

from referee.game.step import Step

TOO_LOUD_DB = 13.0  # speech this little above the room cannot be judged fairly; from party rounds
LOUDNESS_KEPT = 7  # utterances
LOUDNESS_NEEDED = 3  # before the room is judged
QUIETER_DB = 2.0  # by which the room must improve, so that the referee does not dither


def note_loudness(step: Step, snr_db: float) -> None:
    """A player spoke this far above the room."""
    table = step.table
    table.loudness = [*table.loudness, round(snr_db, 1)][-LOUDNESS_KEPT:]
    too_loud = median(table.loudness) < TOO_LOUD_DB + QUIETER_DB * table.advising
    if len(table.loudness) >= LOUDNESS_NEEDED and too_loud != table.advising:
        table.advising = too_loud
        step.say("too_loud" if too_loud else "quiet_again")
