"""Whether an answer repeats an earlier one. Looking alike is never enough: Niger, Nigeria.

Sounds are not compared: between two speakers, time-warped cepstra pick the same word from among its
rhymes less than half of the time.
"""

import re

from rapidfuzz import fuzz
from rapidfuzz.distance import OSA

from referee.words import lexicon
from referee.words.categories.catalogue import built_in, homes
from referee.words.categories.lookup import Category, fits
from referee.words.categories.meanings import kinds
from referee.words.finding import Finding, Fit
from referee.words.frequency import zipf
from referee.words.inflection import bare_words, gerunds, key, same_lemma, singulars
from referee.words.names.famous import find_name, is_first_name, same_but_for_spelling
from referee.words.names.name_lists import nicknames
from referee.words.names.name_parts import core, parts
from referee.words.sounds.pronunciation import homophones, in_dictionary, pronunciations, unstressed
from referee.words.sounds.rimes import CLITICS
from referee.words.text import plain, tokens

GAMES = ("categories", "rhyme", "names")
MISSPELLING_ZIPF = 2.8  # a commoner word is meant as it is written
CLOSE_NAME_RATIO = 87  # about one letter in eight
VARIANT_LETTERS = 6  # in a shorter word, one letter makes another word


# Each guess is compared with each earlier answer, under several hypotheses about the round.
@lexicon.cached("categories", "names", "pronunciations", size=8192)
def repeats(game: str, earlier: str, new: str, category: Category | None = None) -> Finding:
    """Judge one pair. Without a category, aliases are looked up in all the lists."""
    if game not in GAMES:
        raise ValueError(f"the game must be one of {', '.join(GAMES)}")
    if not tokens(earlier) or not tokens(new):
        return Finding(Fit.UNSURE, "there are no words to compare")
    if game == "names":
        return _in_names(earlier, new)
    if game == "rhyme":
        return _in_rhyme(plain(earlier), plain(new))
    return _in_categories(plain(earlier), plain(new), category)


def _different(earlier: str, new: str) -> Finding:
    return Finding(Fit.NO, f"{new} is not {earlier}")


def _in_rhyme(earlier: str, new: str) -> Finding:
    if key(earlier) == key(new):
        return Finding(Fit.YES, f"{new} has been said")
    first, second = _rhyming_words(earlier), _rhyming_words(new)
    if same_lemma(first, second):
        return Finding(Fit.YES, f"{second} is the same word as {first}")
    return _by_sound(earlier, new) or _by_sound(first, second) or _different(earlier, new)


def _rhyming_words(answer: str) -> str:
    words = answer.split()
    return " ".join(words[-2:]) if words[-1] in CLITICS else words[-1]


def _in_categories(earlier: str, new: str, category: Category | None) -> Finding:
    if key(earlier) == key(new):
        member = category and category.member(new)
        return Finding(Fit.YES, f"{new} has been said", member.name if member else "")
    if category and (first := category.member(earlier)) and (second := category.member(new)):
        if first == second:
            return Finding(Fit.YES, f"{earlier} and {new} are both {first.name}", first.name)
        if not same_lemma(earlier, new):
            return _different(earlier, new)
        if first.common and second.common:  # listed apart on purpose: glass, glasses
            return Finding(Fit.UNSURE, f"{new} may be {earlier} again")
    if same_lemma(earlier, new):
        return Finding(Fit.YES, f"{new} is the same word as {earlier}")
    short, long = sorted((key(earlier), key(new)), key=len)
    if long in gerunds(short) and {"act", "sport", "game", "verb"} & set(kinds(long)[:1]):
        return Finding(Fit.UNSURE, f"{new} may be {earlier} again")
    return (
        _by_alias(earlier, new, category)
        or _by_sound(" ".join(bare_words(earlier)), " ".join(bare_words(new)))
        or _by_spelling(earlier, new)
        or _by_wording(earlier, new, category)
        or _different(earlier, new)
    )


def _by_alias(earlier: str, new: str, category: Category | None) -> Finding | None:
    firsts, seconds = set(homes(earlier)), set(homes(new))
    together = firsts & seconds
    apart = {home.title for home in firsts} & {home.title for home in seconds}
    apart -= {home.title for home in together}
    if not together:
        return _different(earlier, new) if apart and not homophones(earlier, new) else None
    home = min(together)
    name = built_in()[home.title].members[home.rank][0]
    # Another list's alias may not hold here: a puma is a cougar, but not among shoes.
    if category or len(apart) >= len(together):
        return Finding(Fit.UNSURE, f"{earlier} and {new} can both mean {name}", name)
    return Finding(Fit.YES, f"{earlier} and {new} are both {name}", name)


def _by_sound(earlier: str, new: str) -> Finding | None:
    if not homophones(earlier, new):
        plural = any(homophones(one, new) for one in singulars(earlier)[:1])
        plural = plural or any(homophones(earlier, one) for one in singulars(new)[:1])
        return Finding(Fit.UNSURE, f"{new} sounds like a form of {earlier}") if plural else None
    firsts, seconds = pronunciations(earlier), pronunciations(new)
    usual = unstressed(firsts[0]) == unstressed(seconds[0])
    if usual or 1 in (len(firsts), len(seconds)) and _only_vowels_differ(earlier, new):
        return Finding(Fit.YES, f"{new} sounds the same as {earlier}")
    return Finding(Fit.UNSURE, f"{new} can sound the same as {earlier}")


def _only_vowels_differ(earlier: str, new: str) -> bool:
    """Whether two long words are spellings of one: "ketchup" and "ketchap", not "red", "read"."""
    consonants = [re.sub(r"[aeiouy]|(.)(?=\1)", "", word) for word in (earlier, new)]
    return min(len(earlier), len(new)) >= VARIANT_LETTERS and consonants[0] == consonants[1]


def _by_spelling(earlier: str, new: str) -> Finding | None:
    first, second = key(earlier), key(new)
    if min(len(first), len(second)) < VARIANT_LETTERS or OSA.distance(first, second) > 1:
        return None
    if all(_is_word(one) for one in (earlier, new)):
        return None
    fit = Fit.YES if _only_vowels_differ(first, second) else Fit.UNSURE
    return Finding(fit, f"{new} looks like another spelling of {earlier}")


def _is_word(text: str) -> bool:
    known = homes(text) or kinds(text)
    return bool(known) or (zipf(text) >= MISSPELLING_ZIPF and all(map(in_dictionary, text.split())))


def _by_wording(earlier: str, new: str, category: Category | None) -> Finding | None:
    """One answer inside the other. A "green apple" may be an apple; a "polar bear" is new."""
    short, long = sorted(
        (bare_words(earlier), bare_words(new)), key=lambda words: len("".join(words))
    )
    if len(long) == len(short) or not same_lemma(" ".join(short), " ".join(long[-len(short) :])):
        return None
    whole = " ".join(long)
    if category and fits(category, whole).match == fits(category, " ".join(short)).match != "":
        return Finding(Fit.UNSURE, f"{whole} is a kind of {' '.join(short)}")
    if homes(whole) or kinds(whole):
        return None
    return Finding(Fit.UNSURE, f"{whole} is a kind of {' '.join(short)}")


def _in_names(earlier: str, new: str) -> Finding:
    first, second = find_name(earlier), find_name(new)
    if first and second:
        if first == second:
            return Finding(Fit.YES, f"{first.full} has been named", first.full)
        return _different(first.full, second.full)
    ones, others = core(earlier), core(new)
    if same_but_for_spelling(earlier, new):
        generations = [{"jr", "junior", "sr", "senior"} & set(parts(one)) for one in (earlier, new)]
        if bool(generations[0]) != bool(generations[1]):
            return Finding(Fit.UNSURE, f"{new} may be {earlier} again")
        return Finding(Fit.YES, f"{earlier} has been named")
    if len(ones) == len(others) > 1 and all(map(_may_be_respelling, ones, others)):
        # Beside a listed name, an unlisted one this close is nobody else.
        fit = Fit.YES if first or second else Fit.UNSURE
        return Finding(fit, f"{new} is another spelling of {earlier}")
    if fuzz.ratio(key(earlier), key(new)) >= CLOSE_NAME_RATIO:
        return Finding(Fit.UNSURE, f"{new} may be {earlier} again")
    if ones and others and ones[-1] == others[-1]:
        same_first = ones[0] == others[0] or others[0] in nicknames().get(ones[0], ())
        if same_first or 1 in (len(ones), len(others)):
            return Finding(Fit.UNSURE, f"{new} may be {earlier} again")
    return _different(earlier, new)


def _may_be_respelling(first: str, second: str) -> bool:
    if same_but_for_spelling(first, second):
        return True
    both_names = is_first_name(first) and is_first_name(second)  # Julia, Julie
    close = first[0] == second[0] and OSA.distance(first, second) == 1
    return close and not both_names and min(len(first), len(second)) >= VARIANT_LETTERS - 1
