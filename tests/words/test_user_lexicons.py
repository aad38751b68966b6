"""The user's own folder, and the reading of files that people edit."""

from pathlib import Path

import pytest

from referee.files import InputError, read_text, write_atomically
from referee.words.categories.lookup import find_category, fits, forget, remember
from referee.words.names.famous import famous, forget_name, remember_name, spell
from referee.words.sounds.rhyme import rhymes

OWN = (
    "[Grandma’s Pets]\nCalled: our pets\nLIST: Complete\nMüffin = Muff, Rex\n[FRUIT]\nblorpberry\n"
)
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


@pytest.fixture
def folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.setenv("REFEREE_HOME", str(tmp_path))
    return tmp_path / "lexicons"


def judged(topic: str, answer: str) -> str:
    return fits(find_category(topic), answer).fit


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_editor_gives_the_same_text(tmp_path: Path, encoding: str, newline: str) -> None:
    write_atomically(tmp_path / "own.txt", OWN.replace("\n", newline).encode(encoding))
    assert read_text(tmp_path / "own.txt") == OWN


def test_unreadable_files_are_named(tmp_path: Path) -> None:
    write_atomically(tmp_path / "sound", b"RIFF\x24\x00\x00\x00WAVEfmt \x10\x00\x00\x00\x01")
    write_atomically(tmp_path / "long", "a" * 101)
    causes = {"sound": "not a text", "long": "too large", "gone": "no such", "": "is a folder"}
    for name, cause in causes.items():
        with pytest.raises(InputError) as error:
            read_text(tmp_path / name, 100)
        assert str(error.value).startswith(f"{tmp_path / name}: {cause}")


def test_a_failed_write_leaves_no_draft(tmp_path: Path) -> None:
    (tmp_path / "taken").mkdir()
    with pytest.raises(InputError, match="cannot be written"):
        write_atomically(tmp_path / "taken", "text")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def test_own_categories_add_and_extend(folder: Path) -> None:
    write_atomically(folder / "categories" / "Own.TXT", OWN.encode("utf-16"))
    assert judged("grandma's pets", "muffin") == judged("our pets", "Muff") == "yes"
    assert judged("our pets", "banana") == "no"
    assert judged("fruit", "blorpberries") == judged("fruit", "apple") == "yes"
    assert judged("food", "blorpberry") == "yes"


def test_own_names_and_pronunciations(folder: Path) -> None:
    write_atomically(folder / "names" / "own.txt", "Gwen Quibble = Auntie Gwen\n")
    write_atomically(folder / "pronunciations.txt", "Siobhanna: sh ih0 v aa1 n ah0\n")
    assert famous("auntie gwen").match == "Gwen Quibble"
    assert rhymes("sauna", "siobhanna").fit == "yes"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("categories/a.txt", "format: 2", "line 1: format 2 needs a newer referee"),
        ("categories/a.txt", "format: new", "line 1: the format must be a whole number"),
        ("categories/a.txt", "apple", "line 1: a title in brackets"),
        ("categories/a.txt", "# mine\n[pets", "line 2: a heading is"),
        ("categories/a.txt", "[a]\nrealm: pets", "line 2: the realm must be"),
        ("categories/a.txt", "[a]\nlist: shut", "line 2: a list is either"),
        ("categories/a.txt", "[a]\ncaled: b", "line 2: 'caled:' is unknown"),
        ("categories/a.txt", "[a]\nb =, c", "line 2: '=' needs a name"),
        ("categories/a.txt", "[a]\nincludes: nothing", "line 2: there is no category [nothing]"),
        ("names/a.txt", "solo: Cher", "line 1: 'solo:' is unknown"),
        ("pronunciations.txt", "moose: M OO S", "line 1: 'OO' is not an ARPAbet sound"),
        ("pronunciations.txt", "moose", "line 1: expected a word and its sounds"),
    ],
)
def test_a_broken_line_is_named(folder: Path, name: str, text: str, cause: str) -> None:
    write_atomically(folder / name, text)
    with pytest.raises(InputError) as error:
        judged("actors", "Gwen Quibble")
    assert str(error.value).startswith(f"{folder / name}, {cause}")


def test_an_accepted_answer_counts_at_once(folder: Path) -> None:
    fruit = find_category("fruit")
    for answer in ("carrot", "tomatoes", "odd: [one], #2 = x"):
        assert fits(fruit, answer).fit != "yes"
        remember("fruit", answer)
        remember("fruit", answer)
        assert fits(fruit, answer).fit == "yes"
    assert read_text(folder / "categories" / "remembered.txt").count("carrot") == 1


@pytest.mark.usefixtures("folder")
def test_an_unknown_topic_is_remembered_but_refuses_nothing() -> None:
    for answer in ("trunk", "wedding dress"):
        remember("okay, things in grandma's attic", answer)
    assert judged("things in grandma's attic", "trunks") == "yes"
    assert judged("things in grandma's attic", "banana") == "unsure"


@pytest.mark.usefixtures("folder")
def test_a_pair_of_categories_is_remembered_as_a_pair() -> None:
    pair = find_category("birds and fish")
    assert pair is not None
    remember(pair.title, "piano")
    assert fits(pair, "piano").fit == judged(pair.title, "robin") == "yes"
    assert judged("birds", "piano") == "no"


@pytest.mark.usefixtures("folder")
def test_an_accepted_name_counts_at_once() -> None:
    remember_name("gwen quibble")
    assert (famous("Gwen Quibble").fit, spell("gwen quibble")) == ("yes", "Gwen Quibble")


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize(
    "topic", ["fruit", "red fruit", "birds and fish", "okay, things in grandma's attic"]
)
def test_forgetting_takes_back_one_answer_and_then_the_list(topic: str) -> None:
    before = find_category(topic), judged(topic, "piano"), judged(topic, "Norway")
    assert remember(topic, "piano") and remember(topic, "Norway")
    assert not remember(topic, "piano")
    forget(topic, "piano")
    assert judged(topic, "piano") != "yes" and judged(topic, "Norway") == "yes"
    forget(topic, "Norway")
    assert (find_category(topic), judged(topic, "piano"), judged(topic, "Norway")) == before


def test_forgetting_leaves_everything_else(folder: Path) -> None:
    forget("fruit", "carrot")
    assert not folder.exists()
    edited = "# mine\n[fruit]\nblorpberry\n\n[birds]\ncarrot\n"
    write_atomically(folder / "categories" / "remembered.txt", edited)
    remember("fruit", "carrot")
    for answer in ("carrot", "carrot", "apple", ""):
        forget("fruit", answer)
    assert read_text(folder / "categories" / "remembered.txt") == edited


@pytest.mark.usefixtures("folder")
def test_a_name_is_forgotten() -> None:
    assert remember_name("gwen quibble") and not remember_name("Tom Hanks")
    forget_name("gwen quibble")
    forget_name("Tom Hanks")
    assert (famous("Gwen Quibble").fit, famous("Tom Hanks").fit) == ("unsure", "yes")
