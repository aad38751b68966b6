"""The numbers of the weighing. docs/fairness.md says how they were found."""

from referee.words.frequency import zipf

# How far each look is believed, as a power of its likelihood.
HEARING = {
    "alone": 3.4,  # a first look, with no second
    "first": 0.88,
    "closer": 3.0,
    "unsure": 0.23,  # how quickly a look is believed less as its garble grows
    "spread": 0.28,  # a power of each guess's chance; below 1, the runners-up count for more
    "mishearing": 1.7,  # the log odds against hearing any sound amiss
    "per_sound": 0.48,  # and against each further one
}

# The log odds of a reading before listening, as the sum of its traits' weights.
TRAITS = {
    "noise": 4.8,
    "remark": 1.9,
    "short_remark": 2.0,
    "stray": -5.8,  # one word that is no turn
    "stray_phrase": -3.5,
    "faint": 3.0,
    "unvoiced": 0.16,
    "unvoiced_noise": 6.8,
    "din": -5.4,  # no speech, whatever was guessed
    "din_garbled": 1.8,
    "garbled_talk": -0.52,
    "garbled_foul": 0.03,
    "suggested": -1.17,  # an example from the prompt
    "suggested_garbled": -0.71,
    "weak": 13.1,
    "hurried": -0.94,
    "unclear": -2.4,
    "garbled": 1.37,
    "gave_up": 1.0,
    "repeat": 3.9,
    "repeat_rare": 1.15,
    "outsider": 1.26,
    "outsider_rare": -0.53,
    "more_words": -0.54,
    "unlisted": 2.0,
    "member": 5.2,
    "member_rare": 0.28,
    "rank": -0.2,
    "rhyme": 5.7,
    "rhyme_rare": -1.09,
    "near_rhyme": -1.0,
    "chosen_word": -2.0,
    "listed_name": 9.4,
    "unlisted_name": 2.5,
    "wrong_letter": -3.8,
    "repeated_name": 4.7,
    "one_name": 5.0,
    "odd_name": 0.24,
    "opening": 4.4,
    "telling": 10.4,
    "part_told": 4.0,
    "blurred": -4.7,
    "unrelated": -2.9,
    "slip": 2.0,
    "reordered": 7.0,
    "shortened": 2.5,
    "small_slip": 0.22,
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
