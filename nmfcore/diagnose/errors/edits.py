"""Causes that one edit of the losing summary proves. Each claim holds the edited summary."""

from collections.abc import Sequence

import numpy as np

from nmfcore.analysis import Analysis, Summary
from nmfcore.diagnose.claims import Claim, gain, points, score_of
from nmfcore.diagnose.errors.contest import Contender, Contest, fits_budget, only_in, truncation
from nmfcore.diagnose.errors.reference_content import words_gained
from nmfcore.diagnose.evidence import Evidence
from nmfcore.support.wording import quoted

HARMFUL = 0.25  # of the gap
MOST_TRIED = 10  # sentences to put in, and sentences to take out, which are tried in every pair

NOT_MARGINAL = "no marginal sentence"  # a finding, but no cause

Swap = tuple[int, int | None]  # the sentence put in, and the one taken out


def _edited(indices: Sequence[int], added: int | None, dropped: int | None) -> list[int]:
    kept = [index for index in indices if index != dropped]
    return kept if added is None else [*kept, added]


def _most_promising(analysis: Analysis, held: Sequence[int], sentences: list[int]) -> list[int]:
    """The sentences that do most good when each alone is put in or taken out."""
    if len(sentences) <= MOST_TRIED:
        return sentences
    scores = analysis.quality([list(set(held) ^ {index}) for index in sentences])
    return sorted(sentences[at] for at in np.argsort(-scores, kind="stable")[:MOST_TRIED])


def _best_swap(analysis: Analysis, pair: Contest) -> Swap | None:
    """The best edit found that gives the loser one of the winner's sentences, and no more room."""
    held = pair.loser.indices
    to_add = _most_promising(analysis, held, only_in(pair.winner, pair.loser))
    to_drop = _most_promising(analysis, held, only_in(pair.loser, pair.winner))

    def is_fair(added: int, dropped: int | None) -> bool:
        edited = _edited(held, added, dropped)
        no_longer = dropped is not None and not fits_budget(analysis, held)  # a system may be over
        return bool(truncation(analysis)) or no_longer or fits_budget(analysis, edited)

    swaps = [(new, old) for old in [*to_drop, None] for new in to_add if is_fair(new, old)]
    if not swaps:
        return None
    return swaps[analysis.quality([_edited(held, *swap) for swap in swaps]).argmax()]


def _effect(said: Evidence, before: Summary, after: Summary) -> str:
    """Such as "gain 5.61 (from 40.00 to 45.61)"."""
    gained = gain(before, after)
    amount = said.value("Change", points(gained, before.settings, signed=True)).lstrip("+−")
    if gained == 0:
        return f"still score {score_of(before)}"
    verb = "gain" if gained > 0 else "lose"
    return f"{verb} {amount} (from {score_of(before)} to {score_of(after)})"


def _rank_of(said: Evidence, side: Contender, index: int) -> str:
    if side.ranking is None:
        return ""
    ranks = side.ranking.ranks
    place = said.value(f"Rank of sentence {index + 1}", f"{ranks[index]} of {len(ranks)}")
    if ranks[index] < ranks[side.last_in]:
        return f"{side.label} ranks it {place}, but skips it as a repeat."
    boundary = said.value("Selection boundary", f"rank {ranks[side.last_in]}")
    return f"{side.label} ranks it {place}, and its summary ends at {boundary}."


def missed_sentence(analysis: Analysis, pair: Contest) -> Claim | None:
    loser = pair.loser
    if loser.extract is None or (swap := _best_swap(analysis, pair)) is None:
        return None
    added, dropped = swap
    place = "added" if dropped is None else f"in place of sentence {dropped + 1}"
    label = f"With {added + 1} added" if dropped is None else f"With {added + 1} for {dropped + 1}"
    edited = analysis.summary_of(_edited(loser.indices, added, dropped), label=label)
    if gain(loser.extract, edited) <= 0:
        return None
    said = Evidence()
    effect = _effect(said, loser.extract, edited)
    text = [f"With sentence {added + 1} {place}, {loser.label} would {effect}."]
    words = words_gained(analysis, loser.extract, edited, added)
    if words and analysis.settings.metric.is_rouge:
        text.append(f"Sentence {added + 1} brings the references' {quoted(words)}.")
    text.append(_rank_of(said, loser, added))
    title = f"{loser.label} misses {f'sentence {added + 1}' if added else 'the opening sentence'}"
    return said.claim("missed sentence", text, (loser.extract, edited), title)


def _words_let_in(analysis: Analysis, summary: Summary, dropped: int) -> int:
    """How many truncated words of later sentences ROUGE reads once a sentence is taken out."""
    limit = truncation(analysis)
    if limit is None:
        return 0
    earlier = analysis.selector.words(index for index in summary.indices if index < dropped)
    later = analysis.selector.words(index for index in summary.indices if index > dropped)
    room = limit - earlier
    read_before = np.clip(room - analysis.selector.lengths[dropped], 0, later)
    return int(np.clip(room, 0, later) - read_before)


def harmful_sentence(analysis: Analysis, pair: Contest) -> Claim | None:
    """One of the loser's own sentences, without which it would score higher."""
    whole = pair.loser.extract
    own = only_in(pair.loser, pair.winner)
    if whole is None or len(whole.indices) < 2 or not own:
        return None
    dropped = own[analysis.quality([_edited(whole.indices, None, old) for old in own]).argmax()]
    number = dropped + 1
    edited = analysis.summary_of(_edited(whole.indices, None, dropped), label=f"Without {number}")
    if gain(whole, edited) < HARMFUL * abs(pair.gap):
        return None
    said = Evidence()
    text = f"Without sentence {number}, {pair.loser.label} would {_effect(said, whole, edited)}."
    let_in = _words_let_in(analysis, whole, dropped)
    if not (let_in and _recall(edited) > _recall(whole)):
        return said.claim(
            "weak sentence", text, (whole, edited), f"Sentence {number} lowers the score"
        )
    pushed = said.count("Words pushed out", let_in, "later word")
    limit = said.value("Truncation", str(analysis.settings.budget))
    text += f" It pushes {pushed} past the truncation at {limit}."
    title = f"Sentence {number} crowds out better words"
    return said.claim("crowding", text, (whole, edited), title)


def _recall(summary: Summary) -> float:
    assert summary.rouge is not None
    return summary.rouge[summary.settings.metric.name].recall


def next_in_line(analysis: Analysis, side: Contender) -> int | None:
    """The best-ranked sentence that the summary neither holds nor repeats."""
    if side.ranking is None:
        return None
    originals = analysis.selector.originals
    taken = {originals[index] for index in side.indices}
    return next((int(index) for index in side.ranking.order if originals[index] not in taken), None)


def marginal_sentence(analysis: Analysis, pair: Contest) -> Claim | None:
    """The paper's guess at why ensembles lose. It is reported whether or not it holds."""
    loser = pair.loser
    if (added := next_in_line(analysis, loser)) is None:
        return None
    dropped = loser.last_in
    label = f"With {added + 1} for {dropped + 1}"
    edited = analysis.summary_of(_edited(loser.indices, added, dropped), label=label)
    said = Evidence()
    text = (
        f"With sentence {added + 1}, the next in line, in place of sentence {dropped + 1}, "
        f"its lowest-ranked, {loser.label} would {_effect(said, loser.summary, edited)}."
    )
    compared = (loser.summary, edited)
    gained = gain(*compared)
    if gained <= 0:
        return said.claim(NOT_MARGINAL, text, compared, "The next in line would not help")
    gap = said.value("Gap", points(abs(pair.gap), analysis.settings))
    if round(gained - abs(pair.gap) / 2, 10) < 0:
        title = "The next in line would close under half of the gap"
        return said.claim(NOT_MARGINAL, text, compared, title)
    text += f" That is at least half of the gap of {gap}."
    return said.claim("marginal sentence", text, compared, "One marginal sentence does the damage")
