"""A table of results, with its caption and the signature of its settings."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np
import pandas as pd

_GAINS = ("Gain", "95% from", "95% to", "From", "To", "Against the rest", "The paper's gain")
_P_VALUES = ("Bootstrap p", "Permutation p", "Holm p")


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    name: str  # for its files
    title: str
    frame: pd.DataFrame
    caption: str
    signature: str
    decimals: int = 2  # of a score

    def __repr__(self) -> str:
        return f"<Table {self.name}>"

    @property
    def text_columns(self) -> list[bool]:
        return [any(isinstance(cell, str) for cell in cells) for _, cells in self.frame.items()]

    def formatted(self) -> pd.DataFrame:
        """The cells as text. Gains have a sign and three decimals, as in the paper."""
        columns = self.frame.items()
        return pd.DataFrame({name: [self._cell(v, name) for v in cells] for name, cells in columns})

    def _cell(self, value: object, column: str) -> str:
        if isinstance(value, bool | np.bool_):
            return "yes" if value else "no"
        if isinstance(value, str | Integral):
            return str(value)
        if pd.isna(value):
            return "-"
        if column in _P_VALUES:
            return f"{value:.2g}"
        if column in _GAINS or column.startswith("Size "):
            return f"{value:+z.{max(self.decimals, 3)}f}"
        return f"{value:.{self.decimals}f}"
