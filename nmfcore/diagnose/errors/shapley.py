"""Each differing sentence's share of the gap between two summaries.

ROUGE counts a reference word once, and truncation lets one sentence push out another, so what a
sentence is worth depends on its company. Its Shapley share averages over every order of changing
the first summary into the second.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import comb

import numpy as np

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.claims import Claim, gain, points
from nmfcore.diagnose.errors.contest import Side, contest
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted

MOST_EXACT = 11
MOST_DIFFERING = 200
# The sentences that one estimate may score in all, which keeps it within a click.
SAMPLING_WORK = 40_000
# The summaries that a user's metric is asked to judge, since it may be slow.
MOST_JUDGED = 256

# From a Boolean matrix, coalitions × players, to each coalition's value.
Game = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True, eq=False, repr=False)
class GapShares:
    """The Shapley shares of a gap. They add up to it.

    Attributes
    ----------
    sentences : tuple of int
        Those that only one of the two summaries holds.
    shares : ndarray
        One for each. A positive share favours the second summary.
    orders : int or None
        How many orders of the changes were sampled. None if the shares are exact.
    claim : Claim
        What the shares are, in words.
    """

    sentences: tuple[int, ...]
    shares: np.ndarray
    orders: int | None
    claim: Claim

    def __repr__(self) -> str:
        return f"<GapShares of {counted(len(self.sentences), 'sentence')}>"


def exact_shapley(game: Game, players: int) -> np.ndarray:
    codes = np.arange(2**players)
    members = (codes[:, None] >> np.arange(players)) & 1 == 1
    values = game(members)
    sizes = members.sum(axis=1)
    weights = np.array([1 / (players * comb(players - 1, size)) for size in range(players)])
    shares = np.zeros(players)
    for player in range(players):
        without = codes[~members[:, player]]
        shares[player] = weights[sizes[without]] @ (values[without | 1 << player] - values[without])
    return shares


def sampled_shapley(game: Game, players: int, pairs: int, seed: int = 0) -> np.ndarray:
    """The mean over `pairs` random orders and their reverses. Every order adds up to the total."""
    turns = np.random.default_rng(seed).random((pairs, players)).argsort(axis=1)
    turns = np.concatenate([turns, players - 1 - turns])
    members = turns[:, None, :] < np.arange(players + 1)[None, :, None]
    steps = np.diff(game(members.reshape(-1, players)).reshape(len(turns), -1), axis=1)
    return np.take_along_axis(steps, turns, axis=1).mean(axis=0)


def toggling(analysis: Analysis, start: Sequence[int], sentences: Sequence[int]) -> Game:
    """The score of `start` with a coalition's sentences put in or taken out."""
    involved = np.union1d(start, sentences).astype(int)
    held = np.isin(involved, start)
    columns = np.searchsorted(involved, sentences)

    def game(members: np.ndarray) -> np.ndarray:
        chosen = np.tile(held, (len(members), 1))
        chosen[:, columns] ^= members
        return analysis.quality([involved[row].tolist() for row in chosen])

    return game


@remembered
def gap_shares(
    analysis: Analysis, first: Side = "average", second: Side = "best-base"
) -> GapShares:
    """Share the gap between two extracts among the sentences in which they differ.

    Parameters
    ----------
    analysis : Analysis
    first, second : str, callable or int
        A method's or a system's name, a function, or a base model's index.

    Returns
    -------
    GapShares
    """
    pair = contest(analysis, first, second)
    start = pair.first.extract
    end = pair.second.extract
    if start is None or end is None:
        text = pair.second if start else pair.first
        raise InputError(f"{text.label}'s summary is not an extract, so its gap has no shares")
    players = len(pair.differing)
    if players > MOST_DIFFERING:
        raise InputError(
            f"the summaries differ in {players:,} sentences, and shares are computed for up to "
            f"{MOST_DIFFERING}: lower the budget"
        )
    game = toggling(analysis, start.indices, pair.differing)
    pairs = _pairs_to_sample(analysis, players, len(start.indices))
    shares = sampled_shapley(game, players, pairs) if pairs else exact_shapley(game, players)
    orders = 2 * pairs if pairs else None
    total = points(gain(start, end), analysis.settings, signed=True)
    over = f"{orders:,} sampled orders" if orders else "every order"
    words = (
        f"A sentence's Shapley share is its mean effect over {over} of changing {start.label} into "
        f"{end.label}, one sentence at a time. The shares add up to the change, {total}."
    )
    claim = Claim("shares", words, (start, end), {"Change": total, "Mean over": over})
    return GapShares(pair.differing, shares, orders, claim)


def _pairs_to_sample(analysis: Analysis, players: int, length: int) -> int | None:
    """None where every coalition can be scored."""
    if not analysis.settings.metric.is_rouge:
        return max(1, MOST_JUDGED // (2 * players)) if 2**players > MOST_JUDGED else None
    if players <= MOST_EXACT:
        return None
    return max(4, SAMPLING_WORK // (2 * players * max(length, players // 2)))
