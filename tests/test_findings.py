"""The script behind docs/findings.md."""

import numpy as np
import pytest

from benchmarks import findings


def test_the_figures_are_the_analysis_own(analysis):
    by_finding = findings.measure([analysis.document], analysis.size).values()
    found = {name: value for figures in by_finding for name, (value,) in figures.items()}
    assert found["Distinct summaries, as fitted"] == len(set(analysis.base_summaries))
    best = analysis.changed(cut=False).summary("best-base").rouge.rouge1.recall
    assert found["Best base, whole"] == pytest.approx(100 * best)
    ranking, baseline = (analysis.summary(m).rouge.rouge1.recall for m in ("ranking", "nmf-tr"))
    gain = found["Ranking minus NMF-TR, truncated: k as in the text"]
    assert gain == pytest.approx(100 * (ranking - baseline))
    control = analysis.random_summaries
    assert len(set(control)) == len(set(analysis.base_summaries))
    lead = analysis.quality(control).max() - analysis.base_quality.max()
    name = "Best of as many distinct random summaries minus the best of 20"
    assert found[name] == pytest.approx(100 * lead)
    assert np.isfinite(list(found.values())).all()


def test_a_row_has_the_mean_and_its_margin():
    assert findings.row("Gap", [1, 3]) == "| Gap | 2.000 | 1.960 | 2 |"
