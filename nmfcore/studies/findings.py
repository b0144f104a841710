"""A study's results in plain sentences."""

from nmfcore.metrics import ROUGE_METRICS
from nmfcore.studies.design import BASE_MAX, RANDOM_MAX, label_of
from nmfcore.studies.results import BETTER, MIN_DOCUMENTS, UNCLEAR, WORSE, Results
from nmfcore.support.wording import counted


def headline(results: Results, method: str, metric: str) -> str:
    size = results.study.design.largest
    ours = results.systems("fixed", size).set_index(["metric", "method"]).loc[metric, method]
    others = results.systems("baseline").set_index(["metric", "method"]).loc[metric, "recall"]
    interval = f" ± {ours['margin']:.2f}" if results.count > 1 else ""
    return (
        f"Over {counted(results.count, 'document')}, {label_of(method)} of "
        f"{counted(size, 'model')} scores {ours['recall']:.2f} {ROUGE_METRICS[metric]}, "
        f"{ours['gain']:+z.2f}{interval} against NMF-TR. Lead scores {others['lead']:.2f}."
    )


def against_best(results: Results, method: str, metric: str, size: int) -> str:
    outcomes = results.outcomes().groupby(["metric", "size", "method"])[["wins", "ties", "losses"]]
    wins, ties, losses = (f"{round(n, 1):,g}" for n in outcomes.mean().loc[(metric, size, method)])
    recalls = results.systems("fixed", size).set_index(["metric", "method"]).loc[metric, "recall"]
    runs = results.study.design.runs
    return (
        f"At size {size}, {label_of(method)} beats the best base summary on {wins} of "
        f"{counted(results.count, 'document')}, ties on {ties} and loses on {losses}"
        f"{f' (means of {runs} runs)' if runs > 1 else ''}. That best is picked with the "
        f"references and scores {recalls[BASE_MAX]:.2f} {ROUGE_METRICS[metric]}; picked that way, "
        f"the best of {size} random summaries scores {recalls[RANDOM_MAX]:.2f}."
    )


def verdicts(results: Results, metric: str) -> str:
    if results.count < MIN_DOCUMENTS:
        return (
            f"With {counted(results.count, 'document')} there is no verdict: "
            f"that takes at least {MIN_DOCUMENTS}."
        )
    design, tests = results.study.design, results.tests()
    found = tests[tests["metric"] == metric].set_index("method")["verdict"]
    phrases = {BETTER: "Better than NMF-TR", WORSE: "Worse", UNCLEAR: "No clear difference"}
    sentences = []
    for verdict, phrase in phrases.items():
        named = [m for m in (*design.combiners, *design.baselines) if found.get(m) == verdict]
        sentences.append(f"{phrase}: {'; '.join(map(label_of, named)) or 'none'}.")
    return f"By {ROUGE_METRICS[metric]}. {' '.join(sentences)}"
