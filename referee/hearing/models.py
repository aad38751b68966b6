"""Find a model on disk, fetching it the first time. After that nothing touches the network."""

import logging
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from referee.files import InputError

FIRST_LOOK = "openai/whisper-base"
SECOND_LOOK = "openai/whisper-small"
CHECKPOINT = ("config.json", "tokenizer.json", "model.safetensors")
HUB_NAME = re.compile(r"[\w-]+/[\w.-]*whisper[\w.-]*", re.IGNORECASE)


def cache() -> Path:
    chosen = os.environ.get("REFEREE_MODELS")
    return Path(chosen or platformdirs.user_cache_path("moose-referee") / "models").expanduser()


def cached(name: str) -> Path:
    """Where a model is, or will be. A folder here is always whole."""
    return cache() / re.sub(r"[^\w.-]+", "--", name).strip("-")


def install(name: str, build: Callable[[Path], Path]) -> Path:
    """Build a model once, in a scratch folder that a second attempt may carry on from."""
    target = cached(name)
    if target.is_dir():
        return target
    scratch = target.with_name(f"{target.name}.partial")
    try:
        cache().mkdir(parents=True, exist_ok=True)
        with _turn_at(target):
            if not target.is_dir():
                scratch.mkdir(exist_ok=True)
                build(scratch).rename(target)
                shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise InputError(f"{name}: cannot be put in {cache()} ({error})") from error
    return target


@contextmanager
def _turn_at(target: Path) -> Iterator[None]:
    lock = FileLock(target.with_name(f"{target.name}.lock"))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print(f"Waiting for another referee, which is fetching {target.name}.", file=sys.stderr)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def whisper(name: str) -> Path:
    """The converted model for a hub name, a published checkpoint's folder or a converted one."""
    folder = Path(name)
    if (folder / "model.bin").is_file():
        return folder
    if all((folder / file).is_file() for file in CHECKPOINT):
        stamp = (folder / "model.safetensors").stat().st_mtime_ns
        return install(f"{folder.resolve().name}-{stamp}", lambda to: _convert(folder, to))
    if folder.exists() or not HUB_NAME.fullmatch(name):
        raise InputError(
            f"{name}: not a Whisper model; give a name such as {FIRST_LOOK}, "
            f"or a folder with {', '.join(CHECKPOINT)}"
        )
    return install(name, lambda to: _convert(download(name, name, CHECKPOINT, to / "hub"), to))


def fetch_in_background(name: str) -> subprocess.Popen[bytes]:
    """In a process of its own, so that a table can start playing meanwhile."""
    command, nowhere = [sys.executable, "-m", __name__, name], subprocess.DEVNULL
    return subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)


def download(name: str, repository: str, files: Sequence[str], folder: Path) -> Path:
    import huggingface_hub as hub  # slow to import, and needed once

    hub.logging.set_verbosity(logging.ERROR)  # it would log each retry
    print(f"Fetching {name}, once.", file=sys.stderr)
    try:
        # One plain request first: offline, a download would keep retrying for half a minute.
        hub.get_hf_file_metadata(hub.hf_hub_url(repository, files[0]))
        for file in files:
            hub.hf_hub_download(repository, file, local_dir=folder)
    except Exception as error:  # the hub client lets its transport's own errors through
        cause = (str(error).strip().splitlines() or [type(error).__name__])[0]
        raise InputError(
            f"{name}: could not be fetched; try again when online ({cause})"
        ) from error
    return folder


def _convert(source: Path, scratch: Path) -> Path:
    target = scratch / "converted"
    command = [sys.executable, "-m", "referee.hearing.engines.convert", str(source), str(target)]
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if result.returncode:
        shutil.rmtree(scratch, ignore_errors=True)  # a damaged download must not be kept
        cause = (result.stderr.strip().splitlines() or ["out of memory?"])[-1]
        raise InputError(f"{source}: could not be converted ({cause})")
    return target


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(15)
    whisper(sys.argv[1])
