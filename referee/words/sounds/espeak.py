"""Pronunciations for words that no dictionary holds, from espeak-ng's spelling rules."""

import atexit
import ctypes
import os
import re
import shutil
import sys
import tempfile
import threading
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from zlib import crc32

import platformdirs

AUDIO_OUTPUT_SYNCHRONOUS = 2  # opens no sound device
DONT_EXIT = 0x8000  # otherwise a missing data folder ends the whole process
CHARS_UTF8 = 1
IPA_OUTPUT = 2
MAX_LETTERS = 60  # longer strings are no word, and espeak-ng's buffers are fixed
LONGEST_PATH = 120  # bytes. It cuts paths off at 160, the names of its own files included

_VOWELS = """
    aɪ:AY aʊ:AW eɪ:EY oʊ:OW əʊ:OW ɔɪ:OY ɑ:AA ɒ:AA a:AE æ:AE ʌ:AH ə:AH ɐ:AH ɔ:AO o:AO ɛ:EH e:EH
    ɜ:ER ɚ:ER ɪ:IH ᵻ:IH i:IY ʊ:UH u:UW
"""
_CONSONANTS = """
    tʃ:CH dʒ:JH b:B d:D ð:DH f:F ɡ:G g:G h:HH k:K x:K l:L ɬ:L m:M n:N ŋ:NG p:P ɹ:R r:R s:S ʃ:SH
    t:T ɾ:T ʔ:T θ:TH v:V w:W j:Y z:Z ʒ:ZH ̃:N
"""
VOWELS = {pair.split(":")[0]: pair.split(":")[1] for pair in _VOWELS.split()}
CONSONANTS = {pair.split(":")[0]: pair.split(":")[1] for pair in _CONSONANTS.split()}
STRESSES = {"ˈ": "1", "ˌ": "2"}
SYMBOL = re.compile("|".join(sorted([*VOWELS, *CONSONANTS, *STRESSES], key=len, reverse=True)))
OTHER_LANGUAGE = re.compile(r"\([\w-]+\)")  # how it marks a foreign word

_lock = threading.Lock()  # the library keeps its state in globals


def guess(word: str) -> tuple[str, ...]:
    """ARPAbet for a lower-case word; empty if it is not in Latin letters or espeak-ng is absent."""
    if len(word) > MAX_LETTERS or not re.fullmatch(r"[a-z']+", word):
        return ()
    return from_ipa(ipa(word))


def ipa(text: str, accent: str = "en-us") -> str:
    """Empty if espeak-ng is absent, or lacks the accent."""
    clauses = []
    with _lock:
        library = _library()
        if library is None or not _use_accent(library, accent):
            return ""
        rest = ctypes.c_char_p(text.encode(errors="replace"))
        while rest.value:  # it takes a clause at a time, and moves the pointer on
            clause = library.espeak_TextToPhonemes(ctypes.byref(rest), CHARS_UTF8, IPA_OUTPUT)
            clauses.append((clause or b"").decode("utf-8", "ignore"))
    return OTHER_LANGUAGE.sub("", " ".join(clauses)).strip()


def from_ipa(ipa: str) -> tuple[str, ...]:
    """espeak-ng's American IPA in the ARPAbet of CMUdict."""
    phones: list[str] = []
    stress = "0"
    for symbol in SYMBOL.findall(re.sub("(.)\u0329", r"ə\1", ipa)):  # syllabic n is "un"
        if symbol in STRESSES:
            stress = STRESSES[symbol]
        elif symbol in VOWELS:
            phones.append(VOWELS[symbol] + stress)
            stress = "0"
        elif not (CONSONANTS[symbol] == "R" and phones and phones[-1][:2] in ("ER", "R")):
            phones.append(CONSONANTS[symbol])
    return tuple(phones)


@lru_cache(maxsize=1)  # so it is set only when it changes
def _use_accent(library: ctypes.CDLL, accent: str) -> bool:
    return bool(library.espeak_SetVoiceByName(accent.encode()) == 0)


@cache
def _library() -> ctypes.CDLL | None:
    """The wheel's, or the system's: the wheel installs on glibc below 2.29, but will not load."""
    for load in (_from_the_wheel, lambda: (ctypes.CDLL("libespeak-ng.so.1"), None)):
        with suppress(ImportError, OSError, RuntimeError):
            library, data = load()
            library.espeak_TextToPhonemes.restype = ctypes.c_char_p
            if library.espeak_Initialize(AUDIO_OUTPUT_SYNCHRONOUS, 0, data, DONT_EXIT) > 0:
                return library
    return None


def _from_the_wheel() -> tuple[ctypes.CDLL, bytes | None]:
    import espeakng_loader

    library = ctypes.CDLL(str(espeakng_loader.get_library_path()))
    return library, _within_reach(Path(espeakng_loader.get_data_path()))


def _within_reach(data: Path) -> bytes:
    """A path to the data that espeak-ng can open: short, and in the system's own encoding."""
    encoding = "mbcs" if sys.platform == "win32" else sys.getfilesystemencoding()

    def encoded(path: Path) -> bytes:
        with suppress(UnicodeEncodeError):
            name = str(path).encode(encoding, "surrogateescape")
            return name if len(name) <= LONGEST_PATH else b""
        return b""

    if name := encoded(data):
        return name
    # One folder for each installation, since the voice's process is ended with no clean-up.
    short = platformdirs.user_cache_path("moose-referee") / f"espeak-{crc32(os.fsencode(data)):x}"
    if not encoded(short / data.name):
        short = Path(tempfile.mkdtemp())
        atexit.register(shutil.rmtree, short, ignore_errors=True)
    short.mkdir(parents=True, exist_ok=True)
    try:
        (short / data.name).symlink_to(data, target_is_directory=True)
    except FileExistsError:
        pass
    except OSError:  # Windows lets few users make links
        shutil.copytree(data, short / data.name, dirs_exist_ok=True)
    return encoded(short / data.name)
