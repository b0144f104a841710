"""A summary with its scores."""

from dataclasses import dataclass
from html import escape

from nmfcore.metrics import MEASURES, ROUGE_METRICS
from nmfcore.rouge import Rouge
from nmfcore.settings import Settings
from nmfcore.support.notebooks import without_mathematics
from nmfcore.text import words_of


@dataclass(frozen=True, repr=False)
class Summary:
    """One summary of a document.

    Attributes
    ----------
    method : str
        The name of what made it. `label` is that name for people.
    indices : tuple of int
        Its sentences, from 0, in document order. For a system's text, those that it copied.
    sentences : tuple of str
        Its text, a sentence each.
    rouge : Rouge or None
        `.rouge1`, `.rouge2` and `.rougeL`, each with `.recall`, `.precision` and `.f`.
        None without references.
    settings : Settings
        The settings that it was made and scored under.
    quality : float or None
        Its value in the leading metric: by default, ROUGE-1 recall. None without references.
    is_extract : bool
        False for a system's text that is not made of the document's sentences.
    """

    method: str
    indices: tuple[int, ...]
    sentences: tuple[str, ...]
    rouge: Rouge | None
    settings: Settings
    label: str
    quality: float | None
    is_extract: bool = True

    @property
    def text(self) -> str:
        return " ".join(self.sentences)

    @property
    def words(self) -> int:
        return sum(len(words_of(sentence)) for sentence in self.sentences)

    def __repr__(self) -> str:
        parts = [f"indices {self.indices}" if self.is_extract else "not an extract"]
        parts.append(f"{self.words} words")
        if self.quality is not None:
            parts.append(f"{self.settings.metric_title} {self.quality:.4f}")
        return f"<Summary by {self.method}: {', '.join(parts)}>"

    def _repr_html_(self) -> str:
        heading = f"{self.words} words"
        if self.rouge:
            values = self.rouge.values(self.settings.measure).items()
            scores = ", ".join(f"{ROUGE_METRICS[name]} {100 * each:.2f}" for name, each in values)
            heading += f"; {MEASURES[self.settings.measure]}: {scores}"
        numbered = self.is_extract and len(self.indices) == len(self.sentences)
        numbers = self.indices if numbered else range(len(self.sentences))
        items = "".join(
            f'<li value="{index + 1}">{escape(sentence)}</li>'
            for index, sentence in zip(numbers, self.sentences, strict=True)
        )
        title = f"<p><b>{escape(self.label)}</b>: {heading}</p>"
        signature = f"<small>{escape(self.settings.signature)}</small>"
        return without_mathematics(f"{title}<ol>{items}</ol>{signature}")
