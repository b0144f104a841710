"""Each differing sentence's share of the gap between two summaries.

ROUGE counts a reference word once, and the cut lets one sentence push out another, so what a
sentence is worth depends on its company. Its Shapley share averages over every order of changing
the first summary into the second.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import comb

import numpy as np

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.errors.contest import Side, contest
from nmfcore.support.validation import InputError

MOST_EXACT = 11
MOST_DIFFERING = 200
# The sentences that one estimate may score in all, which keeps it within a click.
SAMPLING_WORK = 40_000

# From a Boolean matrix, coalitions × players, to each coalition's value.
Game = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True, eq=False)
class GapShares:
    """The shares add up to the gap. A positive one favours the second summary."""

    sentences: tuple[int, ...]
    shares: np.ndarray
    orders: int | None  # how many orders were sampled; None if the shares are exact


def exact_shapley(game: Game, players: int) -> np.ndarray:
    codes = np.arange(2**players)
    members = (codes[:, None] >> np.arange(players)) & 1 == 1
    values, sizes = game(members), members.sum(axis=1)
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
    """The recall of `start` with a coalition's sentences put in or taken out."""
    involved = np.union1d(start, sentences).astype(int)
    held, columns = np.isin(involved, start), np.searchsorted(involved, sentences)

    def game(members: np.ndarray) -> np.ndarray:
        chosen = np.tile(held, (len(members), 1))
        chosen[:, columns] ^= members
        summaries = [involved[row].tolist() for row in chosen]
        return analysis.scorer.values(summaries, analysis.settings.best_metric)

    return game


@remembered
def gap_shares(
    analysis: Analysis, first: Side = "average", second: Side = "best-base"
) -> GapShares:
    pair = contest(analysis, first, second)
    sentences, players = pair.differing, len(pair.differing)
    if players > MOST_DIFFERING:
        raise InputError(
            f"the summaries differ in {players:,} sentences, and shares are computed for up to "
            f"{MOST_DIFFERING}: lower the budget"
        )
    game = toggling(analysis, pair.first.indices, sentences)
    if players <= MOST_EXACT:
        return GapShares(sentences, exact_shapley(game, players), None)
    pairs = max(4, SAMPLING_WORK // (2 * players * max(len(pair.first.indices), players // 2)))
    return GapShares(sentences, sampled_shapley(game, players, pairs), 2 * pairs)
