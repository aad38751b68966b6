"""How often a word is used. This says how likely it is to be said, never how famous it is."""

from functools import lru_cache

REAL_WORD_ZIPF = 2.0  # below this, most entries are misspellings and rare surnames


@lru_cache(maxsize=20_000)
def zipf(text: str) -> float:
    """Uses in a billion words, as a power of ten: 7 for "the", 4 for "tiger", 0 if unknown."""
    import wordfreq  # takes a third of a second, which many commands need not pay

    return float(wordfreq.zipf_frequency(text, "en"))


def common_words(least_zipf: float = REAL_WORD_ZIPF) -> list[str]:
    """Every word at least this common, commonest first."""
    import wordfreq

    # Band n holds the words whose frequency is 10 ** (-n / 100), which is Zipf 9 - n / 100.
    bands = wordfreq.get_frequency_list("en")[: round((9 - least_zipf) * 100) + 1]
    return [word for band in bands for word in band]
