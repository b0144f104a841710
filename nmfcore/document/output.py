"""Another summarizer's summary of one document."""

from dataclasses import dataclass
from numbers import Integral
from typing import Any

from nmfcore.document.checks import check_indices, tuple_of
from nmfcore.support.validation import InputError
from nmfcore.support.wording import counted
from nmfcore.text.size import check_sentences


@dataclass(frozen=True, repr=False)
class Output:
    """A system's summary of one document: its text, or its choice of sentences.

    Parameters
    ----------
    system : str
        The system's name.
    sentences : tuple of str
        The text as given, without markers. It is empty if the system wrote nothing.
    indices : tuple of int, optional
        The document's sentences that the system chose, from 0, given in place of a text.
    """

    system: str
    sentences: tuple[str, ...] = ()
    indices: tuple[int, ...] | None = None

    def __post_init__(self) -> None:
        if not (isinstance(self.system, str) and self.system.strip()):
            raise InputError(f"A system's name must be some text, not {self.system!r}.")
        object.__setattr__(self, "sentences", tuple_of(str, self.sentences, "sentences"))
        if self.indices is not None:
            indices = tuple_of(Integral, self.indices, "indices")
            object.__setattr__(self, "indices", tuple(map(int, indices)))

    def __repr__(self) -> str:
        count = len(self.sentences if self.indices is None else self.indices)
        return f"<Output of {self.system!r}: {counted(count, 'sentence')}>"


def checked_outputs(given: Any, count: int) -> tuple[Output, ...]:
    outputs = tuple_of(Output, given, "outputs")
    if len({output.system for output in outputs}) < len(outputs):
        raise InputError("A document can have only one output of each system.")
    for output in outputs:
        check_indices(output.indices or (), count)
        check_sentences(output.sentences, "output")
    return outputs
