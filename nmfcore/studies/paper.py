"""The figures of Khurana and Bhatnagar (2020) that we could read. They are the paper's, not ours.

Gains are in points of recall over NMF-TR. Tables 1, 2, 5 and 7 and most of Table 6 are missing.
"""

from nmfcore.diagnose.ensemble.comparison import PAPER_SIZES as PAPER_SIZES

PAPER_RUNS = 10
SOURCE = "Khurana and Bhatnagar (2020), ROUGE flags not stated"
COMBINERS = ("average", "median", "quartile", "voting", "ranking", "stacking")
NOT_AT_SIZE_TWO = ("median", "quartile", "voting", "ranking")  # the paper: not meaningful there

# Table 3, DUC2001. Each line ends at size 100.
_TABLE_3 = """
average  rouge1 -0.328 -0.158 -0.011 +0.066 +0.054 +0.052 +0.177 +0.105 +0.070 +0.135
average  rouge2 -0.076 +0.152 +0.337 +0.324 +0.294 +0.257 +0.338 +0.313 +0.295 +0.341
average  rougeL -0.118 +0.003 +0.154 +0.208 +0.163 +0.158 +0.255 +0.187 +0.151 +0.191
median   rouge1        -0.121 +0.037 +0.104 +0.068 +0.043 +0.047 +0.115 +0.180 +0.210
median   rouge2        +0.145 +0.301 +0.302 +0.301 +0.252 +0.224 +0.288 +0.340 +0.315
median   rougeL        -0.002 +0.188 +0.188 +0.140 +0.112 +0.108 +0.196 +0.230 +0.232
quartile rouge1        -0.391 +0.062 -0.168 -0.087 -0.101 -0.001 +0.005 -0.004 +0.073
quartile rouge2        -0.014 +0.274 +0.205 +0.199 +0.223 +0.226 +0.266 +0.255 +0.273
quartile rougeL        -0.205 +0.243 +0.003 +0.033 +0.055 +0.100 +0.124 +0.120 +0.150
voting   rouge1        -0.464 -0.225 -0.093 +0.008 -0.011 +0.007 +0.046 -0.026 +0.009
voting   rouge2        -0.290 +0.005 +0.210 +0.268 +0.290 +0.360 +0.379 +0.328 +0.428
voting   rougeL        -0.192 +0.022 +0.130 +0.189 +0.152 +0.159 +0.202 +0.123 +0.184
ranking  rouge1        -2.299 -2.295 -2.180 -2.158 -1.768 -1.474 -1.607 -1.391 -1.052
ranking  rouge2        -1.659 -1.680 -1.495 -1.497 -1.164 -0.912 -1.032 -0.895 -0.662
ranking  rougeL        -1.619 -1.599 -1.508 -1.535 -1.152 -0.849 -0.945 -0.812 -0.522
stacking rouge1 -0.009 +0.015 -0.032 -0.021 +0.085 +0.092 +0.032 +0.161 +0.042 -0.034
stacking rouge2 +0.216 +0.250 +0.228 +0.201 +0.333 +0.271 +0.300 +0.344 +0.311 +0.242
stacking rougeL +0.178 +0.164 +0.115 +0.163 +0.252 +0.217 +0.211 +0.279 +0.211 +0.127
"""
# By method, metric and size.
TABLE_3 = {
    (method, metric, size): float(gain)
    for method, metric, *gains in map(str.split, _TABLE_3.strip().splitlines())
    for size, gain in zip(PAPER_SIZES[-len(gains) :], gains, strict=True)
}

# Table 4: DUC2002, size 100, topic counts drawn from [r, 2r]. ROUGE-1, -2 and -L.
TABLE_4 = {
    "average": (-0.005, -0.095, 0.002),
    "median": (0.170, -0.035, 0.129),
    "quartile": (0.041, -0.064, 0.0),
    "voting": (0.017, -0.126, -0.053),
    "ranking": (-1.745, -2.227, -1.622),
}

# The one cell of Table 6 that the paper's text quotes, without naming its method or metric.
TABLE_6_SIZE = 30
TABLE_6_WINS = 23
TABLE_6_LOSSES = 510
TABLE_6_SIZES = (30, 100)
