"""How does each combiner get from many rankings to one?"""

from pages.kit import address, session, show
from pages.views.combiners import views

VIEWS = {"The working": views.ranks_and_working, "As the ensemble grows": views.growing}

show.question("How does each combiner get from many rankings to one?")
analysis = session.ensemble()
chosen = analysis.method(session.choice().combiner)
address.tabs("combiners_view", VIEWS, analysis, chosen)
