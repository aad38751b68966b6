"""Scripts and set-up files as editors, word processors and people write them."""

import codecs
import contextlib
import io
import os
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from running import referee

from referee import InputError, Judge, files
from referee.app import judging
from referee.events import Command, Reason
from referee.storage import scripts, setup
from referee.storage.setup import Expected, Keyed, Setup
from referee.terms import Verb
from referee.words import lexicon

SCRIPT = """# Zoë's round
1.5 Zoë: tiger
4.5 Mary Jane: um, I'll say a lion
6.25 Zoë: tiger
"""
SETUP = """game = "categories"
players = ["Zoë", "Mary Jane"]
topic = "animals"
doubles = false
turn_seconds = 12.5
banned = ["don't"]
expect = [{ player = "Zoë", reason = "repeat" }]
"""
PLAYERS = ["Zoë", "Mary Jane"]
STORED = Path(__file__).parent / "format1"

ANY_TEXT = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 unmarked": lambda text: text.encode("utf-16-le"),
    "Windows-1252": lambda text: text.replace("'", "’").replace("don’t", "don't").encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: f"\n{text}".replace("\n", " \n\n\t").encode(),
    "no last line break": lambda text: text.strip().encode(),
    "no-break spaces": lambda text: text.replace(" =", "\xa0=").replace("5 ", "5\xa0").encode(),
    "decimal commas": lambda text: text.replace(".", ",").encode(),
}
SCRIPT_FORMS = ANY_TEXT | {
    "capitals": lambda text: text.upper().encode(),
    "lower case": lambda text: text.lower().encode(),
    "accents left out": lambda text: text.replace("ë", "e").encode(),
    "tabs": lambda text: text.replace("5 ", "5\t").replace(": ", ":\t").encode(),
    "units": lambda text: text.replace("1.5", "1.5s").replace("4.5", "4.5 s").encode(),
    "brackets": lambda text: text.replace("4.5", "[4.5]").encode(),
    "colour codes": lambda text: text.replace("4.5", "\x1b[32m4.5\x1b[0m").encode(),
}
SETUP_FORMS = ANY_TEXT | {
    "capitals": lambda text: (
        b'GAME = "Categories"\n'
        + text.partition("\n")[2].replace("false", "FALSE").replace('n = "r', 'n = "R').encode()
    ),
    "curly quotes": lambda text: (
        text.replace(' "', " “").replace('["', "[“").replace('"', "”").encode()
    ),
    "players in one string": lambda text: text.replace(
        '["Zoë", "Mary Jane"]', '"Zoë, Mary Jane"'
    ).encode(),
    "a code fence": lambda text: f"```toml\n{text}```\n".encode(),
}


def written(folder, script=SCRIPT, toml=SETUP):
    for name, content in (("round.txt", script), ("round.toml", toml)):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder / "round.txt"


@pytest.mark.parametrize("form", SCRIPT_FORMS)
def test_every_form_of_a_script_is_ruled_alike(tmp_path, form):
    result = Judge().file(written(tmp_path, SCRIPT_FORMS[form](SCRIPT)))
    assert [(one.start, one.player, one.heard, one.reason) for one in result.rulings] == [
        (1.5, "Zoë", "tiger", None),
        (4.5, "Mary Jane", "lion", None),
        (6.25, "Zoë", "tiger", "repeat"),
    ]


@pytest.mark.parametrize("form", SETUP_FORMS)
def test_every_form_of_a_set_up_file_is_read_alike(tmp_path, form):
    written(tmp_path, toml=SETUP_FORMS[form](SETUP))
    assert setup.load(tmp_path / "round.toml", {}) == Setup(
        game="categories",
        players=PLAYERS,
        topic="animals",
        turn_seconds=12.5,
        banned=["don't"],
        expect=[Expected("Zoë", Reason.REPEAT)],
    )


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("", "empty"),
        ("# nothing yet\n", "empty"),
        (b"RIFF\0\1\2\3WAVE", "not a text file"),
        pytest.param("a\n" * 200_001, "limit of 200,000 lines", id="too many lines"),
        pytest.param("a\r" * 8_000_000, "limit of 200,000 lines", id="16 MB of lines"),
        ("5 tiger\n3 lion", "line 2: the time 3 is earlier than 5"),
        ("99999999999 tiger", "too large"),
        ("Bob: tiger", "'Bob' is not one of the players"),
        ("Mary Jaen: tiger", "'Mary Jaen' is not one of the players"),
        ("0:05 Zoë: tiger", "write times in seconds"),
        ("4.5. Zoë: tiger", "write times in seconds"),
        pytest.param("la " * 1000, "limit of 2000 characters", id="a long line"),
    ],
)
def test_an_unusable_script_is_named_with_its_cause(tmp_path, script, cause):
    path = written(tmp_path, script)
    named, _, said = referee("judge", path).refusal().partition(str(path))
    assert named == "referee: " and cause in said


@pytest.mark.parametrize("words", ["referee: pause", "my answer is: lion"])
def test_a_colon_may_be_part_of_what_was_said(words):
    [heard] = scripts.parse(words, PLAYERS)
    assert (heard.speaker, heard.text) == (None, words)


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ('playres = ["Ann", "Bob"]', "did you mean 'players'?"),
        ('players = ["Ann", "ann "]', "duplicate player"),
        ('players = ["Ann"]', "2 to 12 players, not 1"),
        ('players = ["Ann", "?"]', "needs a name"),
        ("players = 3", "`players`"),
        ('game = "catagories"', "did you mean 'categories'?"),
        ('game = "rhyme"\nGame = "story"', "given twice"),
        ('game = "rhyme', "not valid TOML"),
        ('expect = [{ player = "Bob", reason = "repeet" }]', "did you mean 'repeat'?"),
        ('expect = [{ palyer = "Bob", reason = "repeat" }]', "did you mean 'player'?"),
        ('voices = { Zed = "zed.wav" }', "'Zed' in voices is not one of the players"),
        ("seed = 123456789012345678901234", "seed must fit in 64 bits"),
        ("seed = -9223372036854775809", "seed must fit in 64 bits"),
        ('voices = { "Player 1" = "a\\u0000" }', "null character"),
        ('keyed = [{ at = nan, command = { verb = "undo" } }]', "not a number"),
        ('players = ["Ann", "B\\u001b[2Job"]', "needs a name"),
        pytest.param("a." * 20_000 + "a = 1", "limit of 8 parts", id="a deep key"),
        pytest.param("[" + '"a" . ' * 20_000 + "a]", "limit of 8 parts", id="a deep heading"),
        pytest.param("x = { y = 1, " + "'a'." * 9_000, "limit of 8 parts", id="deep, inline"),
        pytest.param("```\n" + "“a”." * 9_000 + "a = 1", "limit of 8 parts", id="deep, curly"),
        pytest.param("#" * 2**20 + "\n", "over 1 MB", id="too large"),
        pytest.param(f"banned = {['no'] * 101}", "limit of 100", id="too many rules"),
        ("turn_seconds = nan", "turn_seconds"),
        ("format = 2\nnew_key = 1", "newer referee"),
        pytest.param("banned = " + "[" * 5000, "not valid TOML", id="endless brackets"),
    ],
)
def test_an_unusable_set_up_file_is_named_with_its_cause(tmp_path, toml, cause):
    path = written(tmp_path, "tiger", toml)
    named, _, said = referee("judge", path).refusal().partition(str(path.with_suffix(".toml")))
    assert named == "referee: " and cause in said


@pytest.mark.parametrize(
    "name",
    ["Kid #2", "#1", "50 Cent", "007", "Dr: No", "Bob 👨‍👩‍👧", "McDonald", "می‌نا", "A.J. (jr)"],
)
@pytest.mark.parametrize("time", ["", "3 "])
def test_any_name_is_kept_as_typed_and_works_as_a_label(name, time):
    script = f"Kid: pear # first\n# Kid: fig\n#1 is a comment\n{time}{name}: pear # again"
    result = Judge().script(script, game="categories", topic="fruit", players=["Kid", name])
    assert [(one.player, one.heard, one.reason) for one in result.rulings] == [
        ("Kid", "pear", None),
        (name, "pear", "repeat"),
    ]
    assert f"Penalty, {name}." in result.lines[-1]


@pytest.mark.parametrize("name", ["Zoë", "McDonald", "Kid #2", "Mary Jane"])
@pytest.mark.parametrize("arrival", ["{} joins after Ann", "rename Bob to {}"])
def test_a_name_given_in_a_script_is_kept_and_works_as_a_label(name, arrival):
    script = f"referee {arrival.format(name)}  # late\nreferee Cleo drew categories fruit\n"
    script += f"referee Ann is next\nAnn: pear\n{name}: pear"
    result = Judge().script(script, players=["Ann", "Bob", "Cleo"])
    assert [(one.player, one.reason) for one in result.penalties] == [(name, "repeat")]


def test_a_numbered_comment_is_no_part_of_a_new_name():
    script = "referee Eve joins #2 of the latecomers"
    assert list(Judge().script(script, players=["Ann", "Bob"]).cards) == ["Ann", "Bob", "Eve"]


@pytest.mark.parametrize(
    ("limit", "script"),
    [
        ("MOST_PENALTIES", "referee penalty Zoë\n" * 3),
        ("MOST_ANSWERS", "referee categories fruit\npear\nplum\nfig"),
    ],
)
def test_a_script_cannot_grow_a_game_without_end(monkeypatch, limit, script):
    monkeypatch.setattr(judging, limit, 3)
    Judge().script(script, players=PLAYERS)
    monkeypatch.setattr(judging, limit, 2)
    with pytest.raises(InputError, match="limit of 2 "):
        Judge().script(script, players=PLAYERS)


def test_colour_codes_pasted_into_a_lexicon_or_a_question_are_dropped(home, monkeypatch):
    files.write_atomically(home / "lexicons/categories/ours.txt", "[fruit]\n\x1b[1mzorble\x1b[0m")
    lexicon.reload()
    asked = io.BytesIO(b"\x1b[32mfruit\x1b[0m\tzorble\n")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(asked))
    assert referee("check", "category").out.startswith("yes")


def test_a_name_inside_a_line_starts_no_comment():
    [heard] = scripts.parse("referee penalty kid #2 # for the thumb", ["Kid #1", "Kid #2"])
    assert heard.text == "referee penalty kid #2"


@pytest.mark.parametrize("flag", ["--topic", "--players", "--banned", "--game"])
def test_a_flag_in_another_encoding_is_refused(tmp_path, flag):
    refusal = referee("judge", written(tmp_path), flag, "caf\udce9s,Bob").refusal()
    assert "'caf?s,Bob' is not in this terminal's encoding" in refusal


@pytest.mark.parametrize(("text", "topic"), [("caf\udce9", "fruit"), ("pear", "caf\udce9")])
def test_half_a_character_is_refused_from_python(text, topic):
    with pytest.raises(InputError, match="not valid Unicode"):
        Judge().script(text, game="categories", topic=topic)


def test_the_largest_seed_lasts_for_a_second_game():
    script = "referee game over\nreferee play again\nreferee penalty Bob"
    assert Judge().script(script, players="Ann,Bob,Cleo", seed=2**64 - 1).cards["Bob"] == 1


@pytest.mark.parametrize(
    "text", ["café", "é", "OTTO: ça", "BMW\nŠkoda", "Zoë\x1a", "\x1b[32mZoë\x1b[0m: it’s 5 €"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_few_bytes_are_enough_to_tell_the_encoding(text, encoding):
    assert files.decode_text(text.encode(encoding), "file") == text


def test_a_huge_text_file_is_refused(tmp_path):
    path = written(tmp_path)
    os.truncate(path, files.MAX_TEXT_BYTES + 1)
    assert "over 16 MB" in referee("judge", path).refusal()


def test_a_stored_format_1_set_up_file_keeps_its_meaning():
    assert setup.load(STORED / "every-key.toml", {}) == Setup(
        game="names",
        players=["Ann", "Bob", "Cleo"],
        topic="animals",
        doubles=True,
        banned=["no", "first names"],
        rules=["no pointing"],
        mode="fewest",
        turn_seconds=20,
        strictness="strict",
        children=["Cleo"],
        deal=True,
        seed=7,
        wait_for_call=True,
        voices={"Ann": str(STORED / "voices" / "ann.wav")},
        expect=[Expected("Bob", Reason.CALLED)],
        answers=["Selena Gomez"],
        recorded=True,
        keyed=[Keyed(4.5, Command(Verb.PENALTY, "Bob"))],
    )


def test_a_stored_format_1_script_keeps_its_rulings():
    rulings = Judge().file(STORED / "name-game.txt").rulings
    assert [(one.start, one.player, one.reason) for one in rulings] == [
        (1, "Ann", None),
        (4.5, "Bob", None),
        (5.5, "Cleo", None),
        (20.5, "Ann", "timeout"),
    ]


words = st.text("abcdéß’ ", min_size=1, max_size=12).filter(lambda text: text.strip("’ "))
pieces = st.sampled_from(
    ["1", "2,5", "-", "Zoë", ":", " ", "\n", "#", "referee ", "tiger", "٣", "["]
)
anything = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["player", "reason", "at", "Ann"]), inner)
    ),
    max_leaves=5,
)


@given(
    st.lists(st.tuples(st.integers(0, 999), st.sampled_from([None, *PLAYERS]), words), min_size=1)
)
def test_a_script_reads_back_as_it_was_written(turns):
    turns = sorted(((at / 10, name, said.strip()) for at, name, said in turns), key=lambda t: t[0])
    text = "\n".join(f"{at} {f'{name}:' if name else ''} {said}" for at, name, said in turns)
    heard = scripts.parse(text, PLAYERS)
    assert [(one.span.start, one.speaker, one.text) for one in heard] == turns


@given(st.lists(pieces | st.text(max_size=5)).map("".join))
def test_any_script_is_refused_or_ruled_in_order(text):
    with contextlib.suppress(InputError):
        result = Judge().script(text, game="categories", topic="animals", players=PLAYERS)
        starts = [one.start for one in result.rulings]
        assert starts == sorted(starts)


@given(st.binary(max_size=40))
def test_any_bytes_are_refused_or_become_plain_lines(data):
    with contextlib.suppress(InputError):
        assert not {"\r", "\0"} & set(files.decode_text(data, "file"))


@pytest.mark.parametrize("key", Setup.__struct_fields__)
@given(value=anything)
def test_any_value_is_refused_or_survives_saving(tmp_path_factory, key, value):
    try:
        built = setup.build({"players": ["Ann", "Bob"], key: value}, "table.toml")
    except InputError as error:
        assert str(error).startswith("table.toml: ") and "\n" not in str(error)
        return
    path = tmp_path_factory.getbasetemp() / "table.toml"
    setup.save(path, built)
    assert setup.load(path, {}).options == built.options
