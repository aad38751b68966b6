"""One sound from all the inputs of an interface, whichever of them has a microphone on it."""

import numpy as np

from referee.audio import Samples

# An empty input hisses or hums within 3 dB from block to block; a word moves a live one by 20.
STEADY_DB, LIVELY_DB = 6.0, 15.0
FORGET_DB = 0.02  # a block, so a decibel a second
MEMORY = 0.98  # of how the inputs agree: about a second
OPPOSED = -0.5  # a correlation. Some laptops' two microphones are wired so that they cancel


class Mixer:
    """Every input is heard, until it stays steady while another carries sound."""

    def __init__(self, channels: int) -> None:
        self._gain = 1 / min(channels, 2)  # fixed, so that the room's level never jumps
        self._low, self._high = np.full(channels, np.inf), np.full(channels, -np.inf)
        self._empty = np.zeros(channels, bool)
        self._signs = np.ones(channels)
        self._products = np.zeros((channels, channels))

    def mix(self, block: Samples) -> Samples:
        if block.shape[1] == 1:
            return block[:, 0]
        inputs = np.ascontiguousarray(block.T)  # sums along a row are several times quicker
        centred = inputs - inputs.mean(axis=1, keepdims=True)
        products = np.einsum("af,bf->ab", centred, centred)  # `@` would wake a pool of threads
        power = products.diagonal()
        self._find_empty(power)
        self._find_opposed(products)
        heard = ~self._empty if power[~self._empty].any() else True
        gains = (self._gain * self._signs * heard).astype(np.float32)
        mixed: Samples = np.einsum("a,af->f", gains, inputs)
        return mixed

    def _find_empty(self, power: Samples) -> None:
        level = 10 * np.log10(np.where(power > 0, power, np.nan))  # digital silence is no level
        self._low = np.fmin(self._low + FORGET_DB, level)
        self._high = np.fmax(self._high - FORGET_DB, level)
        swing = self._high - self._low
        self._empty = (self._empty | (swing.max() > LIVELY_DB)) & (swing < STEADY_DB)

    def _find_opposed(self, products: Samples) -> None:
        self._products = MEMORY * self._products + products
        sizes = np.sqrt(self._products.diagonal())
        first = int(np.argmax(sizes >= sizes.max() / 2))
        agreement = self._products[first] / (sizes[first] * sizes + 1e-30)
        self._signs[agreement < OPPOSED] = -self._signs[first]
        self._signs[agreement > -OPPOSED] = self._signs[first]
