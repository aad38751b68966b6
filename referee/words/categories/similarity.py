"""How near an answer lies to a topic and to its other answers, by the sentence encoder."""

from functools import lru_cache

import numpy as np

from referee.words.line_model import embedding

BORDER, SHARPNESS = 0.4, 5.0  # the cosine that training puts between members and outsiders; a scale


@lru_cache(maxsize=4096)
def similarity(answer: str, topic: str, others: tuple[str, ...]) -> tuple[float, float, float]:
    """To the topic, to the mean of it and the others, and to the nearest. Outsiders are below 0."""
    vectors = np.array([embedding(one) for one in (topic, *others)])
    mean, own = vectors.sum(axis=0), embedding(answer)
    cosines = np.einsum("nd,d->n", vectors, own)
    found = cosines[0], (mean * own).sum() / np.linalg.norm(mean), cosines.max()
    first, second, third = (SHARPNESS * (float(one) - BORDER) for one in found)
    return first, second, third
