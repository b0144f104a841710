"""A study's results in plain sentences, each with the figures that it rests on."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from nmfcore.analysis.ensemble import empty_models_note
from nmfcore.diagnose.claims import Claim
from nmfcore.diagnose.ensemble import comparison_claims
from nmfcore.diagnose.evidence import Evidence
from nmfcore.metrics import Metric
from nmfcore.studies.design import Design
from nmfcore.studies.results import Results, metric_in, moments
from nmfcore.studies.roster import BASE_MAX, FAIR_RANDOM_MAX, LEAD
from nmfcore.studies.significance import BETTER, MIN_DOCUMENTS, TOO_FEW, UNCLEAR, WORSE, margin

if TYPE_CHECKING:
    from nmfcore.studies.study import Study


def overview(results: Results, method: str | None = None, metric: str | None = None) -> list[Claim]:
    """What the command prints, and the report begins with."""
    design = results.design
    name = results.leading if method is None else design.name_of(method)
    metric = metric_in(design, metric).name
    claims = [headline(results, name, metric)]
    if name in design.combiners and not np.isnan(results.scores(name, metric)).all():
        claims.append(against_best(results, name, metric, design.largest))
    if len(design.methods) > 1:
        claims.append(verdicts(results, metric))
    claims += empty_models(results)
    return [*claims, *missing_outputs(results), *supervision(design), *absent(results.study)]


def shown_score(
    evidence: Evidence, metric: Metric, name: str, value: float, *, signed: bool = False
) -> str:
    """A study's frames hold scores as tables show them, which is ROUGE in percent."""
    return evidence.score(name, value / metric.scale, metric, signed=signed)


def left_out(study: "Study", evidence: Evidence) -> str:
    """Sentences on the documents that have no rows; empty if all have."""
    text = ""
    if study.failures or study.pending:
        total = evidence.count("Documents in the study", len(study.documents), "document")
    if study.failures:
        text += f"{evidence.count('Failed', len(study.failures))} of {total} failed. "
    if study.pending:
        text += f"Not yet run: {evidence.count('Not yet run', study.pending)} of {total}. "
    return text


def headline(results: Results, method: str, metric: str) -> Claim:
    design = results.design
    evidence = Evidence()
    score = partial(shown_score, evidence, design.metrics[metric])
    opening = left_out(results.study, evidence)
    title = evidence.value("Metric", results.title(metric))
    label = design.label(method)
    rival = design.label(results.against)
    ours = results.scores(method, metric)
    gains = ours - results.scores(results.against, metric)
    gain, variance, count = moments(gains)
    if not count:
        text = f"No document has a score in {title} for both {label} and {rival}."
        return evidence.claim("headline", opening + text)
    shared = ~np.isnan(gains)
    text = f"Over {evidence.count('Documents', count, 'document')}"
    if count < results.count:
        text += f" that both sides have, of {evidence.count('Scored', results.count)}"
    text += f", {label}"
    if design.methods[method].needs_ensemble:
        text += f" of {evidence.count('Models', design.largest, 'model')}"
    text += f" scores {score(label, ours[shared].mean())} {title}"
    if method != results.against:
        text += f", {score('Gain', gain, signed=True)}"
        if count > 1:
            text += f" ± {score('95% margin', margin(variance, count))}"
        text += f" against {rival}"
    text += "."
    if LEAD in design.methods and LEAD not in (method, results.against):
        lead = results.scores(LEAD, metric)[shared].mean()
        text += f" {design.label(LEAD)} scores {score(design.label(LEAD), lead)}."
    return evidence.claim("headline", opening + text)


def against_best(results: Results, method: str, metric: str, size: int) -> Claim:
    design = results.design
    evidence = Evidence()
    score = partial(shown_score, evidence, design.metrics[metric])
    outcomes = results.outcomes().groupby(["metric", "size", "method"])[["wins", "ties", "losses"]]
    counts = outcomes.mean().loc[(metric, size, method)]
    wins, ties, losses = (
        evidence.value(name.title(), f"{mean:,.1f}".removesuffix(".0"))
        for name, mean in counts.items()
    )
    shared = ~np.isnan(results.scores(method, metric, size))
    best = results.scores(BASE_MAX, metric, size)[shared].mean()
    documents = evidence.count("Documents", int(shared.sum()), "document")
    text = (
        f"At size {evidence.count('Models', size)}, {design.label(method)} beats the best base "
        f"summary on {wins} of {documents}, ties on {ties} "
        f"and loses on {losses}"
    )
    if design.runs > 1:
        text += f" (means of {evidence.count('Repeats', design.runs, 'repeat')})"
    text += (
        f". That best is picked with the references and scores {score('Best base', best)} "
        f"{evidence.value('Metric', results.title(metric))}."
    )
    if not np.isnan(random := results.scores(FAIR_RANDOM_MAX, metric, size)[shared].mean()):
        text += (
            " Picked that way, the best of as many distinct random summaries as the models wrote "
            f"scores {score('Best random', random)}."
        )
    return evidence.claim("best base", text)


def verdicts(results: Results, metric: str) -> Claim:
    design = results.design
    evidence = Evidence()
    score = partial(shown_score, evidence, design.metrics[metric])
    if results.count < MIN_DOCUMENTS:
        text = (
            f"With {evidence.count('Documents', results.count, 'document')} there is no verdict: "
            f"that takes at least {evidence.count('Needed', MIN_DOCUMENTS)}."
        )
        return evidence.claim("verdicts", text)
    tests = results.tests()
    found = tests[tests["metric"] == metric].set_index("method")
    found = found.loc[[name for name in design.methods if name in found.index]]
    sentences = [f"By {evidence.value('Metric', results.title(metric))}."]
    phrases = {
        BETTER: f"Better than {design.label(results.against)}",
        WORSE: f"Worse than {design.label(results.against)}",
        UNCLEAR: "No clear difference",
        TOO_FEW: "Too few shared documents",
    }
    for verdict, phrase in phrases.items():
        if named := found.index[found["verdict"] == verdict].tolist():
            sentences.append(f"{phrase}: {'; '.join(map(design.label, named))}.")
    for name, row in found[found["verdict"].isin([BETTER, WORSE])].iterrows():
        score(f"Gain of {design.label(name)}", row["gain"], signed=True)
    return evidence.claim("verdicts", " ".join(sentences))


def empty_models(results: Results) -> list[Claim]:
    """A sentence if the sparsity has left some base models with no topic."""
    size = results.design.largest
    if not size:
        return []
    share = moments(results.totals.values(("fixed", size, BASE_MAX), "empty_models"))[0] / size
    if not share > 0:
        return []
    evidence = Evidence()
    text = empty_models_note(f"{evidence.share('Empty base models', share)} of the base models")
    return [evidence.claim("empty models", text)]


def missing_outputs(results: Results) -> list[Claim]:
    claims = []
    for name in results.design.systems:
        if missing := int(np.isnan(results.scores(name, "rouge1")).sum()):
            evidence = Evidence()
            documents = evidence.count("Documents", results.count, "document")
            text = (
                f"{name} has no output for {evidence.count('Missing', missing)} of "
                f"{documents}. Its figures leave those out."
            )
            claims.append(evidence.claim("missing outputs", text))
    return claims


def supervision(design: Design, names: Iterable[str] | None = None) -> list[Claim]:
    """A sentence for each supervised method among these; by default, among all."""
    methods = [design.methods[name] for name in (design.methods if names is None else names)]
    return [claim for method in methods if (claim := comparison_claims.supervision([method]))]


def absent(study: "Study") -> list[Claim]:
    if study.format > 1:
        return []
    text = (
        "This study has format 1, which did not store the fair random control, precision, F, "
        "checksums, or the versions that made it."
    )
    return [Claim("absent", text, figures={"Format": "1"})]
