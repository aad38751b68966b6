"""The numbers of the weighing. docs/fairness.md says how they were found."""

from referee.words.frequency import zipf

# How far each look is believed, as a power of its likelihood.
HEARING = {
    "alone": 2.4,  # a first look, with no second
    "first": 0.84,
    "closer": 2.3,
    "unsure": 0.46,  # how quickly a look is believed less as its garble grows
    "spread": 0.3,  # a power of each guess's chance; below 1, the runners-up count for more
    "mishearing": 2.2,  # the log odds against hearing any sound amiss
    "per_sound": 0.61,  # and against each further one
}

# The log odds of a reading before listening, as the sum of its traits' weights.
TRAITS = {
    "noise": 4.8,
    "remark": 3.5,
    "short_remark": 3.9,
    "stray": -6.0,  # one word that is no turn
    "stray_phrase": -3.5,
    "faint": 3.0,
    "unvoiced": 8.1,
    "din": -7.8,  # no speech, whatever was guessed
    "din_garbled": 1.8,
    "garbled_talk": -1.7,
    "suggested": -0.76,  # an example from the prompt
    "suggested_garbled": -0.88,
    "weak": 18.6,
    "unlike": -4.8,  # the share of its sounds that no leading guess has
    "hurried": -0.71,
    "unclear": -1.7,
    "garbled": 1.2,
    "gave_up": 4.0,
    "repeat": 5.0,
    "repeat_rare": 1.23,
    "outsider": 1.34,
    "outsider_rare": -0.52,
    "no_rhyme": 1.07,
    "more_words": -0.7,
    "unlisted": 4.0,
    "member": 8.6,
    "member_rare": 1.6,
    "rank": -1.13,
    "rhyme": 6.9,
    "rhyme_rare": -1.08,
    "near_rhyme": -1.0,
    "chosen_word": 0.0,
    "listed_name": 8.7,
    "unlisted_name": 3.5,
    "wrong_letter": -3.0,
    "repeated_name": 3.5,
    "one_name": 6.5,
    "odd_name": 1.6,
    "opening": 7.3,
    "telling": 11.1,
    "part_told": 6.5,
    "blurred": -6.3,
    "unrelated": -3.8,
    "slip": 3.3,
    "reordered": 10.2,
    "shortened": 2.8,
}

CLEAR = 0.97  # a first look this sure of a legal answer, or of no turn, needs no second
PENALTY = {"lenient": 0.9, "normal": 0.72, "strict": 0.55}  # the chance of a foul that costs a card
DOUBT = {"lenient": 0.4, "normal": 0.18, "strict": 0.1}  # the chance of trouble worth a question
MUDDLED = 0.7  # and the chance of that, or of not having made the answer out
SHAKY = 0.3  # the chance of having lost track, above which the player is confirmed first
TOO_LOUD_DB = 13.0  # speech this little above the room cannot be judged fairly


def word_traits(name: str, text: str) -> dict[str, float]:
    """Recognisers favour common words, and so do players, each to their own degree."""
    return {f"{name}_rare": min(max(4.5 - zipf(text), 0.0), 3.5)}


def unlisted_traits(text: str) -> dict[str, float]:
    return {"outsider": 1, "more_words": text.count(" "), **word_traits("outsider", text)}
