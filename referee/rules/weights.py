"""The numbers of the weighing. docs/fairness.md says how they were found."""

from referee.words.frequency import zipf

# How far each look is believed, as a power of its likelihood.
HEARING = {
    "alone": 2.5,  # a first look, with no second
    "first": 0.79,
    "closer": 2.5,
    "unsure": 0.43,  # how quickly a look is believed less as its garble grows
    "spread": 0.29,  # a power of each guess's chance; below 1, the runners-up count for more
    "mishearing": 2.2,  # the log odds against hearing any sound amiss
    "per_sound": 0.53,  # and against each further one
}

# The log odds of a reading before listening, as the sum of its traits' weights.
TRAITS = {
    "noise": 4.8,
    "remark": 3.3,
    "short_remark": 3.6,
    "stray": -5.9,  # one word that is no turn
    "stray_phrase": -3.5,
    "faint": 3.0,
    "unvoiced": 7.9,
    "din": -6.8,  # no speech, whatever was guessed
    "din_garbled": 1.7,
    "garbled_talk": -1.27,
    "suggested": -0.9,  # an example from the prompt
    "suggested_garbled": -0.9,
    "weak": 17.7,
    "unlike": -4.8,  # the share of its sounds that no leading guess has
    "hurried": -0.84,
    "unclear": -1.44,
    "garbled": 1.17,
    "gave_up": 4.0,
    "repeat": 5.1,
    "repeat_rare": 1.17,
    "outsider": 1.5,
    "outsider_rare": -0.49,
    "no_rhyme": 0.98,
    "more_words": -0.64,
    "unlisted": 4.0,
    "member": 5.9,
    "member_rare": 0.26,
    "rank": -0.2,
    "rhyme": 7.1,
    "rhyme_rare": -1.08,
    "near_rhyme": -1.0,
    "chosen_word": 0.0,
    "listed_name": 9.3,
    "unlisted_name": 3.5,
    "wrong_letter": -3.3,
    "repeated_name": 3.9,
    "one_name": 6.5,
    "odd_name": 1.7,
    "opening": 6.9,
    "telling": 11.0,
    "part_told": 6.5,
    "blurred": -6.0,
    "unrelated": -3.6,
    "slip": 3.2,
    "reordered": 9.6,
    "shortened": 3.4,
}

CLEAR = 0.97  # a first look this sure of a legal answer, or of no turn, needs no second
PENALTY = {"lenient": 0.9, "normal": 0.72, "strict": 0.55}  # the chance of a foul that costs a card
DOUBT = {"lenient": 0.5, "normal": 0.25, "strict": 0.15}  # the chance of trouble worth a question
MUDDLED = 0.7  # and the chance of that, or of not having made the answer out
SHAKY = 0.3  # the chance of having lost track, above which the player is confirmed first
TOO_LOUD_DB = 13.0  # speech this little above the room cannot be judged fairly


def word_traits(name: str, text: str) -> dict[str, float]:
    """Recognisers favour common words, and so do players, each to their own degree."""
    return {f"{name}_rare": min(max(4.5 - zipf(text), 0.0), 3.5)}


def unlisted_traits(text: str) -> dict[str, float]:
    return {"outsider": 1, "more_words": text.count(" "), **word_traits("outsider", text)}
