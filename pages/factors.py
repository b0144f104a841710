"""What did a model find, and did the others find the same?"""

from pages.kit import address, methods, session, show
from pages.views.factors.closeness import closeness
from pages.views.factors.pair import pair
from pages.views.factors.playing import playing

show.question("What did a model find, and did the others find the same?")
address.tabs(
    "factors_view",
    {"W and H": playing, "Two models": pair, "A against WH": closeness},
    methods.judged(session.ensemble(), ["best-base"]),
)
