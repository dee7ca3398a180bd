"""A first look at a set of bags."""

import html
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from milcourse._wild_cells import may_have_wild_cells, tame_range
from milcourse._wording import counted
from milcourse.bags import BagsLike, Floats, each_bag, listed_bags

_MOST_LABELS = 6


@dataclass(frozen=True, repr=False)
class Summary:
    """Facts about a data set, by their headings, and warnings that say what to do."""

    facts: dict[str, str]
    warnings: list[str]

    def __repr__(self) -> str:
        lines = [f"{heading:<19}{fact}" for heading, fact in self.facts.items()]
        return "\n".join(lines + [textwrap.fill(f"Warning: {text}", 90) for text in self.warnings])

    def _repr_html_(self) -> str:
        left = 'style="text-align:left"'
        rows = "".join(
            f"<tr><th {left}>{heading}</th><td {left}>{_as_html(fact)}</td></tr>"
            for heading, fact in self.facts.items()
        )
        bar = 'style="border-left:5px solid #D55E00;padding:4px 10px;max-width:750px"'
        notes = (f"<div {bar}><b>Warning.</b> {_as_html(text)}</div>" for text in self.warnings)
        return f"<table>{rows}</table>{''.join(notes)}"


def _as_html(text: str) -> str:
    # Jupyter reads what lies between two dollar signs as mathematics, but not across elements.
    return html.escape(text).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def summarize(
    bags: BagsLike,
    y: ArrayLike | None,
    bag_ids: Sequence[str],
    feature_names: Sequence[str],
    groups: ArrayLike | None,
    label_names: Sequence[str] | None,
) -> Summary:
    """See `BagData.summary`. It takes one bag at a time, since the data may fill the memory."""
    lows, highs, digests, sample = [], [], [], []
    for bag in each_bag(bags):
        sample.append(bag[:: 1 + len(bag) // 10].copy())
        lows.append(bag.min(axis=0))
        highs.append(bag.max(axis=0))
        digests.append(np.array([hash(row.tobytes()) for row in bag + 0.0]))  # -0.0 + 0.0 is 0.0
    low, high = np.min(lows, axis=0), np.max(highs, axis=0)
    n_bags, sizes, n_sharing = len(digests), np.array([*map(len, digests)]), _count_sharing(digests)
    varying = np.flatnonzero(high > low)
    has_several = y is not None and np.ndim(y) == 2
    counts = pd.Series(None if has_several else y).value_counts(dropna=False).sort_index()

    def share(count: int) -> str:
        return f"{counted(count, 'bag')} ({count / n_bags:.0%})"

    labels = [f"{label!r}: {share(count)}" for label, count in counts.items()]
    if has_several:
        names = label_names or range(len(np.asarray(y).T))
        labels = [f"{len(names)} for each bag: {names[0]!r}", *map(repr, names[1:])]
    facts = {
        "Bags": f"{n_bags:,}",
        "Labels": ", ".join(labels[:_MOST_LABELS] + ["..."] * (len(labels) > _MOST_LABELS))
        or "none",
        "Instances": f"{sizes.sum():,}",
        "Bag sizes": f"{sizes.min():,} to {sizes.max():,}, median {np.median(sizes):,g}",
        "Features": f"{len(low):,}, of which {len(low) - len(varying):,} constant",
    }
    if groups is not None:
        per_group = pd.Series(groups).value_counts()
        facts["Groups"] = (
            f"{len(per_group):,}, of {per_group.min():,} to {counted(per_group.max(), 'bag')}"
        )
    if len(varying) > 1:
        spans = (high - low)[varying]
        for word, at in ("Narrowest", varying[spans.argmin()]), ("Widest", varying[spans.argmax()]):
            facts[f"{word} feature"] = f"{feature_names[at]!r}, from {low[at]:g} to {high[at]:g}"
    facts["Sharing a row"] = share(n_sharing)

    warnings = []
    if wild := _wild_cells(listed_bags(bags), np.vstack(sample), high - low):
        _, bag, row, at, value = max(wild)
        warnings.append(
            f"Row {row} of the bag {bag_ids[bag]!r} has {value:g} in {feature_names[at]!r}, very "
            "far from that feature's other values. If it stands for a missing value, mend it. "
            "BagScaler() does not let it set the scale."
            + f" {len(wild):,} features have such a cell."
            * (len(wild) > 1)
        )
    if n_sharing > n_bags / 2:
        warnings.append(
            f"{n_sharing:,} of the {n_bags:,} bags share a row with another bag. The minimal "
            "distance between such bags is 0, so it cannot tell them apart. Use another kind, "
            "such as distance='average'."
        )
    if y is not None and not has_several and len(counts) != 2:
        warnings.append(
            f"The bags have {counted(len(counts), 'distinct label')}, but the classifiers need "
            "two. Check the label column, or choose a positive class and pass y == that class."
            + " For several classes, use BagEnsemble or OneVsRestClassifier."
            * (len(counts) > 2)
        )
    return Summary(facts, warnings)


def _wild_cells(bags: list[Any], sample: Floats, ranges: Floats) -> list[tuple[Any, ...]]:
    """For each feature with wild cells: how far the farthest is, its bag, row, column and value."""
    found, starts = [], np.cumsum([0, *map(len, bags)])
    for at in may_have_wild_cells(sample, ranges):
        values = np.concatenate([np.asarray(bag, dtype=float)[:, at] for bag in bags])
        low, high = tame_range(values)
        distances = np.abs(values - values.clip(low, high)) / (high - low)
        if distances[cell := distances.argmax()] > 1:
            bag = starts.searchsorted(cell, side="right") - 1
            found.append((distances[cell], bag, cell - starts[bag], at, values[cell]))
    return found


def _count_sharing(digests: list[NDArray[Any]]) -> int:
    """How many bags have a row that is also in another bag."""
    distinct, n_holders = np.unique(np.concatenate([*map(np.unique, digests)]), return_counts=True)
    return sum(bool((n_holders[distinct.searchsorted(own)] > 1).any()) for own in digests)
