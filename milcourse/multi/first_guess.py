"""A first guess at the witnesses, for the methods that improve on a guess.

From a bag's mean they can settle on its background, since a few witnesses hardly move the mean.
"""

import numpy as np
from scipy.stats import rankdata

from milcourse.bags import Indices, Mask, PackedBags, pack_bags
from milcourse.distances import distances_from_rows
from milcourse.multi.working_set import first_examples

# These bound the work, so that it grows in proportion to the number of bags.
_SHORTLIST = 32
_NEGATIVE_ROWS = 2000
_JUDGES_PER_CLASS = 100


def likely_witnesses(bags: PackedBags, positive: Mask) -> Indices:
    """For each positive bag, the row whose distances to the bags best rank positive ones first.

    That is MILD's idea, with the AUC in place of the accuracy, which a rare class hardly changes.
    """
    positives, in_positive_bag = bags.select(positive), positive[bags.owners]
    sample = first_examples(in_positive_bag, _NEGATIVE_ROWS) & ~in_positive_bag
    to_negative = distances_from_rows(positives, pack_bags([bags.instances[sample]]), None)[:, 0]
    # Only the rows that are least like the negative instances are worth a closer look.
    shortlists = [
        np.argsort(-own, kind="stable")[:_SHORTLIST] for own in positives.split(to_negative)
    ]
    by_bag = zip(positives.split(positives.instances), shortlists, strict=True)
    candidates = pack_bags([bag[rows] for bag, rows in by_bag])
    judges = first_examples(positive, _JUDGES_PER_CLASS)
    ranks = rankdata(distances_from_rows(candidates, bags.select(judges), None), axis=1)
    best = candidates.best_rows(ranks[:, ~positive[judges]].sum(axis=1))
    return np.array([rows[at] for rows, at in zip(shortlists, best, strict=True)])
