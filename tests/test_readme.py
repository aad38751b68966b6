"""The manual's examples run as printed, and its links lead somewhere."""

import re
import shlex

import pytest
from running import ROOT, referee

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# "$ command", then its output up to the next one. In the output, "..." stands for anything.
EXAMPLE = re.compile(
    r"^\$ (?:python3 start\.py|referee) (.+)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE
)
EXAMPLES = [found for page in PAGES for found in EXAMPLE.findall(page.read_text("utf-8"))]


def squeezed(text):
    return " ".join(text.split())


def test_the_readme_has_examples():
    assert len(EXAMPLE.findall(PAGES[0].read_text("utf-8"))) >= 3


@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=[command for command, _ in EXAMPLES])
def test_an_example_prints_what_is_shown(command, shown, monkeypatch):
    monkeypatch.chdir(ROOT)
    outcome = referee(*shlex.split(command))
    pattern = ".*".join(re.escape(squeezed(part)) for part in shown.split("..."))
    assert outcome.status == 0
    assert re.fullmatch(pattern, squeezed(outcome.out)), outcome.out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_its_heading(page):
    for path, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in ["-".join(re.findall(r"\w+", one.lower())) for one in headings]
