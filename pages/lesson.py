"""A lesson on the whole screen: each step asks the class, and then shows the answer."""

from pathlib import Path

from nmfcore.analysis import Analysis
from pages.kit import address, library, methods, session, show
from pages.kit.choosing import TEACHING
from pages.views.lesson import navigation
from pages.views.lesson.slides import STEPS

show.css(Path(navigation.__file__).with_name("lesson.css"))
is_own = address.is_on("own")
step, slide = navigation.draw({name: len(slides) for name, slides in STEPS.items()}, is_own)
if is_own:
    analysis = methods.judged(session.ensemble(), ["best-base"])
else:
    analysis = Analysis(library.samples()[library.TEACHING_SAMPLE], TEACHING, session.CACHE)
STEPS[step][slide](analysis)
