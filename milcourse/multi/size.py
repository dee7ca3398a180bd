"""Which methods can take a whole study of slides."""

from milcourse._checks import check_bytes, limit
from milcourse.bags import PackedBags

# A bag with more rows is worked on through shortlists and samples of them.
LARGE_BAG = 2000
# The bags, a fold's copy of them, and what a method makes from that.
_COPIES = 3.5


def check_pairs(method: object, n_instances: int) -> None:
    """Refuse a method whose work grows faster than the data, when it would take hours."""
    if n_instances > (most := limit("MILCOURSE_MAX_INSTANCES", 500_000)):
        raise ValueError(
            f"{method!r} would take hours on {n_instances:,} instances, so it is limited to "
            f"{most:,.0f}. These take any number: BagEnsemble(), PooledClassifier(), "
            "AttentionMIL(), MISVM() and BagForest(). "
            "To raise the limit, set the environment variable MILCOURSE_MAX_INSTANCES."
        )


def check_memory(bags: PackedBags) -> None:
    what = f"Learning from {bags.starts[-1]:,} instances of {bags.n_features:,} features"
    remedy = "For a folder of slides, pass a small project= to read_bags"
    check_bytes(what, _COPIES * 8 * (bags.instances.size + 4 * bags.starts[-1]), remedy)
