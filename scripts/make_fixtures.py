"""Make the recordings in audio_fixtures/ and their set-up files.

    pip install piper-tts
    apt install asterisk-core-sounds-en-wav
    python scripts/make_fixtures.py [NAME...]

What each one holds is written in fixture_rounds.py. Piper's randomness is off and the noise is
seeded, so a second run gives the same sound.
"""

import calendar
import sys
import zlib
from functools import cache
from pathlib import Path

import numpy as np
import soundfile
import soxr
import tomli_w
from fixture_rounds import ROUNDS, Fixture
from huggingface_hub import hf_hub_download

import referee  # noqa: F401  (it switches off onnxruntime's telemetry)

# isort: split
from piper import PiperVoice, SynthesisConfig

RATE = 16_000
FOLDER = Path(__file__).resolve().parents[1] / "audio_fixtures"
ASTERISK = Path("/usr/share/asterisk/sounds/en_US_f_Allison/digits")
VOICES = {"Ann": "en_US-ljspeech-medium", "Bob": "en_US-john-medium", "Cleo": "en_GB-cori-high"}
LEAD_S, GAP_S, TAIL_S = 0.5, 0.7, 0.6
SPEECH_DB, ROOM_DB = -23.0, -62.0
LONG_S = 15.0  # a longer recording is stored as mu-law, at half the size
MONTHS = calendar.month_name[1:]
DAYS = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"]
HUMAN_WORDS = {
    word: f"{prefix}{number}.wav"
    for prefix, words in (("mon-", MONTHS), ("day-", DAYS))
    for number, word in enumerate(words)
}


@cache
def piper(name: str) -> PiperVoice:
    locale, speaker, quality = name.split("-")
    stem = f"en/{locale}/{speaker}/{quality}/{name}.onnx"
    files = (hf_hub_download("rhasspy/piper-voices", file) for file in (stem, f"{stem}.json"))
    return PiperVoice.load(*files)


@cache
def speech(who: str, text: str) -> np.ndarray:
    if who == "human":
        sound, rate = soundfile.read(ASTERISK / HUMAN_WORDS[text])
    else:
        steady = SynthesisConfig(noise_scale=0.0, noise_w_scale=0.0, length_scale=1.1)
        sentence = text if text[-1] in ".?!," else f"{text}."
        chunks = list(piper(VOICES[who]).synthesize(sentence, steady))
        sound = np.concatenate([chunk.audio_float_array for chunk in chunks])
        rate = chunks[0].sample_rate
    loud = np.flatnonzero(np.abs(sound) > 0.01 * np.abs(sound).max())
    return at_level(soxr.resample(sound[loud[0] : loud[-1] + 1], rate, RATE), SPEECH_DB)


def at_level(sound: np.ndarray, decibels: float) -> np.ndarray:
    return sound * 10 ** (decibels / 20) / np.sqrt(np.mean(np.square(sound)))


def shaped(sound: np.ndarray, gain) -> np.ndarray:
    """Filtered by a gain for each frequency in hertz."""
    hertz = np.fft.rfftfreq(len(sound), 1 / RATE)
    return np.fft.irfft(np.fft.rfft(sound) * gain(hertz), len(sound))


def rumble(samples: int, rng: np.random.Generator) -> np.ndarray:
    return shaped(rng.normal(size=samples), lambda hertz: (100 + hertz) ** -0.5)


def laugh(rng: np.random.Generator) -> np.ndarray:
    """Breathy pulses on a falling pitch, through the formants of "ah"."""
    bursts = []
    for number in range(7):
        clock = np.arange(int(rng.uniform(0.16, 0.2) * RATE)) / RATE
        buzz = (clock * (290 - 16 * number) * (1 - 0.4 * clock)) % 1 - 0.5
        voiced = np.exp(-(((clock - 0.09) / 0.035) ** 2))
        breath = 0.12 * rng.normal(size=len(clock)) * np.hanning(len(clock))
        bursts.append((buzz * voiced + breath) * 0.9**number)

    def formants(hertz: np.ndarray) -> np.ndarray:
        return sum(1 / (1 + ((hertz - peak) / 110) ** 2) for peak in (850, 1300, 2800))

    return at_level(shaped(np.concatenate(bursts), formants), SPEECH_DB)


def slaps(rng: np.random.Generator) -> np.ndarray:
    decay = np.exp(-np.arange(RATE // 4) / (0.02 * RATE))
    return at_level(np.concatenate([rumble(len(decay), rng) * decay for _ in range(3)]), SPEECH_DB)


def record(name: str, round_: Fixture) -> np.ndarray:
    rng = np.random.default_rng(zlib.crc32(name.encode()))
    parts, gap = [], LEAD_S
    for step in round_.steps:
        if not isinstance(step, str):
            gap = step
            continue
        who, _, text = step.partition(": ")
        sound = speech(who, text) if text else {"laugh": laugh, "slaps": slaps}[who](rng)
        parts += [np.zeros(round(gap * RATE)), sound]
        gap = GAP_S
    tail = TAIL_S if isinstance(round_.steps[-1], str) else gap
    sound = np.concatenate([*parts, np.zeros(round(tail * RATE))])
    return np.clip(sound + at_level(rumble(len(sound), rng), round_.room_db or ROOM_DB), -1, 1)


def set_up(round_: Fixture) -> str:
    values = {"format": 1, "game": round_.game, "players": list(VOICES), **round_.options}
    expect = ", ".join(f'{{ player = "{who}", reason = "{why}" }}' for who, why in round_.expect)
    answers = ", ".join(f'"{answer}"' for answer in round_.answers)
    settings = tomli_w.dumps(values, indent=0).replace(",\n]", "]").replace("[\n", "[")
    settings = settings.replace(",\n", ", ")
    return f"# {round_.about}\n{settings}expect = [{expect}]\nanswers = [{answers}]\n"


def main(names: list[str]) -> None:
    for name in names or ROUNDS:
        sound = record(name, ROUNDS[name])
        subtype = "ULAW" if len(sound) > LONG_S * RATE else "PCM_16"
        soundfile.write(FOLDER / f"{name}.wav", sound, RATE, subtype)
        (FOLDER / f"{name}.toml").write_text(set_up(ROUNDS[name]), encoding="utf-8")
        print(f"{name}: {len(sound) / RATE:.1f} s")


if __name__ == "__main__":
    main(sys.argv[1:])
