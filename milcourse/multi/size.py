"""Which methods suit which sizes of data."""

import math

from milcourse._checks import check_bytes, limit
from milcourse.bags import PackedBags

# A bag with more rows is worked on through shortlists and samples of them.
LARGE_BAG = 2000
# Copies of the bags at a step's peak. `benchmarks.memory` holds every estimate to the real peaks.
_LEARNING = 3.5  # the bags, a fold's copy of them, and what a method makes from that
_ANSWERING = 2.2
_FOR_AN_SVM = 4  # its examples, and those that become support vectors
_SVM_CACHE = 2e8  # bytes of the kernel that scikit-learn's SVC keeps
_BYTES_PER_BAG = 450  # Python's own objects, and the bags' order
# The most bags and the most instances. A method that is not here takes any size.
SUITED_SIZES: dict[str, tuple[int, float]] = {
    "BagKNN": (10_000, 100_000),
    "BayesianKNN": (10_000, 100_000),
    "CitationKNN": (10_000, 100_000),
    "MILD(bag)": (5_000, 100_000),
    "MILD(instance)": (2_000, 30_000),
    "MILDCoTraining": (2_000, 20_000),
    "MILES": (2_000, 50_000),
    "SetKernelSVM": (5_000, 60_000),
    "MISVM(instance)": (2_000, 8_000),
    "DiverseDensity": (5_000, 50_000),
    "BagEmbedding": (30_000, math.inf),
}


def check_pairs(method: object, n_instances: int) -> None:
    """Refuse a method whose work grows faster than the data, when it would take hours."""
    if n_instances > (most := limit("MILCOURSE_MAX_INSTANCES", 500_000)):
        raise ValueError(
            f"{method!r} would take hours on {n_instances:,} instances, so it is limited to "
            f"{most:,.0f}. These take any number: BagEnsemble(), PooledClassifier(), "
            "AttentionMIL(), MISVM() and BagForest(). "
            "To raise the limit, set the environment variable MILCOURSE_MAX_INSTANCES."
        )


def check_memory(bags: PackedBags, besides: float = 0, *, is_learning: bool = True) -> None:
    """``besides`` is the bytes that a method needs beyond what every method does."""
    doing = "Learning from" if is_learning else "Working on"
    what = f"{doing} {bags.starts[-1]:,} instances of {bags.n_features:,} features"
    remedy = "For a folder of slides, pass a small project= to read_bags"
    needed = usual_bytes(bags, _LEARNING if is_learning else _ANSWERING) + besides
    check_bytes(what, needed, remedy if is_learning else "Pass fewer bags at a time")


def usual_bytes(bags: PackedBags, copies: float = _LEARNING) -> float:
    """Each instance also has a few numbers of its own, such as its bag and its score."""
    return copies * 8 * (bags.instances.size + 4 * bags.starts[-1]) + _BYTES_PER_BAG * len(bags)


def svm_bytes(bags: PackedBags, *, has_shortlists: bool = True) -> float:
    """What an SVM on the instances adds. A large bag's shortlist is too small to count."""
    n_rows = int(bags.sizes[bags.sizes <= LARGE_BAG].sum() if has_shortlists else bags.starts[-1])
    return _FOR_AN_SVM * 8 * bags.n_features * n_rows + min(4 * n_rows**2, _SVM_CACHE)


def suits(method: object, n_bags: int, n_instances: int) -> bool:
    """Whether one fit on so much data takes less than about half a minute on two cores."""
    name = type(method).__name__
    name += f"({level})" if (level := getattr(method, "level", None)) else ""
    most_bags, most_instances = SUITED_SIZES.get(name, (n_bags, n_instances))
    return n_bags <= most_bags and n_instances <= most_instances
