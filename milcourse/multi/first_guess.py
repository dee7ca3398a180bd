"""A first guess at the witnesses, for the methods that improve on a guess.

From a bag's mean they can settle on its background, since a few witnesses hardly move the mean.
"""

import numpy as np
from scipy.stats import rankdata

from milcourse.bags import Indices, Mask, PackedBags, pack_bags
from milcourse.distances import distances_from_rows

# These bound the work, so that it grows in proportion to the number of bags.
_SHORTLIST = 32
_NEGATIVE_ROWS = 2000
_JUDGES_PER_CLASS = 50


def likely_witnesses(bags: PackedBags, positive: Mask) -> Indices:
    """For each positive bag, the row whose distances to the bags best rank positive ones first.

    That is MILD's idea, with the AUC in place of the accuracy, which a rare class hardly changes.
    """
    own = bags.split(bags.instances)
    negative_rows = _spaced(np.flatnonzero(~positive[bags.owners]), _NEGATIVE_ROWS)
    negatives = pack_bags([bags.instances[negative_rows]])
    shortlists = [_least_like(negatives, own[at]) for at in np.flatnonzero(positive)]
    candidates = pack_bags(
        [own[at][rows] for at, rows in zip(np.flatnonzero(positive), shortlists, strict=True)]
    )
    judges = np.concatenate(
        [_spaced(np.flatnonzero(side), _JUDGES_PER_CLASS) for side in (positive, ~positive)]
    )
    ranks = rankdata(distances_from_rows(candidates, bags.take(judges), None), axis=1)
    best = candidates.best_rows(ranks[:, ~positive[judges]].sum(axis=1))
    return np.array([rows[at] for rows, at in zip(shortlists, best, strict=True)])


def _least_like(negatives: PackedBags, bag: np.ndarray) -> Indices:
    """The bag's rows that are farthest from the negative instances, the farthest first."""
    distances = distances_from_rows(pack_bags([bag]), negatives, None)[:, 0]
    return np.argsort(-distances, kind="stable")[:_SHORTLIST]


def _spaced(positions: Indices, most: int) -> Indices:
    return positions[np.linspace(0, len(positions) - 1, min(most, len(positions))).astype(int)]
