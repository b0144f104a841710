"""One method against another over a corpus: slices, causes, the list, and two studies."""

import io
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import pytest
from scipy import stats

import nmfcore
from nmfcore import Corpus, Document, InputError, Output
from nmfcore.cli import main
from nmfcore.diagnose.errors.verdict import outcome
from nmfcore.export.study import list_csv
from nmfcore.figures import study_pair as figures
from nmfcore.studies import slices
from nmfcore.studies.facts import facts_of
from tests.browsing import ROOT
from tests.claims import unsupported_numbers

SMALL = {"sizes": [3, 6], "runs": 2, "threads": 1, "methods": ["average", "lead"]}
TAGS = {"d1": ["odd", "=bad"], "d2": "odd"}


def made_up(number, generator):
    """The system finds the reference on the sports desk, and elsewhere picks at random."""
    sentences = [
        " ".join(f"w{n}" for n in generator.integers(300, size=8)) for _ in range(4 + number % 7)
    ]
    desk = ("sport", "city", "<b>arts")[number % 3]
    chosen = 2 if desk == "sport" else int(generator.integers(len(sentences)))
    attributes = {"desk": desk, "year": 1900 + number, "url": f"u{number}", "Gain": number % 2}
    outputs = [Output("mine", indices=[chosen])]
    return Document(f"d{number}", "", sentences, [sentences[2]], "en", attributes, outputs)


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    generator = np.random.default_rng(0)
    corpus = Corpus(made_up(number, generator) for number in range(120))
    study = nmfcore.run_study(corpus, tmp_path_factory.mktemp("a"), methods="mine", sentences=1)
    return study.pair(tags=TAGS, notes={"d1": "=See the Second line"})


@pytest.fixture(scope="module")
def study(samples, tmp_path_factory):
    return nmfcore.run_study(samples, tmp_path_factory.mktemp("b"), **SMALL)


def test_the_facts_of_a_case_worked_by_hand():
    sentences = ["Red foxes run.", "Old “owls” sleep, red foxes hunt."]
    facts = facts_of(Document("d", "", sentences, ["Red foxes hunt mice.", "Owls sleep."]))
    # Of 8 pairs, "red foxes" is first at 0, "owls sleep" at 4 and "foxes hunt" at 7.
    expected = [9, 9 / 3, (0 + 7 + 4) / 3 / 8, 3 / 4]
    assert list(facts.values()) == pytest.approx(expected)
    assert facts_of(Document("d", "", ["Rain"], ["Sun"]))["extractiveness"] is None


def test_each_slice_has_its_documents_mean_and_a_corrected_interval(planted):
    table = planted.slices()
    for key, row in table.iterrows():
        gains = planted.documents(key)["Gain"]
        assert (len(gains), gains.mean()) == (row["Documents"], pytest.approx(row["Gain"]))
        if gains.nunique() > 1:
            interval = stats.ttest_1samp(gains, 0).confidence_interval(1 - 0.05 / len(table))
            assert [row["From"], row["To"]] == pytest.approx(interval)
    totals = table.groupby("Slice by")["Documents"].sum()
    assert totals[["Length", "Compression", "Reference position", "desk", "year"]].eq(120).all()
    assert "url" not in totals and table["Documents"]["tag:odd"] == 2
    assert table["Verdict"]["tag:odd"] == "too few documents"
    assert table["Slice"]["attribute year:0"] == "1900 to 1929"
    assert planted.documents("attribute year:0")["year"].max() == 1929


def test_a_planted_slice_stands_out_and_the_claims_say_so(planted):
    table = planted.slices()
    assert set(table[table["Stands out"]]["Slice by"]) == {"desk"}
    gain, count, first, *_ = claims = planted.claims()
    listed = planted.documents()
    sport = listed["desk"] == "sport"
    assert first.text == (
        f"desk, sport: the gain is {listed['Gain'][sport].mean():+.2f} on these 40 documents, "
        f"and {listed['Gain'][~sport].mean():+.2f} on the others."
    )
    assert count.text.startswith(f"Of {len(table)} slices, {table['Stands out'].sum()} differ")
    assert f"mine wins on {(listed['Gain'] > 0).sum()}," in gain.text and "clear gain" in gain.text
    assert not any(map(unsupported_numbers, claims))


@pytest.mark.parametrize("ties, mean", [(0, 0), (0.9, 1)])
def test_chance_alone_seldom_makes_a_finding(ties, mean):
    generator = np.random.default_rng(1)
    facts = pd.DataFrame(generator.random((100, 5)))
    found = slices.slices_of(pd.DataFrame(), facts, [()] * 100)
    assert len(found) == 20
    findings = Counter()
    for _ in range(200):
        gains = generator.normal(mean, size=100) * (generator.random(100) >= ties)
        table = slices.tested(gains, found)
        findings["stands out"] += table["Stands out"].any()
        findings["verdict"] += not mean and table["Verdict"].isin(["better", "worse"]).any()
    assert max(findings.values()) <= 16  # uncorrected, it would be about 120 of 200


def test_the_list_is_searched_sorted_and_exported_as_text(planted):
    assert planted.documents()["Gain"].is_monotonic_increasing
    assert planted.documents(order="Longest")["Sentences"].is_monotonic_decreasing
    assert list(planted.documents(search=" second LINE")["Document"]) == ["d1"]
    assert planted.documents(search="(.*").empty
    assert len(planted.documents("attribute desk:city", search="odd")) == 1
    exported = pd.read_csv(io.StringIO(list_csv(planted, planted.documents("tag:=bad")))).iloc[0]
    assert exported[["Tags", "Note"]].tolist() == ["odd, =bad", "'=See the Second line"]
    assert exported["Gain (attribute)"] == 1 and "method:mine|against:lead" in exported["Signature"]
    for bad in ({"where": "tag:none"}, {"order": "Least stable"}):
        with pytest.raises(InputError):
            planted.documents(**bad)


def test_the_explorer_repeats_a_listed_row(study, samples):
    pair = study.pair(
        "average", "best-base", size=3, run=1, metric="rouge2", measure="f", cut=False
    )
    settings, first, second = pair.explorer()
    for _, row in pair.documents().head(3).iterrows():
        analysis = nmfcore.Analysis(samples[row["Document"]], settings)
        scores = [100 * analysis.summary(side).quality for side in (first, second)]
        assert scores == pytest.approx([row["Score"], row["Other score"]])
        assert len(set(analysis.base_summaries)) == row["Distinct summaries"]


def test_causes_are_the_errors_pages_and_are_kept_when_stopped(study, samples):
    def stop_at_four(done, total):
        if done == 4:
            raise KeyError

    with pytest.raises(KeyError):
        study.pair("average", "lead").diagnose(samples, stop_at_four)
    pair = nmfcore.open_study(study.path).pair("average", "lead")
    assert pair.undiagnosed == 7
    table = pair.diagnose(samples)
    expected = {id: outcome(nmfcore.analyze(d, 6), "average", "lead") for id, d in samples.items()}
    lost = {id: found for id, found in expected.items() if found.gap > 0}
    counts = Counter(cause for found in lost.values() for cause in found.causes)
    assert counts and table.query("Kind == 'Verdict'")["Documents"].sum() == 11
    for cause, count in counts.items():
        listed = pair.documents(f"cause:{cause}:lost")
        assert set(listed["Document"]) == {id for id in lost if cause in lost[id].causes}
        assert table["Documents"][f"cause:{cause}:lost"] == count
        assert (listed["Gain in repeat 0"] < 0).all()
    claim = pair.claims()[-1]
    assert claim.text.startswith(
        f"Average loses on {len(lost)} of 11 documents diagnosed in repeat 0"
    )
    assert not unsupported_numbers(claim)
    bars = go.Figure(figures.cause_counts(pair).to_dict()).data[0]
    assert list(bars.x) == list(table["Documents"])
    assert study.pair("average", "lead", run=1).undiagnosed == 11


def test_causes_need_the_very_documents_and_their_very_scores(study, samples, monkeypatch):
    pair = nmfcore.open_study(study.path).pair("lead", "nmf-tr")
    edited = Corpus(document.with_references("More.") for document in samples.values())
    with pytest.raises(InputError, match="has changed 11 documents"):
        pair.diagnose(edited)
    monkeypatch.setattr(
        "nmfcore.studies.causes.outcome", lambda *given: replace(outcome(*given), gap=2.0)
    )
    assert list(pair.diagnose(samples, store=False).index) == ["verdict:changed"]
    assert nmfcore.open_study(study.path).pair("lead", "nmf-tr").undiagnosed == 11


def test_two_studies_compare_on_the_documents_that_are_the_same(study, samples, tmp_path):
    first, second, *rest = samples.values()
    corpus = Corpus([*rest[::-1], second.with_references("More.")])
    rescaled = nmfcore.run_study(corpus, tmp_path / "a", rescale=True, **SMALL)
    pair = rescaled.compare(study)
    wanted = "method == 'average' and size == 6"
    ours, theirs = (
        s.rows().query(wanted).groupby("document")["rouge1"].mean() for s in (rescaled, study)
    )
    expected = (100 * (ours - theirs)).drop([first.id, second.id])
    assert pair.gains.to_dict() == pytest.approx(expected.to_dict(), abs=1e-9)
    exact = stats.permutation_test((expected,), np.mean, permutation_type="samples")
    assert pair.p == pytest.approx(exact.pvalue)
    assert pair.differences == ["rescale (True against False)"] and not pair.can_diagnose
    assert "references differ: 1 document" in pair.claims()[1].text
    shorter = nmfcore.run_study(samples, tmp_path / "b", methods="lead", words=50)
    with pytest.raises(InputError, match="different budgets"):
        shorter.compare(study)
    assert shorter.compare(study, cut=False).gain < 0


def test_the_command_counts_causes_and_compares(study, tmp_path, capsys):
    options = ["--methods", "lead,frequency", "--against", "frequency", "--causes"]
    command = ["study", str(ROOT / "sample_docs"), "--out", str(tmp_path), *options]
    assert main([*command, "--threads=1", "--compare", str(study.path)]) == 0
    printed = capsys.readouterr().out
    assert "of 11 documents diagnosed" in printed and "wins on 0, ties on 11" in printed
    assert pd.read_csv(tmp_path / "tables" / "documents.csv")["Verdict"].notna().all()
    assert (tmp_path / "tables" / "8-causes-cut.md").exists()
    assert main(["study", "--out", str(tmp_path), "--against", "lead"]) == 0
    assert not (tmp_path / "tables" / "8-causes-cut.md").exists()
    assert main(["study", "--out", str(tmp_path), "--seed", "1"]) == 1


def test_the_figures_show_the_pairs_numbers_and_keep_names_as_text(planted):
    chart = go.Figure(figures.gain_by_slice(planted, "list", {"view": "Documents"}).to_dict())
    drawn = {
        key: gain
        for trace in chart.data
        for key, gain in zip(trace.meta["selects"]["address"]["list"], trace.x, strict=True)
    }
    assert drawn == planted.slices()["Gain"].to_dict()
    assert "&lt;b&gt;arts (40)" in chart.layout.yaxis.ticktext
    points = go.Figure(figures.document_scatter(planted).to_dict()).data[0]
    assert np.subtract(points.y, points.x) == pytest.approx(planted.gains.to_numpy())
