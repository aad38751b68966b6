"""The built-in lexicons: no duplicates, no broken references, and broad enough."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from referee.words import lexicon
from referee.words.categories.catalogue import DERIVED, built_in, read_categories
from referee.words.categories.lookup import find_category
from referee.words.categories.outsiders import rivals
from referee.words.categories.relations import relations
from referee.words.inflection import key
from referee.words.names.name_lists import listings
from referee.words.sounds.pronunciation import listed
from referee.words.text import plain


def twice(items: Iterable[str]) -> list[str]:
    return [item for item, count in Counter(items).items() if count > 1]


def test_the_lexicons_are_broad() -> None:
    assert len(built_in()) >= 300
    assert sum(len(entry.members) for entry in built_in().values()) >= 30_000
    assert len(listings()) >= 6000
    assert listed()


def test_every_file_says_its_format_and_source() -> None:
    for path in lexicon.BUILT_IN.rglob("*.txt"):
        text = path.read_text("utf-8")
        assert "\nformat: 1\n" in text, path
        assert ("icence" if path.parent.name == "derived" else "odel-labelled") in text, path


def test_no_title_is_used_twice() -> None:
    paths = lexicon.text_files(lexicon.BUILT_IN / "categories")
    lines = (line for path in paths for line in lexicon.read_lines(path))
    assert twice(plain(line.text) for line in lines if line.key == "[") == []


def test_every_category_has_a_realm_and_says_if_it_is_complete() -> None:
    assert [title for title, one in built_in().items() if not (one.realm and one.listing)] == []


def test_every_wording_finds_its_own_category() -> None:
    astray = [
        (name, title)
        for title, entry in built_in().items()
        for name in (entry.title, *entry.called)
        if not (found := find_category(name)) or found.titles != (title,)
    ]
    assert astray == []


def test_no_member_is_listed_twice_in_a_category() -> None:
    doubles = {
        title: found
        for title, entry in built_in().items()
        if (
            found := twice(
                one for forms in entry.members + entry.arguable for one in {*map(key, forms)}
            )
        )
    }
    assert doubles == {}


def test_references_lead_somewhere() -> None:
    entries = built_in().values()
    derived = read_categories(lexicon.BUILT_IN / "derived" / name for name in DERIVED)
    included = {title for entry in entries for title, _ in entry.includes}
    rows = [row for table in relations().values() for row in table.items()]
    related = {title for topic, others in rows for title in (topic, *others)}
    assert {*included, *rivals(), *derived, *related} - set(built_in()) == set()
    groups = {"all"} | {group for one in listings() for group in (one.file, one.heading)}
    assert {group for entry in entries for group in entry.names} - groups == set()


def test_no_category_includes_itself() -> None:
    def below(title: str, path: tuple[str, ...]) -> None:
        assert title not in path
        for included, _ in built_in()[title].includes:
            below(included, (*path, title))

    for title in built_in():
        below(title, ())


def test_no_name_belongs_to_two_entries() -> None:
    owners = defaultdict(list)
    for listing in listings():
        for form in {plain(form).replace(" ", "") for form in listing.name.forms}:
            owners[form].append(listing.name.full)
    assert [people for people in owners.values() if len(people) > 1] == []
