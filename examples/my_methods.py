"""A plug-in. Try it with: nmfcore app --plugin examples/my_methods.py"""

import nmfcore


@nmfcore.combiner(value="Borda points")
def borda(analysis):
    """Each model gives a sentence one point for every sentence that it ranks lower."""
    sentences = len(analysis.document.sentences)
    return (sentences - analysis.ranks).sum(axis=0)


@nmfcore.combiner(label="Rank fusion", value="fused rank")
def rrf(analysis):
    """Reciprocal-rank fusion (Cormack, Clarke and Büttcher 2009), with its usual k of 60."""
    return (1 / (60 + analysis.ranks)).sum(axis=0)


@nmfcore.baseline
def longest(analysis):
    """A baseline reads no base model, so none is fitted for it."""
    return [len(sentence) for sentence in analysis.document.sentences]


@nmfcore.metric(percent=True)
def brevity(summary, references):
    """1 for a summary no longer than the mean reference, and less for a longer one."""
    reference_words = sum(len(text.split()) for text in references) / len(references)
    return min(1.0, reference_words / max(len(summary.split()), 1))
