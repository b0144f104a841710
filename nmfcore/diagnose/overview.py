"""What the first screen says of an ensemble."""

from nmfcore.analysis import Analysis, remembered
from nmfcore.diagnose.claims import Claim
from nmfcore.methods import MethodLike
from nmfcore.support.wording import counted


@remembered
def disagreement(analysis: Analysis, combiner: MethodLike = "average") -> Claim:
    """How many different summaries the base models wrote, and how many wrote the combiner's."""
    summary = analysis.summary(combiner)
    different = len(set(analysis.base_summaries))
    same = analysis.base_summaries.count(summary.indices)
    wrote = "one summary" if different == 1 else f"{different:,} different summaries"
    if same == analysis.size:
        outcome = "keeps it"
    elif same:
        outcome = f"picks one that {same:,} of them wrote"
    else:
        outcome = "picks one that no model wrote"
    figures = {
        "Base models": f"{analysis.size:,}",
        "Different summaries": f"{different:,}",
        f"Models that wrote {summary.label}'s summary": f"{same:,}",
    }
    text = (
        f"{counted(analysis.size, 'model')} wrote {wrote}. "
        f"Combined by {summary.label}, the ensemble {outcome}."
    )
    return Claim("disagreement", text, (summary,), figures)
