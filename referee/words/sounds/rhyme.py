"""Whether an answer rhymes with the chosen word."""

from collections import defaultdict
from itertools import product

from referee.words import lexicon
from referee.words.finding import Finding, Fit
from referee.words.frequency import common_words, zipf
from referee.words.sounds.pronunciation import homophones, in_dictionary, pronunciations, recorded
from referee.words.sounds.rimes import last_syllables, merge_somewhere, rimes, rimes_of, syllables
from referee.words.text import tokens, word_set

NEAR_RHYME = {"lenient": Fit.YES, "normal": Fit.UNSURE, "strict": Fit.NO}
FAINT_RHYME = {"lenient": Fit.UNSURE, "normal": Fit.NO, "strict": Fit.NO}
STRICTNESSES = tuple(NEAR_RHYME)

INVENTED_ZIPF = 1.3  # a word this rare, and in no dictionary, may have been made up to rhyme
GUESSED_ZIPF = 3.0  # below this, words outside CMUdict are mostly typing slips and initials
EVERYDAY_ZIPF = 3.0  # a rhyme that a player might think of
ENOUGH_RHYMES = 4  # once round a small table

# Consonants that can stand for each other in a near rhyme: time and line, cat and cap.
SIMILAR = tuple(
    word_set(group)
    for group in (
        *("M N NG", "P T K", "B D G", "F TH S SH", "V DH Z ZH", "CH SH JH ZH"),
        *("P B", "T D", "K G", "F V", "S Z", "TH DH", "B V", "D DH"),
    )
)
ENDINGS = word_set("S Z T D")  # what an inflection adds: cat and hats
SAME_ENDING = {"ER": "R", "AO": "AA", "IH": "AH", "EH": "AH", "UH": "AH"}


def rhymes(chosen: str, answer: str, strictness: str = "normal") -> Finding:
    """Judge a rhyme by its last words. That an answer is the chosen word is for `repeats`.

    A guessed pronunciation never gives NO.
    """
    if strictness not in STRICTNESSES:
        raise ValueError(f"strictness must be one of {', '.join(STRICTNESSES)}")
    wanted, given = rimes(chosen), rimes(answer)
    if not wanted or not given:
        return Finding(Fit.UNSURE, f"cannot tell how '{answer if wanted else chosen}' sounds")
    word, reply = tokens(chosen)[-1], tokens(answer)[-1]
    if wanted & given:
        if not in_dictionary(reply) and zipf(reply) < INVENTED_ZIPF:
            return Finding(Fit.UNSURE, f"{reply} rhymes with {word}, but may not be a word")
        return Finding(Fit.YES, f"{reply} rhymes with {word}")
    finding = _imperfect(word, reply, list(product(wanted, given)), strictness)
    guessed = [one for one in (word, reply) if not in_dictionary(one)]
    if finding.fit is Fit.NO and guessed:
        return Finding(Fit.UNSURE, f"the sound of {guessed[0]} is only a guess")
    return finding


def _imperfect(word: str, reply: str, pairs: list[tuple[str, str]], strictness: str) -> Finding:
    if any(merge_somewhere(*pair) for pair in pairs):
        fit = Fit.YES if strictness == "lenient" else Fit.UNSURE
        return Finding(fit, f"{reply} rhymes with {word} in some accents")
    if any(_is_near(*pair) for pair in pairs):
        return Finding(NEAR_RHYME[strictness], f"{reply} is a near rhyme for {word}")
    if last_syllables(word) & last_syllables(reply):
        return Finding(NEAR_RHYME[strictness], f"{reply} ends like {word}, but off the stress")
    if any(first[:2] == second[:2] for first, second in pairs):
        return Finding(FAINT_RHYME[strictness], f"{reply} shares only a vowel with {word}")
    return Finding(Fit.NO, f"{reply} does not rhyme with {word}")


def _is_near(first: str, second: str) -> bool:
    """The same stressed vowel, and a similar ending."""
    if first[:2] != second[:2]:
        return False
    if syllables(first) > 1 or syllables(second) > 1:
        return syllables(first) == syllables(second) or first[-2:] == second[-2:]
    short, long = sorted((first.split()[1:], second.split()[1:]), key=len)
    if _all_similar(short, long):
        return True
    if long[-1] in ENDINGS and _all_similar(short, long[:-1]):
        return True
    return bool(short) and any(long[:at] + long[at + 1 :] == short for at in range(len(long)))


def _all_similar(first: list[str], second: list[str]) -> bool:
    return len(first) == len(second) and all(
        one == other or any({one, other} <= group for group in SIMILAR)
        for one, other in zip(first, second, strict=True)
    )


@lexicon.cached("pronunciations", size=64)
def rhymes_for(chosen: str) -> tuple[str, ...]:
    """The real words that rhyme, commonest first, without the chosen word and its homophones."""
    wanted = rimes(chosen)
    endings = {_ending(rime) for rime in wanted}
    ranked = {entry for one in endings for rime in wanted for entry in _by_rime(one).get(rime, ())}
    return tuple(word for _, word in sorted(ranked) if not homophones(word, chosen))


def hard_to_rhyme(chosen: str) -> bool:
    """Whether a table would run out of rhymes at once, as with "orange"."""
    commonest = [word for word in rhymes_for(chosen) if "'" not in word][:ENOUGH_RHYMES]
    return len(commonest) < ENOUGH_RHYMES or zipf(commonest[-1]) < EVERYDAY_ZIPF


def _ending(sounds: str) -> str:
    """The last sound, which no accent merger turns into a sound with another ending."""
    last = sounds.rpartition(" ")[2].rstrip("012")
    return SAME_ENDING.get(last, last)


@lexicon.cached("pronunciations")
def _by_ending() -> dict[str, list[tuple[int, str]]]:
    """Real words with their frequency rank. Rimes cost more, so they wait until they are needed."""
    worth_guessing = len(common_words(GUESSED_ZIPF))
    found = defaultdict(list)
    for rank, word in enumerate(common_words()):
        if word.isascii() and word.replace("'", "").isalpha():
            variants = recorded(word) or (pronunciations(word) if rank < worth_guessing else ())
            for ending in {_ending(phones[-1]) for phones in variants}:
                found[ending].append((rank, word))
    return dict(found)


@lexicon.cached("pronunciations", size=8)
def _by_rime(ending: str) -> dict[str, list[tuple[int, str]]]:
    found = defaultdict(list)
    for rank, word in _by_ending().get(ending, ()):
        for rime in rimes_of(recorded(word) or pronunciations(word), word):
            found[rime].append((rank, word))
    return dict(found)
