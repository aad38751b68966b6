"""Each judge against its table of cases."""

from pathlib import Path

import pytest

from referee.words.categories.lookup import find_category, fits, is_doubtful
from referee.words.names import famous
from referee.words.questions import is_question
from referee.words.repeats import repeats
from referee.words.replies import answers
from referee.words.sounds.pronunciation import homophones, in_dictionary, pronunciations
from referee.words.sounds.rhyme import hard_to_rhyme, rhymes, rhymes_for
from referee.words.text import plain


def table(name: str) -> list[tuple[str, ...]]:
    """The model-labelled cases in a file of data/."""
    lines = (Path(__file__).parent / "data" / f"{name}.tsv").read_text("utf-8").splitlines()
    return [tuple(line.split("\t")) for line in lines if not line.startswith("#")]


@pytest.mark.parametrize(("spoken", "title", "reach"), table("topics"))
def test_topic(spoken: str, title: str, reach: str) -> None:
    found = find_category(spoken)
    got = (found.title, "exact" if found.exact else "wider") if found else ("-", "-")
    assert got == (title, reach)


@pytest.mark.parametrize(("fit", "topic", "answer"), table("categories"))
def test_category(fit: str, topic: str, answer: str) -> None:
    assert fits(find_category(topic), answer).fit == fit


def test_members_are_listed_own_first_and_derived_last() -> None:
    birds = find_category("birds")
    assert birds is not None and birds.covered and not birds.complete
    common = [member.common for member in birds.members]
    assert common == sorted(common, reverse=True) and not all(common)


def test_a_match_is_spelt_as_in_the_lexicon() -> None:
    assert fits(find_category("car makers"), "chevy").match == "Chevrolet"


@pytest.mark.parametrize(("normal", "lenient", "strict", "chosen", "answer"), table("rhymes"))
def test_rhyme(normal: str, lenient: str, strict: str, chosen: str, answer: str) -> None:
    got = [rhymes(chosen, answer, level).fit for level in ("normal", "lenient", "strict")]
    assert got == [normal, lenient, strict]


@pytest.mark.parametrize(("chosen", "among"), [("fire", "buyer"), ("dog", "frog"), ("saw", "spa")])
def test_listed_rhymes_are_new_and_rhyme(chosen: str, among: str) -> None:
    listed = rhymes_for(chosen)
    assert among in listed and chosen not in listed
    assert {rhymes(chosen, word).fit for word in listed} == {"yes"}


def test_words_that_are_hard_to_rhyme() -> None:
    words = ["orange", "silver", "month", "cat", "moose", "table"]
    assert [word for word in words if hard_to_rhyme(word)] == words[:3]


@pytest.mark.parametrize(("fit", "game", "earlier", "new", "topic"), table("repeats"))
def test_repeat(fit: str, game: str, earlier: str, new: str, topic: str) -> None:
    category = find_category(topic)
    assert repeats(game, earlier, new, category).fit == fit
    assert repeats(game, new, earlier, category).fit == fit


@pytest.mark.parametrize(("fit", "said", "spelt", "first", "last"), table("names"))
def test_name(fit: str, said: str, spelt: str, first: str, last: str) -> None:
    assert (famous.famous(said).fit, famous.spell(said)) == (fit, spelt)
    assert (famous.first_letter(said), famous.last_letters(said)) == (first, tuple(last))


def test_names_are_told_from_talk() -> None:
    people = ["Gary Quibble", "will smith", "Priya Raghunathan", "Anna van der Berg", "Bill Porter"]
    talk = ["table window", "give me a second", "nice one", "oh come on", "good luck", "Bob's turn"]
    assert [text for text in people + talk if famous.looks_like_name(text)] == people


def test_single_names() -> None:
    single = ["Madonna", "kevin", "Clooney"]
    other = ["Tom Hanks", "table", "okay", ""]
    assert [text for text in single + other if famous.is_single_name(text)] == single


@pytest.mark.parametrize(("fit", "sentence"), table("questions"))
def test_question(fit: str, sentence: str) -> None:
    assert is_question(sentence).fit == fit


@pytest.mark.parametrize(("fit", "question", "reply"), table("replies"))
def test_reply(fit: str, question: str, reply: str) -> None:
    assert answers(question, reply) == fit


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Crème Brûlée!", "creme brulee"),
        ("Ben & Jerry’s", "ben and jerry's"),
        ("'Spider-Man'", "spider man"),
        ("21st", "twenty first"),
        ("1,005", "one thousand five"),
        ("1984", "nineteen eighty four"),
        ("the 80s", "the eighties"),
        ("007", "zero zero seven"),
        ("Søren 사과 हिन्दी", "soren 사과 हिन्दी"),
    ],
)
def test_plain(written: str, said: str) -> None:
    assert plain(written) == said


def test_pronunciations(capfd: pytest.CaptureFixture[str]) -> None:
    assert pronunciations("Moose!") == (("M", "UW1", "S"),)
    assert not in_dictionary("snoose") and pronunciations("snoob") == (("S", "N", "UW1", "B"),)
    assert pronunciations("사과") == pronunciations("") == ()
    assert homophones("two knights", "2 nights") and not homophones("peach", "Pete")
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("topic", "answer", "asked"),
    [
        ("fruit", "tomato", True),
        ("fruit", "blorptangle", True),
        ("things that are yellow", "strawberry", True),
        ("things that are yellow", "forklift", False),
        ("juice", "kale", False),
        ("Indian sweets", "kaju katli", False),
        ("things in my grandmother's attic", "trunk", False),
    ],
)
def test_only_some_unsure_answers_are_put_to_the_table(
    topic: str, answer: str, asked: bool
) -> None:
    category = find_category(topic)
    assert (fits(category, answer).fit, is_doubtful(category, answer)) == ("unsure", asked)
