"""What the voice is given for a name or an answer."""

from types import SimpleNamespace

import pytest

from referee.app.session import Said, Session, aloud
from referee.game.state import Options, Table
from referee.speech.playback import sentences
from referee.words.sounds import espeak
from referee.words.speech import as_spoken


def told(key, **facts):
    """The line as it is shown, and the sentences that the voice gets."""
    session, shown, spoken = Session(Table.set_for(Options(players=["Ann", "Bob"]))), [], []
    voice = SimpleNamespace(say=lambda text: spoken.extend(sentences(text)))
    session.subscribers += [aloud(voice), lambda one: isinstance(one, Said) and shown.append(one)]
    session.say(key, **facts)
    return shown[0].text, spoken


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("Henry VIII", "Henry the eighth"),
        ("henry vi", "henry the sixth"),
        ("Louis XIV's wig", "Louis the fourteenth's wig"),
        ("Pope John Paul II", "Pope John Paul the second"),
        ("World War II", "World War two"),
        ("Super Bowl XLVIII", "Super Bowl forty eight"),
        ("IV drip", "I.V drip"),
        ("J. K. Rowling", "J.K Rowling"),
        ("George R. R. Martin", "George R.R Martin"),
        ("Samuel L. Jackson", "Samuel L Jackson"),
        ("Stephen A. Smith", "Stephen A-Smith"),
        ("Dr. Seuss", "Dr Seuss"),
        ("Robert Downey Jr.", "Robert Downey junior"),
        ("Panic! at the Disco", "Panic at the Disco"),
        *((same, same) for same in ("Xi Jinping", "Malcolm X", "Liv", "size XL", "ill", "3.5")),
    ],
)
def test_an_answer_is_shown_as_written_and_spoken_in_one_sentence(written, spoken):
    assert told("penalty", player="Bob", why="repeat", first="Ann", answer=written) == (
        f"Penalty, Bob. Ann already said {written}.",
        ["Penalty, Bob.", f"Ann already said {spoken}."],
    )


def test_the_lines_own_stop_after_a_letter_still_ends_a_sentence():
    _, spoken = told("penalty", player="Sam B.", why="wrong_letter", answer="Dr. No", letter="K")
    assert spoken == ["Penalty, Sam B.", "Dr No doesn't start with K."]


def test_espeak_calls_no_numeral_roman():
    units = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
    numerals = [tens + unit for tens in ("", "X", "XX", "XXX", "XL", "L", "LX") for unit in units]
    texts = [form.format(one) for one in numerals for form in ("{}", "Rocky {}", "Louis {}")]
    roman = espeak.ipa("Henry VIII").split()[1]
    forms = [form for text in texts for form in (text, text.lower(), text.title())]
    assert [text for text in forms if roman in espeak.ipa(as_spoken(text))] == []
