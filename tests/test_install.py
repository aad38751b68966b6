"""The package as others get it: built, and run elsewhere."""

import os
import shutil
import sys
import zipfile

import pytest
from running import ROOT, offline, referee, run

PACKAGED = ("referee", "lexicons", "audio_fixtures", "pyproject.toml", "README.md")
PROGRAMS = "Scripts" if os.name == "nt" else "bin"


def succeed(*command, **how):
    outcome = run(*command, **how)
    assert outcome.status == 0, outcome.err
    return outcome


def uv(*arguments):
    return succeed(sys.executable, "-m", "uv", *arguments, UV_PYTHON_DOWNLOADS="never")


@pytest.fixture(scope="module")
def install(tmp_path_factory):
    """Into one environment, so that its other packages are unpacked and compiled once."""
    folder = tmp_path_factory.mktemp("env")
    uv("venv", "--python", sys.executable, folder)
    assert referee("fetch", "--voice", "system").status == 0

    def install(requirement):
        uv("pip", "uninstall", "--python", folder, "moose-referee")
        uv("pip", "install", "--python", folder, requirement)
        return folder / PROGRAMS

    return install


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the working tree, so that changes not yet committed are tested too."""
    folder = tmp_path_factory.mktemp("source")
    for name in PACKAGED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    shutil.copy(ROOT / ".gitignore", folder)
    return folder


@pytest.fixture(scope="module")
def wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    uv("build", source, "--out-dir", folder)  # by way of the source archive, as a release is
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_file_of_the_package_and_the_lexicons(source, wheel):
    wanted = {
        f"referee/{path.relative_to(source).as_posix().removeprefix('referee/')}"
        for folder in ("referee", "lexicons")
        for path in (source / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert "referee/py.typed" in wanted
    with zipfile.ZipFile(wheel) as archive:
        assert wanted <= set(archive.namelist())


def test_from_a_wheel_it_does_its_job_offline(tmp_path, wheel, install):
    programs, elsewhere = install(wheel), {"cwd": tmp_path, **offline(tmp_path)}
    found = succeed(
        programs / "python", "-c", "import referee; print(referee.__file__)", **elsewhere
    )
    assert found.out.startswith(str(programs.parent))
    demo = succeed(programs / "referee", "demo", "--json", **elsewhere)
    assert (demo.events("score")[-1]["winners"], demo.err) == (["Ann", "Cleo"], "")


def test_from_a_git_url_it_does_its_job(tmp_path, source, install):
    author = [
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.com",
        "-c",
        "commit.gpgsign=false",
    ]
    repository = shutil.copytree(source, tmp_path / "repository")
    for step in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        succeed("git", *author, *step, cwd=repository)
    programs, question = install(f"git+{repository.as_uri()}"), ("category", "fruit", "kiwi")
    check = succeed(programs / "referee", "check", *question, cwd=tmp_path, **offline(tmp_path))
    assert check.out.startswith("yes\t")
    fixture = ROOT / "audio_fixtures" / "rhyme-repeat.wav"
    verified = succeed(programs / "referee", "verify", fixture, cwd=tmp_path, **offline(tmp_path))
    assert "1 of 1 fixtures as expected" in verified.out
