"""Which words, speakers, rooms and noises are for training, for calibration and for the report."""

import csv
import re
import zlib
from functools import cache
from pathlib import Path

import pronouncing
from wordfreq import top_n_list

TRAIN, FIT, REPORT = "train", "fit", "report"
KOKORO = {
    FIT: ("af_bella", "af_heart", "af_nova", "am_adam", "am_michael", "bf_emma", "bm_george"),
    REPORT: ("af_kore", "af_sky", "am_echo", "am_fenrir", "bf_alice", "bm_daniel"),
}
GLUE = 150  # no sentence can be said without the commonest words, so sentences may hold them


def read_tsv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9']+", text.lower())


def half(key: str) -> str:
    return (FIT, REPORT)[zlib.crc32(key.encode()) % 2]


def word_part(word: str) -> str:
    """Words that rhyme stay together, so that either half can play Rhyme Time."""
    phones = pronouncing.phones_for_word(word)
    return half(pronouncing.rhyming_part(phones[0]) if phones else word)


def speaker_part(speaker: str) -> str:
    return (FIT, REPORT)[zlib.crc32(speaker.encode()) // 256 % 2]


def learner_part(speaker: str) -> str:
    """One learner in eight is kept back, to check that real sentences are still heard."""
    return TRAIN if zlib.crc32(speaker.encode()) // 256 % 8 else REPORT


def recording_part(speaker: str, text: str) -> str:
    """Of `training/`. Some readers, and some of the narrators' rhyme families, are for the fit."""
    phones = pronouncing.phones_for_word(text)
    key = pronouncing.rhyming_part(phones[0]) if phones and "storywords" in speaker else speaker
    return FIT if "stories" not in speaker and zlib.crc32(key.encode()) // 7 % 8 == 0 else TRAIN


@cache
def _measured(speech: Path) -> tuple[set[str], set[str]]:
    rows = read_tsv(speech / "clips.tsv")
    texts = {" ".join(words(row["text"])) for row in rows}
    texts |= {
        r["text"] for r in read_tsv(speech / "people/clips.tsv") if word_part(r["text"]) == REPORT
    }
    single = {row["text"] for row in rows if row["kind"] == "word"}
    reported = {word for word in single if word_part(word) == REPORT}
    return texts, reported - set(top_n_list("en", GLUE))


def may_train_on(text: str, speech: Path) -> bool:
    """No measured word, name or story alone, and no word of the report inside a sentence."""
    texts, reported = _measured(speech)
    said = words(text)
    return bool(said) and " ".join(said) not in texts and not reported.intersection(said)


# Files of rooms and noises, by a part of their names. Training simulates most of its rooms.
_FILES = {
    TRAIN: "master_bedroom dishes fantasma hiphop partynoise laugh-male1 laugh-male2 cough-male "
    "handclap balloon cardfan cardplace chiplay chipsstack dieshuffle dog_1 sneeze_1_2 sneeze_1_4 "
    "glass_light wood_heavy",
    FIT: "college_house_living radio laugh-male3 cardshove chipshandle "
    "dog_2_114 sneeze_1_5 sneeze_1_8 wood_medium babble_0 ES2002D",
}


def file_part(path: Path) -> str:
    owners = (part for part, names in _FILES.items() if any(n in path.name for n in names.split()))
    return next(owners, REPORT)
