"""What the first screen says."""

import pytest

from nmfcore.diagnose.overview import disagreement
from tests.claims import check_claim


@pytest.mark.parametrize("combiner", ["average", "voting", "ranking"])
@pytest.mark.parametrize("changes", [{}, {"models": 1}, {"models": 3}, {"rescale": True}])
def test_the_disagreement_is_what_the_models_wrote(analysis, combiner, changes):
    analysis = analysis.changed(**changes)
    claim = disagreement(analysis, combiner)
    check_claim(claim, analysis.document)
    written = analysis.base_summaries
    same = sum(summary == analysis.indices(combiner) for summary in written)
    assert ("no model wrote" in claim.text) == (same == 0)
    assert ("keeps it" in claim.text) == (same == len(written))
    assert ("one summary" in claim.text) == (len(set(written)) == 1)
