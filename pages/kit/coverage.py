"""The Errors page's view of `coverage`: its weights, its priors and its steps."""

import pandas as pd

from nmfcore.analysis import Analysis
from nmfcore.methods.coverage import INGREDIENTS
from pages.kit import show


def draw(analysis: Analysis) -> None:
    show.figures(pd.DataFrame(INGREDIENTS.items(), columns=["Ingredient", "What it does"]))
