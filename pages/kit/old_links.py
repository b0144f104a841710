"""People keep links in slides and papers. Those of release 0.1 are translated here."""

from collections.abc import Mapping

# For each page's key, today's tabs with the tabs of 0.1 that each of them replaced.
TABS = {
    "document_view": {
        "Summary": ["Text"],
        "Matrix and downloads": ["Matrix", "Download"],
        "Add your own": ["References", "Upload", "Paste", "Collection"],
    },
    "factors_view": {"W and H": ["Topic list"]},
    "ranks_view": {
        "By sentence": ["Spread", "On the text", "Table"],
        "By model": ["Heatmap", "One sentence", "Summaries"],
    },
    "combiners_view": {"The working": ["All six"]},
    "compare_view": {"Side by side": ["Among the base summaries"]},
    "stability_view": {
        "Explanation": ["Scale by hand", "Word counting", "What remains"],
        "Topics and starts": ["Single sentences", "Topic count", "Starts"],
        "Measures": ["Consensus"],
    },
    "errors_view": {
        "Diagnosis": ["Is it real?", "Sentences that differ", "Add a reference"],
        "Why that score": ["Coverage"],
    },
    "study_view": {"Ensembles": ["Gains", "By size", "Wins and losses"], "Methods": ["Tests"]},
}
WEIGHTS = {"Word weights": "Words", "Pair weights": "Pairs"}


def upgraded(given: Mapping[str, str]) -> dict[str, str]:
    """The keys and values that name the same view today."""
    query = dict(given)
    if query.get("errors_view") == "Coverage":
        query["scored_by"] = "coverage"
    if weights := WEIGHTS.get(query.pop("coverage_part", "")):
        query["weights_of"] = weights
    for key, tabs in TABS.items():
        for tab, replaced in tabs.items():
            if query.get(key) in replaced:
                query[key] = tab

    if "budget" in query or "unit" in query:
        is_in_sentences = query.pop("unit", "").lower() == "sentences"
        query["sentences" if is_in_sentences else "words"] = query.pop("budget", "100")
    if query.get("start", "").lower() == "constant" and "constant" in query:
        query["start"] = query.pop("constant")
    for side in ("first", "second"):
        number = query.pop(f"{side}_model", "1")
        if query.get(side, "").lower() in ("model", "a base model"):
            query[side] = f"model-{number}"
    return query
