"""Pronunciations for words that no dictionary holds, from espeak-ng's spelling rules."""

import ctypes
import re
import threading
from functools import cache
from pathlib import Path

AUDIO_OUTPUT_SYNCHRONOUS = 2  # opens no sound device
DONT_EXIT = 0x8000  # otherwise a missing data folder ends the whole process
CHARS_UTF8 = 1
IPA_OUTPUT = 2
MAX_LETTERS = 60  # longer strings are no word, and espeak-ng's buffers are fixed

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

_lock = threading.Lock()  # the library keeps its state in globals


def guess(word: str) -> tuple[str, ...]:
    """ARPAbet for a lower-case word; empty if it is not in Latin letters or espeak-ng is absent."""
    if len(word) > MAX_LETTERS or not re.fullmatch(r"[a-z']+", word):
        return ()
    with _lock:
        library = _library()
        if library is None:
            return ()
        text = ctypes.c_char_p(word.encode())
        ipa = library.espeak_TextToPhonemes(ctypes.byref(text), CHARS_UTF8, IPA_OUTPUT)
    return from_ipa((ipa or b"").decode("utf-8", "ignore"))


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


@cache
def _library() -> ctypes.CDLL | None:
    try:
        import espeakng_loader

        library = ctypes.CDLL(str(espeakng_loader.get_library_path()))
        data = Path(espeakng_loader.get_data_path())
    except (ImportError, OSError, RuntimeError):
        return None
    library.espeak_TextToPhonemes.restype = ctypes.c_char_p
    started = library.espeak_Initialize(AUDIO_OUTPUT_SYNCHRONOUS, 0, bytes(data), DONT_EXIT) > 0
    return library if started and library.espeak_SetVoiceByName(b"en-us") == 0 else None
