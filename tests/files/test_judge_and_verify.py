"""What tools and testers rely on: output, exit status and batches."""

from xml.etree import ElementTree

import pytest
from running import DEMO, referee, referee_process

TABLE = 'game = "categories"\ntopic = "fruit"\nplayers = ["Ann", "Bob", "Zoë"]\n'
REPEAT = "apple\n3.5 apple\n"
BOB_REPEATS = 'expect = [{ player = "Bob", reason = "repeat" }]\n'


@pytest.fixture
def fixture(tmp_path):
    def write(name="round", script=REPEAT, more=""):
        (tmp_path / f"{name}.toml").write_text(TABLE + more, "utf-8")
        (tmp_path / f"{name}.txt").write_text(script, "utf-8")
        return tmp_path / f"{name}.txt"

    return write


def test_json_lines_have_the_documented_shape(fixture):
    path = fixture()
    outcome, file = referee("judge", path, "--json"), {"file": str(path)}
    ruling = {"type": "ruling", "heard": "apple", **file}
    assert (outcome.status, outcome.err) == (0, "")
    assert outcome.events("ruling") == [
        ruling | {"player": "Ann", "verdict": "ok", "reason": None, "start": 1, "end": 1},
        ruling
        | {"player": "Bob", "verdict": "penalty", "reason": "repeat", "start": 3.5, "end": 3.5},
    ]
    assert {
        "type": "say",
        "text": "Penalty, Bob. Ann already said apple.",
        **file,
    } in outcome.events("say")
    cards = {"Ann": 0, "Bob": 1, "Zoë": 0}
    assert outcome.events("score")[-1] == {
        "type": "score",
        "cards": cards,
        "out": [],
        "winners": [],
        **file,
    }


def test_a_timeout_starts_and_ends_at_the_deadline(fixture):
    last = referee("judge", fixture(script="2 apple\n40"), "--json").events("ruling")[-1]
    assert (last["player"], last["reason"], last["start"], last["end"]) == (
        "Bob",
        "timeout",
        17,
        17,
    )


def test_the_end_of_a_file_is_a_score_and_no_timeout(fixture):
    outcome = referee("judge", fixture(script="apple"), "--json")
    assert outcome.penalties == [] and len(outcome.events("score")) == 1


def test_flags_override_the_set_up_file(fixture):
    script = fixture(script="tiger\n3.5 zebra\n6 apple\n")
    outcome = referee("judge", script, "--json", "--players", "Dee,Eli", "--topic", "animals")
    assert outcome.penalties == [("Dee", "not_in_category")]


def test_people_get_a_transcript(fixture):
    transcript = referee("judge", fixture()).out
    assert "    3.5  PENALTY Bob: apple (repeat)\n" in transcript
    assert transcript.count("Cards: Ann 0, Bob 1, Zoë 0") == 1


def test_a_bad_file_does_not_stop_a_batch(tmp_path, fixture):
    first, last = fixture("a"), fixture("c")
    (tmp_path / "b.WAV").touch()
    (tmp_path / "._a.wav").write_bytes(b"what macOS leaves on a memory stick")
    (tmp_path / "inner").mkdir()
    fixture("inner/d")
    outcome = referee("judge", tmp_path, "--json")
    assert "b.WAV: the file is empty" in outcome.refusal()
    assert {one["file"] for one in outcome.events("ruling")} == {str(first), str(last)}


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("absent.wav", "no such file"),
        ("bare", "no recordings or scripts"),
        ("round.toml", "give the recording or the script"),
        pytest.param("n" * 300, "cannot be read", id="too long a name"),
    ],
)
def test_a_wrong_path_is_explained(tmp_path, fixture, name, cause):
    fixture()
    (tmp_path / "bare").mkdir()
    refusal = referee("judge", tmp_path / name).refusal()
    assert name in refusal and cause in refusal


def test_a_wrong_flag_is_one_line():
    assert "--plyers" in referee("judge", DEMO, "--plyers", "A,B").refusal()


def test_verify_passes_what_is_expected(fixture):
    outcome = referee("verify", fixture(more=BOB_REPEATS + 'answers = ["apples", "apple"]'))
    assert outcome.status == 0 and "1 of 1 fixtures as expected" in outcome.out


@pytest.mark.parametrize(
    ("script", "more", "difference"),
    [
        (REPEAT, "expect = []", "unexpected penalty: Bob repeat at 3.5 s"),
        ("apple\npear", BOB_REPEATS, "missed penalty: Bob repeat"),
        ("apple\npear", 'expect = []\nanswers = ["apple", "kiwi"]', "answer not heard: kiwi"),
    ],
)
def test_verify_shows_the_difference(fixture, script, more, difference):
    outcome = referee("verify", fixture(script=script, more=more))
    assert outcome.status == 1
    assert difference in outcome.out and "ruled: Ann: apple (ok); Bob: " in outcome.out


def test_verify_writes_junit(tmp_path, fixture):
    fixture("agrees", more=BOB_REPEATS)
    fixture("differs <&>", more="expect = []")
    fixture("unstated")
    report = tmp_path / "reports" / "junit.xml"
    assert "no `expect`" in referee("verify", tmp_path, "--junit", report).refusal()
    suite = ElementTree.parse(report).getroot()
    assert [suite.get(count) for count in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert {case.get("name"): [fault.tag for fault in case] for case in suite} == {
        "agrees.txt": [],
        "differs <&>.txt": ["failure"],
        "unstated.txt": ["error"],
    }


def test_an_ascii_console_can_show_any_name(fixture):
    outcome = referee_process("judge", fixture(), PYTHONIOENCODING="ascii")
    assert outcome.status == 0 and "Zo\\xeb 0" in outcome.out


@pytest.mark.parametrize(
    ("arguments", "status", "shown"),
    [
        (["--help"], 0, "verify"),
        (["check", "rhyme", "cat", "hat"], 0, "yes\t"),
        (["judge", DEMO, "--second-model", "none"], 0, "Bob: elephant"),
        (["play", "--players", "Ann,Bob", "--no-browser"], 2, "libportaudio2"),
    ],
)
def test_only_play_needs_portaudio(tmp_path, arguments, status, shown):
    (tmp_path / "sounddevice.py").write_text('raise OSError("PortAudio library not found")')
    outcome = referee_process(*arguments, PYTHONPATH=tmp_path)
    assert outcome.status == status and shown in outcome.out + outcome.err


def test_judging_leaves_nothing_in_the_users_folder(home, fixture):
    assert referee("judge", fixture()).status == 0
    assert list(home.iterdir()) == []
