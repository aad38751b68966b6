"""The numbers of the weighing. docs/fairness.md says how they were found."""

from referee.words.frequency import zipf

# How far each look is believed, as a power of its likelihood.
HEARING = {
    "alone": 3.1,  # a first look, with no second
    "first": 0.74,
    "closer": 2.8,
    "spread": 0.29,  # a power of each guess's chance; below 1, the runners-up count for more
    "mishearing": 1.6,  # the log odds against hearing any sound amiss
    "per_sound": 0.32,  # and against each further one
}

# The log odds of a reading before listening, as the sum of its traits' weights.
TRAITS = {
    "noise": 2.2,
    "remark": 0.63,
    "short_remark": 0.01,
    "stray": -5.5,  # one word that is no turn
    "stray_phrase": -3.4,
    "faint": 3.0,
    "unvoiced": 1.05,
    "unvoiced_noise": 6.1,
    "din": -6.8,  # no speech, whatever was guessed
    "din_garbled": 1.7,
    "garbled_talk": -0.22,
    "garbled_foul": -0.34,
    "suggested": -2.3,  # an example from the prompt
    "hurried": -1.13,
    "unclear": -4.0,
    "garbled": 0.99,
    "gave_up": 1.0,
    "repeat": 2.4,
    "repeat_rare": 0.67,
    "outsider": -0.02,
    "outsider_rare": -0.59,
    "more_words": -0.82,
    "unlisted": 2.0,
    "member": 2.9,
    "member_rare": 0.38,
    "rank": -0.2,
    "rhyme": 3.7,
    "rhyme_rare": -1.1,
    "near_rhyme": -1.0,
    "chosen_word": -2.0,
    "listed_name": 7.2,
    "unlisted_name": 1.0,
    "wrong_letter": -3.7,
    "repeated_name": 4.0,
    "one_name": 1.0,
    "odd_name": -0.99,
    "opening": 2.5,
    "telling": 7.6,
    "part_told": 0.5,
    "blurred": -2.5,
    "unrelated": -2.2,
    "slip": 1.36,
    "small_slip": -1.05,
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
