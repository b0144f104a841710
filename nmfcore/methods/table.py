"""The built-in methods. They are marked functions, as a plug-in's are."""

from nmfcore.methods import baselines, classic, combiners, coverage
from nmfcore.methods.method import method_of
from nmfcore.support.functions import traits_of

_MARKED = [
    value
    for module in (combiners, baselines, classic, coverage)
    for value in vars(module).values()
    if traits_of(value)
]
METHODS = {method.name: method for method in map(method_of, _MARKED)}
COMBINERS = tuple(name for name, method in METHODS.items() if method.kind == "combiner")
