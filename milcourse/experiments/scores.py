"""The outcome of a comparison, and how far to trust it."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

BASELINE = "Majority baseline"


class Estimate(NamedTuple):
    """A mean over folds, with its standard error."""

    mean: float
    standard_error: float

    def __repr__(self) -> str:
        return f"{self.mean:.3f} ± {self.standard_error:.3f}"


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """Scores of several methods on the same folds. ``comparison[name]`` is a method's estimate.

    Folds share most of their training bags, so their scores are not independent, and the usual
    standard error is too small. This one has Nadeau and Bengio's (2003) correction: the variance of
    the folds' scores times (1/folds + test size/training size).

    Attributes
    ----------
    scores : DataFrame
        A row for each repeat and fold, and a column for each method.
    chosen : dict
        For each tuned method, the settings that were chosen in each fold.
    scoring : str
    """

    scores: pd.DataFrame
    chosen: dict[str, list[dict[str, Any]]]
    scoring: str

    def __getitem__(self, name: str) -> Estimate:
        return self._estimate(self._column(name))

    @property
    def table(self) -> pd.DataFrame:
        """A row for each method, with its mean and standard error."""
        return pd.DataFrame([self[name] for name in self.scores], index=self.scores.columns)

    def difference(self, first: str, second: str) -> Estimate:
        """``first`` minus ``second``, fold by fold. Under two standard errors, it may be luck."""
        return self._estimate(self._column(first) - self._column(second))

    def _column(self, name: str) -> pd.Series:
        if name not in self.scores:
            raise KeyError(f"{name!r} is not one of the methods: {list(self.scores)}.")
        return self.scores[name]

    def _estimate(self, scores: pd.Series) -> Estimate:
        n_splits = self.scores.index.levshape[1]
        variance = scores.var(skipna=False) * (1 / len(scores) + 1 / (n_splits - 1))
        return Estimate(float(scores.mean(skipna=False)), math.sqrt(variance))

    def __repr__(self) -> str:
        n_repeats, n_splits = self.scores.index.levshape
        width = max(len(str(name)) for name in self.scores)
        rows = [f"{name!s:{width}}  {self[name]}" for name in self.scores]
        return "\n".join(
            [f"{self.scoring} ± standard error, {n_repeats} × {n_splits} folds", *rows]
        )
