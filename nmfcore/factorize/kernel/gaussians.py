"""The normal draws of `numpy.random.RandomState(seed)`, a block at a time.

Drawn one by one they would cost as much as fitting a small model.
"""

import numpy as np

from nmfcore.factorize.kernel.decorators import allocating, compiled

# The Mersenne Twister's state size and middle offset.
WORDS = 624
SHIFT = 397
PAIRS = WORDS // 4  # a point in the square takes four words


@allocating
def half_normals(seed: int, count: int) -> np.ndarray:
    """At least `count` draws, without their signs, by Marsaglia's polar method."""
    state = np.empty(WORDS, np.uint32)
    _seed(state, seed)
    square = np.empty(2 * PAIRS)
    radii = np.empty(PAIRS)
    draws = np.empty(count + 2 * PAIRS)
    done = 0
    while done < count:
        _twist(state)
        for i in range(2 * PAIRS):
            high = _tempered(state[2 * i]) >> 5
            low = _tempered(state[2 * i + 1]) >> 6
            square[i] = abs((np.int32(high) * 2.0**26 + np.int32(low)) * 2.0**-52 - 1)
        done += _from_square(square, radii, draws[done:])
    return draws


@compiled
def _from_square(square: np.ndarray, radii: np.ndarray, draws: np.ndarray) -> int:
    """Turn each point that lies in the unit circle into two draws, and count the draws."""
    kept = 0
    for i in range(PAIRS):
        x = square[2 * i]
        y = square[2 * i + 1]
        radius = x * x + y * y
        square[2 * kept] = x
        square[2 * kept + 1] = y
        radii[kept] = radius
        kept += (radius < 1) & (radius > 0)  # a branch would be mispredicted
    for i in range(kept):
        radii[i] = np.log(radii[i]) / radii[i]
    for i in range(kept):
        stretch = np.sqrt(-2 * radii[i])
        draws[2 * i] = stretch * square[2 * i + 1]
        draws[2 * i + 1] = stretch * square[2 * i]
    return 2 * kept


@compiled
def _seed(state: np.ndarray, seed: int) -> None:
    for i in range(WORDS):
        state[i] = seed
        seed = (1812433253 * (seed ^ (seed >> 30)) + i + 1) & 0xFFFFFFFF


@compiled
def _twist(state: np.ndarray) -> None:
    # Split where the indices wrap round, so that the loops vectorize.
    for i in range(WORDS - SHIFT):
        state[i] = _twisted(state[i], state[i + 1], state[i + SHIFT])
    for i in range(WORDS - SHIFT, WORDS - 1):
        state[i] = _twisted(state[i], state[i + 1], state[i + SHIFT - WORDS])
    state[-1] = _twisted(state[-1], state[0], state[SHIFT - 1])


@compiled
def _twisted(word: int, following: int, distant: int) -> int:
    joined = (word & 0x80000000) | (following & 0x7FFFFFFF)
    return distant ^ (joined >> 1) ^ (-(joined & 1) & 0x9908B0DF)


@compiled
def _tempered(word: int) -> int:
    word ^= word >> 11
    word ^= (word << 7) & 0x9D2C5680
    word ^= (word << 15) & 0xEFC60000
    return word ^ (word >> 18)
