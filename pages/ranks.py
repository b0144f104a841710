"""How much do the sentences' ranks move from model to model?"""

from pages.kit import address, session, show
from pages.views.ranks import views

VIEWS = {"By sentence": views.by_sentence, "By model": views.by_model}

show.question("How much do the sentences' ranks move from model to model?")
analysis = session.ensemble()
views.headline(analysis)
address.tabs("ranks_view", VIEWS, analysis)
