"""A lesson on the whole screen: each step asks the class, and then shows the answer."""

from pathlib import Path

from nmfcore.analysis import Analysis
from nmfcore.settings import Settings
from pages.kit import address, library, methods, session, show
from pages.views.lesson import navigation
from pages.views.lesson.slides import STEPS

TEACHING = Settings(topics=2, sentences=2)

show.css(Path(navigation.__file__).with_name("lesson.css"))
is_own = address.TRUTHS.get((address.get("own") or "").lower(), False)
step, slide = navigation.draw({name: len(slides) for name, slides in STEPS.items()}, is_own)
if is_own:
    analysis = methods.judged(session.ensemble(), ["best-base"])
else:
    analysis = Analysis(library.samples()[library.TEACHING_SAMPLE], TEACHING, session.CACHE)
STEPS[step][slide](analysis)
