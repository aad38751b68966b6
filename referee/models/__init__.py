"""Find a model on disk, fetching it the first time. After that nothing touches the network."""

import logging
import os
import re
import shutil
import subprocess
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from referee.files import InputError

ADAPTED = "+adapter"  # after a published name: with the referee's own adapter merged in
ADAPTERS = Path(__file__).with_name("adapters")
ADAPTED_MARK = "adapted"  # a file in a converted model's folder, which goes wherever that is copied
FIRST_PASS = f"openai/whisper-base.en{ADAPTED}"
SECOND_PASS = f"openai/whisper-small.en{ADAPTED}"
SENTENCE_ENCODER = f"sentence-transformers/all-MiniLM-L6-v2{ADAPTED}"
PUBLISHED_FIRST_PASS = "openai/whisper-base"
PUBLISHED_SECOND_PASS = "openai/whisper-small"
CHECKPOINT = ("config.json", "tokenizer.json", "model.safetensors")
HUB_NAME = re.compile(r"[\w-]+/[\w.-]*whisper[\w.-]*(\+adapter)?", re.IGNORECASE)


def cache() -> Path:
    chosen = os.environ.get("REFEREE_MODELS")
    return Path(chosen or platformdirs.user_cache_path("moose-referee") / "models").expanduser()


def cached(name: str) -> Path:
    """Where a model is, or will be. A folder here is always whole."""
    if name.endswith(ADAPTED) and adapter(name).is_file():  # a new adapter makes a new model
        name += f"-{zlib.crc32(adapter(name).read_bytes()):08x}"
    return cache() / re.sub(r"[^\w.-]+", "--", name).strip("-")


def is_adapted(name: str) -> bool:
    return name.endswith(ADAPTED) or (Path(name) / ADAPTED_MARK).is_file()


def second_pass_for(model: str | None) -> str:
    """An adapted first pass goes with an adapted second."""
    return SECOND_PASS if is_adapted(model or FIRST_PASS) else PUBLISHED_SECOND_PASS


def adapter(name: str) -> Path:
    return ADAPTERS / f"{name.removesuffix(ADAPTED).partition('/')[2]}.safetensors"


def install(name: str, build: Callable[[Path], Path]) -> Path:
    """Build a model once, in a scratch folder that a second attempt may carry on from.

    Two starts at once share one download, and one that breaks off leaves no half model.
    """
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
            f"{name}: not a Whisper model; give a name such as {PUBLISHED_FIRST_PASS}, "
            f"or a folder with {', '.join(CHECKPOINT)}"
        )
    if name.endswith(ADAPTED) and not adapter(name).is_file():
        raise InputError(f"{name}: the referee has no adapter for that model")
    return _from_hub(name)


def sentence_encoder() -> Path:
    return _from_hub(SENTENCE_ENCODER)


def _from_hub(name: str) -> Path:
    published = name.removesuffix(ADAPTED)

    def build(scratch: Path) -> Path:
        source = download(published, published, CHECKPOINT, scratch / "hub")
        return _convert(source, scratch, adapter(name) if published != name else None)

    return install(name, build)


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


def _convert(source: Path, scratch: Path, adapter: Path | None = None) -> Path:
    target = scratch / "converted"
    command = [sys.executable, "-m", "referee.models.convert", str(source), str(target)]
    command += [str(adapter)] if adapter else []
    result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if result.returncode:
        shutil.rmtree(scratch, ignore_errors=True)  # a damaged download must not be kept
        cause = (result.stderr.strip().splitlines() or ["out of memory?"])[-1]
        raise InputError(f"{source}: could not be converted ({cause})")
    if adapter:
        (target / ADAPTED_MARK).write_text(f"{adapter.name}\n", "utf-8")
    return target
