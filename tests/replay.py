"""Read a diagnosis as a user would, and do what each of its sentences says with the plain scorer.

Of nmfcore it uses only the inputs: the document, the terms, and each method's summary and values.
The tests run it on the samples, and `benchmarks/claims.py` on any English corpus.
"""

import re
from dataclasses import dataclass
from functools import cache
from statistics import correlation, mean

from tests.claims import check_claim, plain_quality, plain_rouge, tokens, truncated

N = r"(−?\d+(?:\.\d+)?)"
SENTENCES = r"(sentences? (?:\d+(?:, | and )?)+|\d+ sentences)"
TINY = 1e-9


@dataclass(frozen=True)
class Writer:
    """One side of a comparison."""

    label: str
    text: tuple
    indices: frozenset
    is_extract: bool
    is_picked: bool
    values: tuple | None = None
    order: tuple | None = None


def writer(analysis, side):
    if isinstance(side, int):
        values = analysis.scores[side].tolist()
        order = sorted(range(len(values)), key=lambda index: -values[index])
        indices = analysis.base_summaries[side]
        text = tuple(analysis.document.sentences[index] for index in indices)
        return Writer(f"Model {side + 1}", text, frozenset(indices), True, False, values, order)
    summary = analysis.summary(side)
    ranking = analysis.ranking(side)
    about = (summary.label, summary.sentences, frozenset(summary.indices), summary.is_extract)
    if not analysis.method(side).orders_by_value:
        return Writer(*about, False)
    return Writer(*about, side == "best-base", ranking.values.tolist(), ranking.order.tolist())


def find(pattern, text):
    found = re.search(pattern, text)
    assert found, (pattern, text)
    return found.groups()


def indices_in(listing):
    return {int(number) - 1 for number in re.findall(r"\d+", listing)}


def words_in(text):
    return sum(len(line.split()) for line in text)


def is_rounded(written, value):
    decimals = len(written.partition(".")[2])
    return abs(float(written.replace("−", "-")) - value) <= 0.5 * 10**-decimals + TINY


class Replay:
    def __init__(self, analysis, first, second):
        self.analysis = analysis
        self.document = analysis.document
        self.settings = analysis.settings
        self.score = cache(self._score)
        self.first = writer(analysis, first)
        self.second = writer(analysis, second)
        sides = (self.first, self.second)
        self.loser, self.winner = sorted(sides, key=lambda side: self.score(side.text))
        self.gap = self.lead()
        self.numbers = range(len(self.document.references))

    def _score(self, text, numbers=None, **settings):
        references = self.document.references
        chosen = references if numbers is None else [references[number] for number in numbers]
        return plain_quality(text, chosen, self.settings.changed(**settings))

    def text_of(self, indices):
        return tuple(self.document.sentences[index] for index in sorted(indices))

    def lead(self, *numbers, **settings):
        scores = [self.score(side.text, *numbers, **settings) for side in (self.winner, self.loser)]
        return round(scores[0] - scores[1], 12)

    def shows(self, written, value):
        assert is_rounded(written, self.settings.metric.scale * value), (written, value)

    def read_tokens(self, text):
        return tokens(truncated(text, self.settings.cut_at))

    def rewarded(self):
        return {t for each in self.document.references for t in self.read_tokens(each.split("\n"))}

    def check(self, diagnosis):
        names = (self.first.label, self.second.label, self.settings.metric.label)
        for claim in (diagnosis.claim, *diagnosis.findings):
            check_claim(claim, self.document, names)
        self.headline(diagnosis.verdict, diagnosis.headline)
        for claim in diagnosis.findings:
            getattr(self, claim.kind.replace(" ", "_"))(claim)

    # The verdict

    def held_out_scores(self):
        """The means over references of the picked side's score and the other's, on the rest."""
        other = self.second if self.first.is_picked else self.first
        candidates = [self.text_of(each) for each in dict.fromkeys(self.analysis.base_summaries)]
        rows = []
        for number in self.numbers:
            pick = max(candidates, key=lambda text: round(self.score(text, (number,)), 12))
            rest = tuple(each for each in self.numbers if each != number)
            rows.append((self.score(pick, rest), self.score(other.text, rest)))
        return [mean(column) for column in zip(*rows, strict=True)]

    def best_random(self):
        drawn = self.analysis.random_summaries
        assert len(set(drawn)) == len(drawn) == len(set(self.analysis.base_summaries)) > 1
        return max(self.score(self.text_of(each)) for each in drawn)

    def becomes(self, text, lead):
        if "shrinks" in text:
            self.shows(*find(f"shrinks to {N}", text), lead)
            assert TINY < lead < self.gap / 2 + TINY
        else:
            assert (
                lead < -TINY if "turns round" in text else abs(lead) < TINY and "vanishes" in text
            )

    def headline(self, verdict, text):
        if verdict in ("same", "level"):
            assert self.gap == 0
            self.shows(*find(rf"(?:summary \(|level at ){N}", text), self.score(self.first.text))
            if self.first.is_extract and self.second.is_extract:
                differing = len(self.first.indices ^ self.second.indices)
                assert f"differ in {differing} sent" in text if differing else verdict == "same"
            return
        verb = "loses to" if self.loser is self.first else "beats"
        assert self.gap > 0 and text.startswith(f"{self.first.label} {verb} {self.second.label}")
        gap, first, second = find(rf" by {N} .*?\({N} against {N}\)", text)
        self.shows(gap, self.gap)
        self.shows(first, self.score(self.first.text))
        self.shows(second, self.score(self.second.text))
        assert ("luck" in text) == ("luck" in verdict)
        leads = [self.lead((number,)) for number in self.numbers]
        if "luck" in verdict:
            assert self.winner.is_picked
            if "random" in text:
                assert self.best_random() > self.score(self.winner.text) - TINY
            else:
                picked, other = self.held_out_scores()
                self.becomes(text, picked - other)
                assert (verdict == "luck") == (picked - other < TINY)
        elif verdict == "disputed":
            self.becomes(text, leads[int(*find(r"on reference (\d+)", text)) - 1])
            assert ("The references disagree" in text) == (max(leads) > 0)
        elif verdict == "truncation":
            self.becomes(text, self.lead(cut=not self.settings.cut))
            assert ("on whole summaries" in text) == self.settings.cut
        else:
            distinct = {tuple(self.read_tokens(r.split("\n"))) for r in self.document.references}
            assert verdict == ("real" if len(distinct) > 1 else "unconfirmed")
            assert min(leads) > 0 or verdict != "real"

    def checks(self, claim):
        assert claim.text.startswith(f"{self.winner.label}'s score minus {self.loser.label}'s")
        for name, figure in claim.figures.items():
            way = {"cut": name == "Truncated summaries"}
            if name.startswith("Reference"):
                way = {"numbers": (int(name.split()[1]) - 1,)}
            lead, winner, loser = find(rf"{N} \({N} against {N}\)", figure)
            self.shows(winner, self.score(self.winner.text, **way))
            self.shows(loser, self.score(self.loser.text, **way))
            self.shows(lead, self.lead(**way))
            assert f"{lead} on {name.lower()}" in claim.text or "single references" in claim.text

    def held_out(self, claim):
        written = find(f"it scores {N} on average.* has {N}", claim.text)
        for each, score in zip(written, self.held_out_scores(), strict=True):
            self.shows(each, score)

    def control(self, claim):
        written, own, drawn, best = find(
            rf"best of the (\d+) distinct .* scores {N}\. The best of (\d+) .* scores {N}",
            claim.text,
        )
        assert int(written) == int(drawn) == len(set(self.analysis.base_summaries))
        self.shows(own, max(self.score(self.text_of(s)) for s in set(self.analysis.base_summaries)))
        self.shows(best, self.best_random())
        as_well = self.best_random() > self.score(self.winner.text) - TINY
        assert claim.title.endswith("does as well") == as_well

    def as_given(self, claim):
        side = self.first if claim.text.startswith(f"{self.first.label}'s") else self.second
        given, own = find(f"scores {N} as given. The same sentences score {N}", claim.text)
        self.shows(given, self.score(side.text))
        self.shows(own, self.score(self.text_of(side.indices)))

    # The edits

    def edit(self, claim):
        """Make the edit that the text names, and return it with its gain."""
        added = re.search(r"^With sentence (\d+)", claim.text)
        dropped = re.search(r"(?:in place of|^Without) sentence (\d+)", claim.text)
        added, dropped = (found and int(found[1]) - 1 for found in (added, dropped))
        held = self.loser.indices
        assert added not in held and (dropped is None or dropped in held)
        edited = (held | {added}) - {dropped, None}
        assert [set(each.indices) for each in claim.summaries] == [held, edited]
        before, after = (self.score(self.text_of(each)) for each in (held, edited))
        gain = round(after - before, 12)
        verb = "gain" if gain > 0 else "lose" if gain < 0 else "still score"
        assert f"{self.loser.label} would {verb} " in claim.text
        expected = [abs(gain), before, after] if gain else [before]
        pattern = rf"would {verb} {N} \(from {N} to {N}\)" if gain else f"still score {N}"
        for written, value in zip(find(pattern, claim.text), expected, strict=True):
            self.shows(written, value)
        return added, dropped, gain

    def missed_sentence(self, claim):
        added, dropped, gain = self.edit(claim)
        assert gain > 0 and added in self.winner.indices
        assert claim.title.endswith(f"sentence {added + 1}" if added else "the opening sentence")
        before = self.read_tokens(self.text_of(self.loser.indices))
        after = self.read_tokens(self.text_of((self.loser.indices | {added}) - {dropped}))
        for word in re.findall("“(.*?)”", claim.text):
            useful = self.rewarded() & {*tokens(word)} & {*tokens(self.document.sentences[added])}
            assert any(after.count(token) > before.count(token) for token in useful), word
        order = self.loser.order
        assert ("ranks it" in claim.text) == bool(order)
        if order:
            assert f"ranks it {order.index(added) + 1} of {len(order)}," in claim.text
            last = max(map(order.index, self.loser.indices))
            ending = f"ends at rank {last + 1}." if order.index(added) > last else "as a repeat."
            assert claim.text.endswith(ending)

    def weak_sentence(self, claim):
        _, dropped, gain = self.edit(claim)
        assert gain > self.gap / 4 - TINY and claim.title.startswith(f"Sentence {dropped + 1} ")
        return dropped

    def crowding(self, claim):
        dropped = self.weak_sentence(claim)
        count, limit = map(int, find(r"pushes (\d+) later words? past .* at (\d+)", claim.text))
        assert limit == self.settings.cut_at and self.settings.metric.is_rouge

        def later_words_read(indices):
            owners = [i for i in sorted(indices) for _ in self.document.sentences[i].split()]
            return sum(owner > dropped for owner in owners[:limit])

        held = self.loser.indices
        assert 0 < count == later_words_read(held - {dropped}) - later_words_read(held)

    def marginal_sentence(self, claim):
        added, dropped, gain = self.edit(claim)
        order = self.loser.order
        said = [sentence.lower().split() for sentence in self.document.sentences]
        taken = [said[index] for index in self.loser.indices]
        assert dropped == max(self.loser.indices, key=order.index)
        assert added == next(index for index in order if said[index] not in taken)
        assert ("does the damage" in claim.title) == (gain > self.gap / 2 - TINY)
        assert ("would not help" in claim.title) == (gain <= 0)
        assert (claim.kind == "marginal sentence") == ("does the damage" in claim.title)

    no_marginal_sentence = marginal_sentence

    # The other causes

    def own_sentences(self):
        return self.loser.indices - self.winner.indices, self.winner.indices - self.loser.indices

    @cache  # noqa: B019 (a replay is short-lived)
    def terms(self):
        columns = self.analysis.matrix.A.toarray().T
        return [{self.analysis.matrix.terms[row] for row in each.nonzero()[0]} for each in columns]

    def word_counting(self, claim):
        terms = self.terms()
        counts = [sum(len(own & other) for other in terms) for own in terms]
        shown, own, taken, others, missed = find(
            rf"correlation {N}\).* is {N} for its own {SENTENCES}, and {N} for .*?'s {SENTENCES}\.",
            claim.text,
        )
        found = correlation(counts, self.loser.values)
        assert is_rounded(shown, found) and abs(found) >= 0.9 and float(own) > float(others)
        for listing, indices in zip((taken, missed), self.own_sentences(), strict=True):
            assert indices_in(listing) == indices or listing == f"{len(indices)} sentences"
        for written, indices in zip((own, others), self.own_sentences(), strict=True):
            assert is_rounded(written, mean(counts[index] for index in indices))
        for term in re.findall("“(.*?)”", claim.text):
            more, fewer = (mean(term in terms[i] for i in each) for each in self.own_sentences())
            assert more > fewer

    def position(self, claim):
        late, early, lead, own = find(
            f"lie {N}% .*?'s {N}%.* score {N}, against .* {N}", claim.text
        )
        last = len(self.document.sentences) - 1
        for written, indices in zip((late, early), self.own_sentences(), strict=True):
            assert is_rounded(written, 100 * mean(indices) / last)
        opening = self.score(self.analysis.summary("lead").sentences)
        self.shows(lead, opening)
        self.shows(own, self.score(self.loser.text))
        assert float(late) > float(early) and opening > self.score(self.loser.text)

    def repetition(self, claim):
        written = find(f"^{N}% of .* against {N}% of", claim.text)
        for each, side in zip(written, (self.loser, self.winner), strict=True):
            used = [term for index in side.indices for term in self.terms()[index]]
            assert is_rounded(each, 100 * (len(used) - len(set(used))) / max(len(used), 1))
        assert float(written[0]) > float(written[1])

    def lengths(self, claim):
        own, other = (words_in(side.text) for side in (self.loser, self.winner))
        assert claim.text.startswith(f"{self.loser.label} has {own:,} word")
        assert f"{self.winner.label} {other:,}." in claim.text
        return own, other

    def length(self, claim):
        own, other = self.lengths(claim)
        assert claim.title.endswith("shorter" if own < other else "longer")
        measure, *written = find(f"(recall|precision), .* is ahead: {N} against {N}", claim.text)
        for each, side in zip(written, (self.loser, self.winner), strict=True):
            self.shows(each, self.score(side.text, measure=measure))
        assert self.lead(measure=measure) < 0

    def truncation(self, claim):
        self.lengths(claim)
        cut, whole = find(f"is {N} with summaries .* and {N} with them whole", claim.text)
        self.shows(cut, self.lead(cut=True))
        self.shows(whole, self.lead(cut=False))
        assert self.lead(cut=not self.settings.cut) < self.gap / 2 + TINY

    def missed_words(self, claim):
        own, others = (set(self.read_tokens(side.text)) for side in (self.loser, self.winner))
        only_theirs = self.rewarded() & others - own
        words = re.findall("“(.*?)”", claim.text)
        assert words and all(only_theirs.intersection(tokens(word)) for word in words)
        more, fewer = map(int, find(r"matches (\d+) content .* number is (\d+)", claim.text))
        assert fewer < more <= len(only_theirs) and fewer <= len(self.rewarded() & own - others)

    def new_words(self, claim):
        known = self.rewarded().union(*map(tokens, self.document.sentences))
        words = re.findall("“(.*?)”", claim.text)
        assert words and all(word in " ".join(self.loser.text) for word in words)
        assert all(known.isdisjoint(tokens(word)) for word in words)


def check_oracle(analysis, found, choices):
    """The oracle scores what it says, and if it is exact, none of `choices` that it covers more."""
    document = analysis.document
    settings = analysis.settings
    check_claim(found.claim, document)
    assert ("exact" in found.claim.text) == found.exact
    if not found.exact:
        return
    (limit,) = find(r"(\d+) (?:word|sentence)", found.claim.text)
    (ceiling,) = find(f"scores above {N}", found.claim.text)
    assert is_rounded(ceiling, 100 * found.summary.quality)
    for indices in choices:
        text = [document.sentences[index] for index in sorted(indices)]
        shorter = words_in(text) - max(len(line.split()) for line in text)
        if "without its longest" in found.claim.text and shorter >= int(limit):
            continue
        if "up to" in found.claim.text and len(text) > int(limit):
            continue
        way = (settings.cut_at, settings.metric.name, settings.measure)
        assert plain_rouge(text, document.references, *way) < found.summary.quality + TINY, indices
