"""What must hold whatever is said or written."""

import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.files import InputError
from referee.words.categories.catalogue import read_categories
from referee.words.categories.lookup import find_category, fits
from referee.words.finding import Fit
from referee.words.frequency import common_words
from referee.words.names import famous
from referee.words.names.name_lists import read_names
from referee.words.questions import is_question
from referee.words.repeats import GAMES, repeats
from referee.words.sounds.rhyme import rhymes
from referee.words.text import plain, tokens

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)
PIECES = ["the", "of", "and", "or", "dr", "jr", "van", "cat", "fruit", "names", "starting with"]
PIECES += ["Tom", "Hanks", "it", "21", "'", "-", "é", "사과", "?", "kinds of", "a"]
speech = st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=5).map(" ".join)
SYNTAX = ["[a]", "[", "]", "\n", "\n", ",", "=", ":", "#", "b", "format", "realm", "single", "2"]


@quick
@given(speech)
def test_plain_text_stays_as_it_is(text: str) -> None:
    assert plain(plain(text)) == plain(text)


@quick
@given(speech, speech)
def test_every_judge_answers_anything(first: str, second: str) -> None:
    findings = [rhymes(first, second), is_question(first), famous.famous(first)]
    findings += [fits(find_category(topic), second) for topic in (first, "fruit", "actors")]
    findings += [repeats(game, first, second) for game in GAMES]
    assert all(finding.why for finding in findings)
    assert len(famous.first_letter(first)) <= 2  # some capitals are two letters
    assert bool(famous.last_letters(first)) == bool(tokens(first))
    assert not (famous.looks_like_name(first) and famous.is_single_name(first))


@quick
@given(speech.filter(tokens), st.sampled_from(GAMES))
def test_saying_it_again_is_a_repeat(text: str, game: str) -> None:
    assert repeats(game, text, text).fit is Fit.YES


@quick
@given(pieces=st.lists(st.sampled_from(SYNTAX), max_size=12))
def test_a_lexicon_is_read_or_refused_cleanly(
    tmp_path_factory: pytest.TempPathFactory, pieces: list[str]
) -> None:
    path = Path(tmp_path_factory.getbasetemp(), "any.txt")
    path.write_text("".join(pieces), "utf-8")
    for read in (read_categories, read_names):
        try:
            read([path])
        except InputError as error:
            assert str(error).startswith(str(path)) and "\n" not in str(error)


def test_rhyme_goes_both_ways() -> None:
    chance, words = random.Random(1), common_words(4.5)
    found = []
    for first in chance.sample(words, 150):
        # Two words drawn at random almost never rhyme, so these end alike.
        alike = [word for word in words if word != first and word[-2:] == first[-2:]]
        for second in chance.sample(alike, min(3, len(alike))):
            found.append(rhymes(first, second).fit)
            assert found[-1] == rhymes(second, first).fit, (first, second)
    assert all(found.count(fit) >= 5 for fit in Fit)


def test_shuffled_names_are_nobody_else() -> None:
    chance = random.Random(1)
    pairs = [name.full.split() for name in famous.all_names() if len(name.full.split()) == 2]
    for _ in range(300):
        invented = f"{chance.choice(pairs)[0]} {chance.choice(pairs)[1]}"
        assert famous.famous(invented).fit is not Fit.NO
        if famous.find_name(invented):
            assert famous.same_but_for_spelling(invented, famous.spell(invented))
