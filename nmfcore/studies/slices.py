"""A pair's gain on kinds of documents, with the chance of a false finding held to 5% in all."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nmfcore.studies import significance
from nmfcore.studies.significance import LEVEL, MIN_DOCUMENTS

MOST_RANGES = 4
FEW_NUMBERS = 6  # an attribute with no more different numbers has a slice for each
MOST_VALUES = 12  # of an attribute; its rarer values share a slice
CAPTION = (
    "From and To bound each slice's gain. The intervals are widened for the number of slices "
    "(Bonferroni), so that all hold together with 95% confidence, and a verdict is given where one "
    "leaves out zero. A slice stands out if its gain differs from that of the other documents "
    f"(t-test, Holm-corrected). Both need {MIN_DOCUMENTS} documents. A tag that was given after "
    "looking at the scores proves nothing."
)
COLUMNS = [
    *("Slice by", "Slice", "Documents", "Gain", "From", "To", "Verdict"),
    *("Against the rest", "Holm p", "Stands out"),
]


@dataclass(frozen=True)
class Dimension:
    """A number that documents are sliced by."""

    title: str
    column: str  # in a pair's list of documents
    form: str
    unit: str = ""


DIMENSIONS = {
    "length": Dimension("Length", "Words", ",.0f", " words"),
    "sentences": Dimension("Length", "Sentences", ",.0f", " sentences"),  # where words are unknown
    "compression": Dimension("Compression", "Compression", ".1f", "× the reference"),
    "position": Dimension("Reference position", "Reference position", ".0%", " into the text"),
    "extractiveness": Dimension("Extractiveness", "Extractiveness", ".0%", " of word pairs"),
    "instability": Dimension("Instability", "Distinct summaries", ".4g", " summaries"),
}


@dataclass(frozen=True, eq=False)
class Slice:
    key: str
    title: str
    label: str
    members: np.ndarray  # whether each document is in it


def slices_of(
    facts: pd.DataFrame, attributes: pd.DataFrame, tags: Sequence[Sequence[str]]
) -> dict[str, Slice]:
    """By key. Each argument has a row for each document."""
    found: list[Slice] = []
    for key, dimension in DIMENSIONS.items():
        if dimension.column in facts and not (key == "sentences" and "Words" in facts):
            values = facts[dimension.column].to_numpy(float)
            written = f"{{:{dimension.form}}}".format
            found += _ranges(key, dimension.title, values, written, dimension.unit)
    for name, column in attributes.items():
        found += _of_attribute(str(name), column)
    for tag in sorted({tag for own in tags for tag in own}):
        found.append(Slice(f"tag:{tag}", "Tag", tag, np.array([tag in own for own in tags])))
    return {each.key: each for each in found}


def _ranges(
    key: str, title: str, values: np.ndarray, written: Callable[[float], str], unit: str = ""
) -> Iterator[Slice]:
    """Ranges of about as many documents each. Equal values stay together."""
    known = ~np.isnan(values)
    if len(np.unique(values[known])) < 2:
        return
    count = int(np.clip(known.sum() // MIN_DOCUMENTS, 2, MOST_RANGES))
    edges = np.quantile(values[known], np.arange(1, count) / count, method="lower")
    below_the_top = values[values < np.nanmax(values)].max()
    ranges = np.searchsorted(np.unique(np.minimum(edges, below_the_top)), values)
    for number in np.unique(ranges[known]):
        members = known & (ranges == number)
        ends = dict.fromkeys(map(written, (values[members].min(), values[members].max())))
        yield Slice(f"{key}:{number}", title, " to ".join(ends) + unit, members)


def _number(value: float) -> str:
    return f"{value:.0f}" if abs(value) >= 10_000 else f"{value:.4g}"


def _of_attribute(name: str, column: pd.Series) -> Iterator[Slice]:
    key = f"attribute {name}"
    present = column.dropna()
    is_numeric = not any(isinstance(value, str) for value in present)
    if is_numeric and present.nunique() > FEW_NUMBERS:
        yield from _ranges(key, name, column.to_numpy(float), _number)
        return
    texts = column.map(str, na_action="ignore")
    counts = texts.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    shown = counts[counts > 1].head(MOST_VALUES)
    if shown.empty or shown.iloc[0] == len(column):  # it names each document, or none
        return
    for value in sorted(shown.index, key=float if is_numeric else None):
        yield Slice(f"{key}:{value}", name, value, (texts == value).to_numpy())
    if len(shown) < len(counts):
        others = texts.notna() & ~texts.isin(shown.index)
        yield Slice(f"others {name}", name, "(other values)", others.to_numpy())


def tested(gains: np.ndarray, slices: Mapping[str, Slice]) -> pd.DataFrame:
    """A row for each slice, with the `COLUMNS` that `CAPTION` explains."""
    rows = {key: _row(gains, each, len(slices)) for key, each in slices.items()}
    frame = pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="key"), COLUMNS[:-1])
    ps = frame["Holm p"].astype(float)
    frame["Holm p"] = pd.Series(significance.holm(ps.fillna(1)), ps.index).where(ps.notna())
    frame["Stands out"] = frame["Holm p"] < LEVEL
    return frame


def _row(gains: np.ndarray, each: Slice, number: int) -> list[object]:
    inside = gains[each.members]
    outside = gains[~each.members]
    gain = float(inside.mean())
    margin = float(significance.margin(inside.var(), len(inside), number))
    verdict = significance.verdict(gain, abs(gain) > margin, len(inside))
    difference = gain - outside.mean() if len(outside) else np.nan
    enough = min(len(inside), len(outside)) >= MIN_DOCUMENTS
    p = _two_sample_p(inside, outside) if enough else np.nan
    interval = [gain - margin, gain + margin]
    return [each.title, each.label, len(inside), gain, *interval, verdict, difference, p]


def _two_sample_p(first: np.ndarray, second: np.ndarray) -> float:
    """The larger p of Welch's and Student's test.

    Welch's alone is fooled by a small slice in which every document happens to be a tie.
    """
    from scipy.special import stdtr

    difference = abs(first.mean() - second.mean())
    sizes = np.array([len(first), len(second)])
    variances = np.array([first.var(ddof=1), second.var(ddof=1)])
    if np.isclose(first.mean(), second.mean(), rtol=1e-9, atol=0):
        return 1.0
    if not variances.any():
        return 0.0
    errors = variances / sizes
    welch_freedom = errors.sum() ** 2 / (errors**2 / (sizes - 1)).sum()
    welch = stdtr(welch_freedom, -difference / np.sqrt(errors.sum()))
    pooled = (variances * (sizes - 1)).sum() / (sizes.sum() - 2)
    student = stdtr(sizes.sum() - 2, -difference / np.sqrt(pooled * (1 / sizes).sum()))
    return float(2 * max(welch, student))
