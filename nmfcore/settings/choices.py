"""The values that settings choose from, each with its meaning."""

MAX_MODELS = 1_000
DIVERSITIES = {
    "fixed": "r topics each",
    "drawn": "a count drawn from [r, 2r]",
    "sweep": "every count in [r, 2r] once",
}
WEIGHTINGS = {
    "boolean": "1 if the sentence holds the term",
    "count": "the term's uses in the sentence",
    "tfidf": "TF-IDF, with the sentences as documents",
}
LOSSES = {
    "frobenius": "the squared error",
    "kl": "the Kullback-Leibler divergence, always by multiplicative updates",
}
SCORES = {
    "tr": "NMF-TR, the weights of the sentence's terms in W",
    "tp": "NMF-TP, the sentence's column of H, weighted by each topic's share of W",
    "grs": "GRS, the sentence's column of H, weighted by each topic's share of H",
}
SOLVERS = {"cd": "coordinate descent", "mu": "multiplicative updates"}
STARTS = {"random": "random numbers", "nndsvd": "NNDSVD, which starts from the SVD of A"}
# The paper's constant starts are lost, so these are a spread of ours.
CONSTANTS = (0.001, 0.01, 0.1, 0.25, 0.5, 1.0, 2.0, 10.0)
RANKING_KS = {"summary": "the summary's length (the paper's text)", "topics": "r (its code)"}
TIE_ORDERS = {
    "score": "higher mean score first",
    "shuffle": "a seeded shuffle",
    "earlier": "earlier sentence first",
    "later": "later sentence first",
}
INGREDIENTS = {
    "counts": "Words and pairs that the document repeats weigh more",
    "nmf": "Counts are corrected by the consensus of NMF models with few topics",
    "position": "Early sentences, and the words that they bring in, weigh more",
    "trust": "Position counts for more if the opening is central or names a day, as news does",
    "quotations": "Quotations, reported speech and asides in brackets weigh less",
    "centrality": "Sentences made of the document's recurring words weigh more",
    "title": "The title's words and pairs weigh more",
    "form": "Names and numbers weigh more; questions and dangling openings weigh less",
    "pairs": "Pairs of adjacent words are covered, as well as words",
    "redundancy": "A word or pair is worth less each time it is used again",
    "length": "A sentence is judged by its gain for its length",
    "search": "The greedy choice is improved by a search under the word budget",
}
