"""Is the ensemble better than the best base summary and NMF-TR?"""

from nmfcore.diagnose.ensemble.comparison_claims import control, verdict
from pages.kit import address, methods, session, show
from pages.views.compare import views

VIEWS = {"Side by side": views.side_by_side, "Every method": views.every_method}

show.question("Is the ensemble better than the best base summary and NMF-TR?")
analysis = session.ensemble()
chosen = analysis.method(session.choice().combiner)
if methods.sound(analysis, [chosen]):
    analysis = methods.judged(analysis, [chosen, *views.RIVALS])
    show.claim(verdict(analysis, chosen), lead=True)
    if analysis.document.references:
        show.claim(control(analysis))
address.tabs("compare_view", VIEWS, analysis, chosen)
