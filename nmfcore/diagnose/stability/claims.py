"""The claims behind the stability story: the measures, the survey and the starts."""

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.claims import Claim
from nmfcore.diagnose.evidence import Evidence
from nmfcore.diagnose.stability import agreement, scale, starts, survey
from nmfcore.diagnose.stability.correlations import error_and_quality
from nmfcore.diagnose.stability.quality import quality_name, quality_text
from nmfcore.diagnose.stability.story import correlates
from nmfcore.diagnose.topics.reconstruction import is_squared_error


def _decimal(say: Evidence, name: str, value: float | None) -> str:
    return "undefined" if value is None else say.value(name, f"{value:z.3f}")


@remembered
def measured(analysis: Analysis) -> Claim:
    say = Evidence()
    if analysis.size == 1:
        return say.claim("measures", "One model has no other to agree with.")
    fitted, rescaled = scale.both_sides(analysis)
    terms = agreement.topic_measures(fitted)["ATS"]
    before, after = (agreement.summary_measures(side)["Kendall's W"] for side in (fitted, rescaled))
    topics = "Fewer than two models have topics to compare."
    if terms.value is not None:
        say.count("Models in ATS", terms.models)
        overlap = say.share("ATS", terms.value)
        topics = f"The top terms of paired topics overlap by {overlap}, whatever their scale."
    return say.claim(
        "measures",
        f"{topics} The agreement of the ranks (Kendall's W) is "
        f"{_decimal(say, 'Ranks, as fitted', before.value)} as fitted and "
        f"{_decimal(say, 'Ranks, rescaled', after.value)} rescaled.",
    )


def consensus(analysis: Analysis) -> Claim:
    say = Evidence()
    found = agreement.consensus_matrix(analysis)
    return say.claim(
        "consensus",
        f"Dispersion is {_decimal(say, 'Dispersion', found.dispersion)}, and the cophenetic "
        f"correlation is {_decimal(say, 'Cophenetic correlation', found.cophenetic)}."
        f"{say.sample(found.models, analysis.size)}",
    )


@remembered
def better_fit(analysis: Analysis) -> Claim:
    """Whether a lower error goes with a better summary, once scale is out of the way."""
    say = Evidence()
    rescaled = analysis.changed(rescale=True)
    found = error_and_quality(rescaled)
    name = say.value("Quality", quality_name(analysis))
    lowest = int(found.errors.argmin())
    model = say.numbered("Model with the lowest error", "model", [lowest])
    score = say.value("Its quality", quality_text(analysis, found.at_lowest_error))
    mean = say.value("Mean of the models", quality_text(analysis, found.quality.mean()))
    return say.claim(
        "better fit",
        f"Rescaled, a model's error {correlates(say, 'Correlation', found.correlation, name)}. "
        f"No model has a lower error than {model}, which gets {score}. The models' mean is {mean}.",
        [rescaled.summary_of(rescaled.base_summaries[lowest], model, model.capitalize())],
    )


def topic_count(analysis: Analysis) -> Claim:
    say = Evidence()
    found = survey.survey_topics(analysis)
    point = found.at(found.formula)

    def figures(name: str, quality: survey.FitQuality) -> str:
        if is_squared_error(analysis.settings):
            error = f"{say.share(f'Error, {name}', quality.error)} of A's length"
        else:
            error = say.value(f"Error, {name}", f"{quality.error:.2f}")
        if quality.stability is None:
            return f"an error of {error}, and too few topics to compare"
        stability = say.share(f"ATS, {name}", quality.stability)
        return f"an error of {error} and a topic stability (ATS) of {stability}"

    return say.claim(
        "topic count",
        f"At the formula's r = {say.count('r', found.formula)}, the models have "
        f"{figures('document', point.document)}. Those of a shuffled matrix have "
        f"{figures('shuffled', point.shuffled)}.",
    )


def start_kinds(analysis: Analysis) -> Claim:
    say = Evidence()
    random, nndsvd, *constants = starts.compare_starts(analysis)

    def wrote(name: str, group: list[starts.Start]) -> str:
        fits = sum(len(start.summaries) + start.failed for start in group)
        written = {summary for start in group for summary in start.summaries}
        summaries = say.summaries(f"Different summaries from {name} starts", len(written))
        return f"{say.count(f'Fits from {name} starts', fits)} {name} starts wrote {summaries}"

    text = (
        f"{wrote('random', [random])}, {wrote('NNDSVD', [nndsvd])}, and "
        f"{wrote('constant', constants)}."
    )
    if failed := sum(start.failed for start in (random, nndsvd, *constants)):
        text += f" Of these fits, {say.count('Failed fits', failed)} overflowed or came out empty."
    return say.claim("starts", text)
