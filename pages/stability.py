"""Where does the instability come from?"""

from pages.kit import address, methods, session, show
from pages.views.stability.measures import measures
from pages.views.stability.story import story
from pages.views.stability.trials import trials

VIEWS = {"Explanation": story, "Measures": measures, "Topics and starts": trials}

show.question("Where does the instability come from?")
address.tabs("stability_view", VIEWS, methods.judged(session.ensemble(), ["best-base"]))
