"""The numbers of the weighing. docs/fairness.md says how they were found."""

from referee.words.frequency import zipf

# How far each look is believed, as a power of its likelihood.
HEARING = {
    "alone": 0.7,  # a first look, with no second
    "first": 0.25,
    "closer": 0.8,
    "mishearing": 3.5,  # the log odds against hearing any sound amiss
    "per_sound": 3.0,  # and against each further one
}

# The log odds of a reading before listening, as the sum of its traits' weights.
TRAITS = {
    "noise": 0.0,
    "remark": -1.0,
    "short_remark": -2.5,
    "stray": -4.5,  # one word that is no turn
    "stray_phrase": -3.0,
    "faint": 3.0,
    "unvoiced": 4.0,
    "unclear": -5.0,
    "garbled": 0.5,
    "gave_up": 1.0,
    "repeat": 2.5,
    "repeat_rare": 0.3,
    "outsider": -0.5,
    "outsider_rare": -0.5,
    "more_words": -1.5,
    "unlisted": 2.0,
    "member": 4.8,
    "member_rare": 0.3,
    "rank": -0.4,
    "rhyme": 3.0,
    "rhyme_rare": -0.5,
    "near_rhyme": -1.0,
    "chosen_word": -2.0,
    "listed_name": 6.5,
    "unlisted_name": 1.0,
    "wrong_letter": -4.0,
    "repeated_name": 3.0,
    "one_name": 1.0,
    "odd_name": -2.5,
    "opening": 1.0,
    "telling": 4.0,
    "part_told": 0.5,
    "blurred": -1.0,
    "unrelated": -1.0,
    "slip": 1.5,
    "small_slip": -1.0,
}

CLEAR = 0.97  # a first look this sure of a legal answer, or of no turn, needs no second
PENALTY = {"lenient": 0.97, "normal": 0.85, "strict": 0.7}  # the chance of a foul that costs a card
DOUBT = {"lenient": 0.5, "normal": 0.25, "strict": 0.15}  # the chance of trouble worth a question
MUDDLED = 0.7  # and the chance of that, or of not having made the answer out
SHAKY = 0.3  # the chance of having lost track, above which the player is confirmed first
TOO_LOUD_DB = 13.0  # speech this little above the room cannot be judged fairly


def word_traits(name: str, text: str) -> dict[str, float]:
    """Recognisers favour common words, and so do players, each to their own degree."""
    return {f"{name}_rare": min(max(4.5 - zipf(text), 0.0), 3.5)}


def unlisted_traits(text: str) -> dict[str, float]:
    return {"outsider": 1, "more_words": text.count(" "), **word_traits("outsider", text)}
