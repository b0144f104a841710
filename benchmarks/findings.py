"""Measure the first five findings of docs/findings.md: python -m benchmarks.findings CORPUS"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from tqdm import tqdm

import nmfcore
from nmfcore.analysis import Analysis
from nmfcore.diagnose.errors.chance import luck
from nmfcore.diagnose.stability.correlations import error_and_quality, word_count_likeness
from nmfcore.diagnose.stability.measures import correlation, evenly
from nmfcore.diagnose.stability.scale import scale_effect
from nmfcore.diagnose.topics.themes import topic_concentration
from nmfcore.document import Document

# One document's figures by name. None leaves the document out of that figure's mean.
Figures = Iterator[tuple[str, float | None]]
FEW_TOPICS = 3
FEW_MODELS = 30
RANKING_MODELS = 20


def recall(analysis: Analysis, method: str) -> float:
    return 100 * float(analysis.quality([analysis.indices(method)])[0])


def summing_to_one(analysis: Analysis) -> np.ndarray:
    """The base models' scores once each row of H sums to 1."""
    return analysis.scores_of(fit.rescaled(1) for fit in analysis.raw_fits)


def single_sentences(analysis: Analysis) -> Figures:
    yield "r over the number of sentences", analysis.topics / len(analysis.document.sentences)
    for name, variant in (("r", analysis), (FEW_TOPICS, analysis.changed(topics=FEW_TOPICS))):
        share = topic_concentration(variant).single_sentences
        yield f"Single-sentence topics at {name} topics, %", None if share is None else 100 * share


def scale(analysis: Analysis) -> Figures:
    effect = scale_effect(analysis)
    yield "Distinct summaries, as fitted", effect.fitted.distinct
    yield "Distinct summaries, rows of unit length", effect.rescaled.distinct
    yield (
        "Distinct summaries, rows that sum to 1",
        len({*analysis.select(summing_to_one(analysis))}),
    )
    yield "Range of a sentence's rank, as fitted", effect.fitted.rank_range
    yield "Range of a sentence's rank, rows of unit length", effect.rescaled.rank_range


def word_counting(analysis: Analysis) -> Figures:
    found = word_count_likeness(analysis)
    rescaled = analysis.changed(rescale=True)
    one_model = summing_to_one(analysis)[0]
    tp = analysis.ranking("nmf-tp").values
    yield "Correlation with word counting: Average", found.with_counts
    yield "… Average, rows of unit length", word_count_likeness(rescaled).with_counts
    yield "… one model, rows that sum to 1", correlation(one_model, found.counts)
    yield "Correlation with length in terms: Average", found.with_lengths
    yield "… NMF-TP", correlation(tp, found.lengths)
    yield "Correlation with length in words: NMF-TP", correlation(tp, analysis.selector.lengths)
    average = recall(analysis, "average")
    yield "Average, truncated", average
    gain = rescaled.base_quality.mean() - analysis.base_quality.mean()
    yield "Mean base summary, rescaled minus as fitted, truncated", 100 * gain
    yield "Word counting minus Average, truncated", recall(analysis, "frequency") - average
    yield "Rescaled Average minus Average, truncated", recall(rescaled, "average") - average
    for name, variant in (("as fitted", analysis), ("rescaled", rescaled)):
        gap = recall(variant, "average") - recall(variant, "best-base")
        yield f"Average beats the best base, {name}, %", 100 * (gap > 0)
        yield f"Average ties with the best base, {name}, %", 100 * (gap == 0)


def best_of_many(analysis: Analysis) -> Figures:
    whole = analysis.changed(cut=False)
    mean = 100 * whole.base_quality.mean()
    lowest = 100 * error_and_quality(whole).at_lowest_error
    yield "Mean base summary, whole", mean
    yield "Average, whole", recall(whole, "average")
    yield "Best base, whole", recall(whole, "best-base")
    yield "Lowest error minus the mean base summary, whole", lowest - mean
    for variant in (analysis.changed(models=FEW_MODELS), analysis):
        best = recall(variant, "best-base")
        random = 100 * variant.quality(variant.random_summaries).max()
        yield f"Best of {variant.size} base summaries, truncated", best
        yield (
            f"Best of as many distinct random summaries minus the best of {variant.size}",
            random - best,
        )
        yield from picked_lead(variant)


def picked_lead(analysis: Analysis) -> Figures:
    """The best base's lead over Average on the reference that picked it, and on the others."""
    if held_out := luck(analysis).held_out:
        summaries = [analysis.indices("average"), *analysis.base_summaries]
        average, *base = analysis.scorer.tally(summaries, lcs=False).by_reference("recall")[:, :, 0]
        lead = f"Lead of the best of {analysis.size} over Average, truncated"
        yield f"{lead}, on the reference that picked it", 100 * (np.max(base, 0) - average).mean()
        yield f"{lead}, on the other references", 100 * held_out.gap


def ranking_ties(analysis: Analysis) -> Figures:
    small = analysis.changed(models=RANKING_MODELS)
    published = small.changed(ranking_k="topics")
    counts = published.ranking("ranking").values
    yield "Sentences tied at the top, k = r", (counts == counts.max()).sum()
    yield "Sentences in the summary", len(published.indices("ranking"))
    variants = {
        f"k = r, ties {ties}": published.changed(ranking_ties=ties)
        for ties in ("later", "shuffle", "earlier", "score")
    }
    for cut in (True, False):
        baseline = recall(small.changed(cut=cut), "nmf-tr")
        for name, variant in (variants | {"k as in the text": small}).items():
            gain = recall(variant.changed(cut=cut), "ranking") - baseline
            yield f"Ranking minus NMF-TR, {'truncated' if cut else 'whole'}: {name}", gain


FINDINGS: dict[str, Callable[[Analysis], Figures]] = {
    "1. Most topics are single sentences": single_sentences,
    "2. Most of the instability is scale": scale,
    "3. Without that noise, NMF-TR is word counting": word_counting,
    "4. Losing to the best base model is mostly selection": best_of_many,
    "5. Ranking's loss comes from ties": ranking_ties,
}


def measure(documents: Iterable[Document], models: int) -> dict[str, dict[str, list[float]]]:
    """By finding and by figure, every document's value."""
    values: dict[str, dict[str, list[float]]] = {title: defaultdict(list) for title in FINDINGS}
    for document in documents:
        analysis = nmfcore.analyze(document, models)
        for title, finding in FINDINGS.items():
            for name, value in dict(finding(analysis)).items():
                if value is not None:
                    values[title][name].append(float(value))
    return values


def row(name: str, values: list[float]) -> str:
    margin = 1.96 * np.std(values, ddof=1) / len(values) ** 0.5 if len(values) > 1 else np.nan
    return f"| {name} | {np.mean(values):.3f} | {margin:.3f} | {len(values)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="documents with references, such as the DUC2002 folder")
    parser.add_argument("--documents", type=int, help="use only so many, evenly spaced")
    parser.add_argument("--models", type=int, default=100)
    arguments = parser.parse_args()
    try:
        scored = [each for each in nmfcore.load(arguments.corpus).values() if each.references]
        if not scored:
            raise nmfcore.InputError(f"{arguments.corpus} holds no document with a reference")
        chosen = [scored[at] for at in evenly(len(scored), arguments.documents or len(scored))]
        values = measure(tqdm(chosen, disable=None), arguments.models)
    except nmfcore.InputError as error:
        parser.exit(1, f"{error}\n")
    print("Scores are ROUGE-1 recall in percent. ± is half a 95% interval over the documents.")
    for title, figures in values.items():
        print(f"\n## {title}\n\n| Figure | Mean | ± | Documents |\n|---|---|---|---|")
        print(*(row(*figure) for figure in figures.items()), sep="\n")


if __name__ == "__main__":
    main()
