"""The one place where bags and bag labels are validated and packed."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from xxhash import xxh3_128_digest

from milcourse._content_order import content_ranks
from milcourse.kernels.columns import lows_highs_sums

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Bags: TypeAlias = list[Floats]
Mask: TypeAlias = NDArray[np.bool_]
Names: TypeAlias = tuple[str, ...] | None
# A list of 2-D arrays, nested lists or DataFrames; an object array of those; or a 3-D array.
BagsLike: TypeAlias = "Iterable[Any] | PackedBags"

ONLY_CLASSES = (
    "These methods classify, and cannot predict a quantity. Give each bag a class, such as y > 5, "
    "or put a regressor behind BagEmbedding or BagPooler."
)
_LEAST_RANGE = 1e-140
# Long work takes this many numbers at a time, which saves memory and lets Ctrl-C through.
BLOCK = 2**20
_FEW_BAGS, _SMALL_BAG = 10, 5000  # bags, and numbers in one
_NO_BAGS = "There are no bags: at least one is needed."
_RECODED = "Tools such as cross_val_predict and VotingClassifier recode the labels as 0 and 1."
_BY_POSITION = " To match them by position alone, pass [np.asarray(bag) for bag in bags]."


class NamedBag(np.ndarray):
    """A bag that knows its features and its group, in whatever list it is put.

    So do its rows and its copies. Any other table that is made from it, by arithmetic or from some
    of its columns, has other features but the same group.
    """

    names: Names = None
    patch: int | None = None  # the side of the patches that its rows describe, in pixels
    group: Any = None

    def __getitem__(self, at: Any) -> Any:
        found = np.asarray(self)[at]
        if np.ndim(found) != 2:
            return found
        features = (None, None) if isinstance(at, tuple) else (self.names, self.patch)
        return named(found, *features, self.group)

    def copy(self, order: Any = "C") -> Any:
        return named(np.array(self, order=order), self.names, self.patch, self.group)

    def __deepcopy__(self, memo: Any) -> Any:
        return self.copy()

    def __reduce__(self) -> Any:
        return named, (np.asarray(self), self.names, self.patch, self.group)

    def __array_finalize__(self, source: Any) -> None:
        self.group = getattr(source, "group", None)

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        if return_scalar:
            return array[()]
        return named(np.asarray(array), None, None, self.group if array.ndim == 2 else None)

    def __repr__(self) -> str:
        return repr(np.asarray(self))


class NamedBags(list[Floats]):
    """Only in pickles of 0.2, where the list held the features' names."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        self[:] = [named(bag, state["columns"]) for bag in self]


def named(
    bag: Any, names: Iterable[str] | None, patch: int | None = None, group: Any = None
) -> Floats:
    if sparse.issparse(bag):
        bag.group = group
    if sparse.issparse(bag) or not (names or patch or group is not None):
        return bag
    view = bag.view(NamedBag)
    view.names, view.patch, view.group = tuple(names) if names else None, patch, group
    return view


def in_group(bag: Any, group: Any) -> Floats:
    """The same bag, which now carries this group."""
    if sparse.issparse(bag):
        return named(bag.copy(), None, None, group)
    return named(np.asarray(bag), *_shared_features([bag], ["The bag"]), group)


@dataclass(frozen=True, eq=False)
class PackedBags:
    """Validated bags, end to end: bag ``i`` is ``instances[starts[i]:starts[i + 1]]``.

    ``groups`` has each bag's group, or None for a bag that has none.
    """

    instances: Floats
    starts: Indices
    columns: Names = None
    patch: int | None = None
    groups: NDArray[np.object_] | None = None

    def __len__(self) -> int:
        return len(self.starts) - 1

    @property
    def n_features(self) -> int:
        return self.instances.shape[1]

    @property
    def sizes(self) -> Indices:
        return self.starts[1:] - self.starts[:-1]

    @property
    def owners(self) -> Indices:
        """The bag of each instance."""
        return np.repeat(np.arange(len(self)), self.sizes)

    @property
    def rows(self) -> Indices:
        """The row of each instance within its bag."""
        return np.arange(len(self.instances)) - self.starts[self.owners]

    @property
    def spread(self) -> float:
        """The root of the sum of the features' variances, as a unit of length; 1 if that is 0."""
        center = mean_row(self.instances)
        squares = sum(((some.instances - center) ** 2).sum(axis=0) for _, some in self.blocks())
        return float(np.sqrt(np.sum(squares / len(self.instances)))) or 1.0

    @cached_property
    def digests(self) -> list[bytes]:
        """For each bag, a name that only bags of the same shape and numbers have."""
        width = self.n_features.to_bytes(8)
        return [xxh3_128_digest(bag.data) + width for bag in self.split(self.instances)]

    @cached_property
    def ranks(self) -> Indices:
        """For each bag, a number that depends only on its rows. Copies of a bag have the same."""
        ends = None if sparse.issparse(self.instances) else np.hstack(self.lows_highs_sums()[1::-1])
        return content_ranks(self.instances, self.starts, ends)

    def lows_highs_sums(self) -> list[Floats]:
        """Three tables, each with a row for each bag and a column for each feature."""
        parts = [lows_highs_sums(some.instances, some.starts) for _, some in self.blocks()]
        return [np.vstack(own) for own in zip(*parts, strict=True)]

    def order_by_content(self, labels: NDArray[Any]) -> Indices:
        """The bags' positions, in an order that is the same however they were listed."""
        return np.lexsort([labels, self.ranks])

    def as_list(self) -> Bags:
        """Each bag, with all that it carries. Nothing is copied."""
        if (
            not (self.columns or self.patch or sparse.issparse(self.instances))
            and self.groups is None
        ):
            return self.split(self.instances)
        groups = [None] * len(self) if self.groups is None else self.groups
        pairs = zip(self.split(self.instances), groups, strict=True)
        return [named(bag, self.columns, self.patch, group) for bag, group in pairs]

    def singly(self) -> "PackedBags":
        """Every instance as a bag of its own."""
        return replace(self, starts=np.arange(len(self.instances) + 1), groups=None)

    def split(self, values: NDArray[Any]) -> list[NDArray[Any]]:
        """Cut an array with one row per instance into one piece per bag."""
        return [values[start:end] for start, end in pairwise(self.starts.tolist())]

    def blocks(self, width: int = 0) -> Iterator[tuple[slice, "PackedBags"]]:
        """Some bags at a time, with their positions. Nothing is copied.

        ``width`` is how many numbers the work makes from a row, if that is more than its features.
        """
        width = max(width, self.n_features)
        if self.starts[-2] * width < BLOCK:
            yield slice(0, len(self)), self
            return
        firsts = np.unique(self.starts[:-1] * width // BLOCK, return_index=True)[1]
        for first, end in pairwise([*firsts.tolist(), len(self)]):
            cuts = self.starts[first : end + 1]
            rows = self.instances[cuts[0] : cuts[-1]]
            groups = None if self.groups is None else self.groups[first:end]
            yield (
                slice(first, end),
                replace(self, instances=rows, starts=cuts - cuts[0], groups=groups),
            )

    def best_rows(self, scores: Floats) -> Indices:
        """For each bag, the row with the highest score; the first, in a tie."""
        highest = np.repeat(np.maximum.reduceat(scores, self.starts[:-1]), self.sizes)
        best = np.flatnonzero(~(scores < highest))
        return best[np.searchsorted(best, self.starts[:-1])] - self.starts[:-1]

    def select(self, chosen: Mask) -> "PackedBags":
        """The bags where ``chosen`` is true."""
        return self if chosen.all() else self.take(np.flatnonzero(chosen))

    def take(self, positions: Indices) -> "PackedBags":
        """The bags at these positions, in that order."""
        if np.array_equal(positions, np.arange(len(self))):
            return self
        sizes = self.sizes[positions]
        starts = np.concatenate([[0], np.cumsum(sizes)])
        if self.instances.size > BLOCK and len(positions) and not sparse.issparse(self.instances):
            tables = self.split(self.instances)
            instances = _joined([tables[at] for at in positions], starts)
        else:
            shifts = np.repeat(self.starts[positions] - starts[:-1], sizes)
            instances = self.instances[np.arange(starts[-1]) + shifts]
        groups = None if self.groups is None else self.groups[positions]
        taken = replace(self, instances=instances, starts=starts, groups=groups)
        if "ranks" in vars(self):
            vars(taken)["ranks"] = self.ranks[positions]
        if "digests" in vars(self):
            vars(taken)["digests"] = [self.digests[at] for at in positions]
        return taken


def listed_bags(bags: BagsLike, name: str = "bags") -> list[Any]:
    """The bags as a list. They are not looked at."""
    if isinstance(bags, PackedBags):
        return bags.as_list()
    if isinstance(bags, pd.DataFrame) or sparse.issparse(bags) or _is_table_of_numbers(bags):
        raise ValueError(
            f"{name} is one 2-D table, but a list of bags is needed, each a 2-D array with one "
            "row per instance. Split the rows by bag, or pass [table] if they are one bag."
        )
    if isinstance(bags, str | bytes | Mapping) or not isinstance(bags, Iterable):
        raise ValueError(
            f"{name} must be a list of 2-D arrays, not {type(bags).__name__}. "
            "For a data set from milcourse.datasets, pass its .bags."
        )
    return bags if isinstance(bags, list) else list(bags)


def pack_bags(
    bags: BagsLike, name: str = "bags", *, allow_sparse: bool = False, copy: bool = True
) -> PackedBags:
    """Validate bags and put them into one contiguous float64 array, or into one sparse matrix.

    Without ``copy``, bags that already lie so are left there. Then neither keep nor change them.
    """
    if isinstance(bags, PackedBags):
        return bags
    listed = listed_bags(bags, name)
    names = [f"{name}[{i}]" for i in range(len(listed))]
    if allow_sparse and any(map(sparse.issparse, listed)):
        return _pack_sparse(listed, names)
    return pack_named(listed, names, copy=copy)


def pack_named(bags: list[Any], names: list[str], *, copy: bool = True) -> PackedBags:
    """Like `pack_bags`, with the name that an error should use for each bag."""
    if not bags:
        raise ValueError(_NO_BAGS)
    tables = [_as_table(bag, name) for bag, name in zip(bags, names, strict=True)]
    starts = _starts(tables, names)
    if copy or (instances := _holder(tables, starts)) is None:
        instances = _joined(tables, starts)
    _check_values(instances, starts, names)
    return PackedBags(instances, starts, *_shared_features(bags, names), _groups_of(bags))


def _groups_of(bags: list[Any]) -> NDArray[np.object_] | None:
    kinds = set(map(type, bags))
    carriers = {
        own for own in kinds if issubclass(own, NamedBag | sparse.spmatrix | sparse.sparray)
    }
    groups = [getattr(bag, "group", None) if type(bag) in carriers else None for bag in bags]
    return None if all(own is None for own in groups) else np.fromiter(groups, object, len(groups))


def _joined(tables: list[Any], starts: Indices) -> Floats:
    instances = np.empty((starts[-1], tables[0].shape[1]))
    if instances.size <= 40 * BLOCK:  # more would keep Ctrl-C waiting
        return np.concatenate(tables, out=instances)
    for table, start in zip(tables, starts.tolist(), strict=False):
        instances[start : start + len(table)] = table
    return instances


def _holder(tables: list[Any], starts: Indices) -> Floats | None:
    """The float64 array that these are the first pieces of, in order, if there is one."""
    whole = tables[0]
    while isinstance(whole.base, np.ndarray):
        whole = whole.base
    if not (whole.ndim == 2 and whole.dtype == float and whole.flags.carray):
        return None
    if len(tables) > _FEW_BAGS and whole.size < _SMALL_BAG * len(tables):
        return None  # a copy is then quicker than this check
    pieces = zip(tables, pairwise(starts), strict=True)
    are_same = (t.__array_interface__ == whole[a:b].__array_interface__ for t, (a, b) in pieces)
    return np.asarray(whole)[: starts[-1]] if all(are_same) else None


def checked_table(bag: Any, name: str) -> NDArray[Any]:
    """One validated bag, in its own type of number."""
    table = _as_table(bag, name)
    _check_values(table, np.array([0, len(table)]), [name])
    return table


def each_bag(bags: BagsLike) -> Iterator[Floats]:
    """Validated bags, with only one copied at a time."""
    if not (listed := listed_bags(bags)):
        raise ValueError(_NO_BAGS)
    for at, bag in enumerate(listed):
        table = pack_named([bag], [f"bags[{at}]"]).instances
        check_width(table.shape[1], f"bags[{at}]", np.shape(listed[0])[1], "bags[0]")
        yield table


def check_width(width: int, name: str, first_width: int, first_name: str) -> None:
    if width != first_width:
        raise ValueError(
            f"{name} has {width} features, but {first_name} has {first_width}. "
            "Give every bag the same columns."
        )


def _starts(tables: list[Any], names: list[str]) -> Indices:
    width = tables[0].shape[1]
    for table, name in zip(tables, names, strict=True):
        check_width(table.shape[1], name, width, names[0])
    return np.cumsum([0] + [table.shape[0] for table in tables], dtype=np.intp)


def _pack_sparse(bags: list[Any], names: list[str]) -> PackedBags:
    tables = []
    for bag, name in zip(bags, names, strict=True):
        table = sparse.coo_array(bag if sparse.issparse(bag) else _as_table(bag, name), dtype=float)
        if table.ndim != 2 or 0 in table.shape:
            raise ValueError(f"{name} is empty or not 2-D. A bag needs a row for each instance.")
        if len(bad := np.flatnonzero(~np.isfinite(table.data))):
            place = f"row {table.row[bad[0]]}, column {table.col[bad[0]]}"
            raise ValueError(f"{name} has {table.data[bad[0]]:g} at {place}. Fill that value in.")
        tables.append(table)
    starts = _starts(tables, names)
    return PackedBags(sparse.vstack(tables, format="csr"), starts, groups=_groups_of(bags))


def check_same_features(bags: PackedBags, name: str, other: PackedBags, other_name: str) -> None:
    """Refuse to compare two sets of bags whose features differ."""
    if bags.n_features != other.n_features:
        raise ValueError(
            f"The {name} have {bags.n_features} features, but the {other_name} have "
            f"{other.n_features}. Give both the same columns."
        )
    check_names(bags.columns, f"the {name}", other.columns, f"the {other_name}")
    _check_patches(bags.patch, f"the {name}", other.patch, f"the {other_name}")


def check_scale(*sides: PackedBags) -> None:
    """Refuse instances that are so close together that their squared distances would be 0."""
    if np.abs(sides[0].instances[0] - sides[-1].instances[-1]).max() >= _LEAST_RANGE:
        return  # as nearly always, and this spares a pass over all the rest
    widest = np.ptp(np.vstack([side.instances for side in sides]), axis=0).max()
    if 0 < widest < _LEAST_RANGE:
        raise ValueError(
            f"The scale is too small: no feature varies by more than {widest:.1g}, so squared "
            "distances would round to 0. Rescale the features, as BagScaler does."
        )


def mean_row(rows: Floats) -> Floats:
    """The mean, but exact in a constant column, whose rounding could outweigh all the others."""
    return np.where(varying_columns(rows), rows.mean(axis=0), rows[0])


def varying_columns(rows: Floats) -> Mask:
    differs = rows[0] != rows[-1]  # with measured values, this spares a look at all the others
    return differs if differs.all() else np.ptp(rows, axis=0) > 0


def as_distances(values: Any, if_not_a_matrix: str) -> Floats:
    """A 2-D float64 array of finite distances, none of them negative."""
    distances = as_matrix(values, if_not_a_matrix)
    check_distances(distances)
    return distances


def as_matrix(values: Any, if_not_a_matrix: str) -> Floats:
    try:
        matrix = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError):
        raise ValueError(if_not_a_matrix) from None
    if matrix.ndim != 2 or matrix.size == 0:
        raise ValueError(if_not_a_matrix)
    return matrix


def check_distances(distances: Floats) -> None:
    if not (distances.min() >= 0 and distances.max() < np.inf):  # false if any is NaN
        row, column = np.argwhere(~(np.isfinite(distances) & (distances >= 0)))[0]
        raise ValueError(
            f"The distance at row {row}, column {column} is {distances[row, column]:g}. "
            "Distances must be finite and not negative."
        )


def distinct_labels(y: ArrayLike, n_bags: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """The labels, of which none is missing, and the sorted classes."""
    labels = as_labels(y, n_bags)
    if (missing := pd.isna(labels)).any():
        raise ValueError(f"y[{missing.argmax()}] is missing. Label that bag, or leave it out.")
    try:
        classes = np.unique(labels)
    except TypeError:
        raise ValueError("y mixes text and numbers. Use one kind of label.") from None
    if cannot_be_classes(classes, n_bags):
        raise ValueError(f"y has {len(classes)} values for {n_bags} bags. {ONLY_CLASSES}")
    return labels, classes


def cannot_be_classes(values: NDArray[Any], n_bags: int) -> bool:
    """Whether these distinct values have fractions, or are too many."""
    has_fractions = values.dtype.kind == "f" and (values != values.round()).any()
    return bool(len(values) > 2 and (has_fractions or len(values) > max(n_bags / 2, 10)))


def encode_labels(y: ArrayLike, n_bags: int, pos_label: Any) -> tuple[NDArray[Any], Mask, int]:
    """Return the two sorted classes, which bags are positive, and the positive class's position."""
    labels, classes = distinct_labels(y, n_bags)
    if len(classes) == 1:
        raise ValueError(
            f"y has one class only ({classes.tolist()[0]!r}). "
            "Training needs both positive and negative bags."
        )
    if len(classes) > 2:
        raise ValueError(
            f"y has {len(classes)} classes, but multiple-instance methods are binary. "
            "Use BagEnsemble or OneVsRestClassifier, or pass y == the positive class."
        )
    position = _positive_position(classes.tolist(), pos_label)
    return classes, labels == classes[position], position


def as_labels(y: ArrayLike, n_bags: int) -> NDArray[Any]:
    """One label per bag, as a 1-D array in which missing labels are still missing."""
    if y is None:
        raise ValueError("y is None. Pass one label per bag.")
    try:
        labels = np.asarray(y)
    except ValueError:
        raise ValueError("y must hold one label per bag, not one per instance.") from None
    if labels.dtype.kind == "U":
        # NumPy turns a NaN or a number in a list of text into text.
        as_given = np.asarray(y, dtype=object)
        if not all(isinstance(label, str) for label in as_given.flat):
            labels = as_given
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.shape != (n_bags,):
        raise ValueError(
            f"y has shape {labels.shape}, but there are {n_bags} bags. Pass one label per bag."
        )
    if labels.dtype == object and not pd.isna(labels).any():
        # scikit-learn's scores refuse numbers that are held as objects.
        return pd.Series(labels).infer_objects().to_numpy()
    return labels


def _positive_position(classes: list[Any], pos_label: Any) -> int:
    if pos_label is None:
        if isinstance(classes[0], str | bytes):
            raise ValueError(
                f"The labels are text ({classes[0]!r} and {classes[1]!r}), so say which is the "
                "positive class with pos_label=..."
            )
        return 1
    if pos_label not in classes:
        raise ValueError(
            f"pos_label={pos_label!r} is not one of the labels, {classes}."
            + f" {_RECODED} Pass them y == {pos_label!r}, and no pos_label." * (classes == [0, 1])
        )
    return classes.index(pos_label)


def _is_table_of_numbers(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.ndim == 2 and value.dtype != object


def _as_table(bag: Any, name: str) -> NDArray[Any]:
    if type(bag) in (np.ndarray, NamedBag) and bag.ndim == 2 and bag.size and bag.dtype == float:
        return np.asarray(bag)  # as nearly always
    if sparse.issparse(bag):
        raise ValueError(
            f"{name} is a sparse matrix. Convert it with .toarray(), or put a step in front that "
            "makes a few dense features, such as BagScaler(TruncatedSVD(100))."
        )
    if np.ma.is_masked(bag):
        raise ValueError(f"{name} has masked values. Fill them in, or remove those rows.")
    try:
        table = np.asarray(bag)
    except ValueError:
        raise ValueError(f"{name} has rows of unequal length. Give all the same columns.") from None
    if table.size == 0:
        raise ValueError(f"{name} is empty. A bag needs at least one instance and one feature.")
    if table.ndim != 2:
        raise ValueError(
            f"{name} is {table.ndim}-D, but must be 2-D, with one row per instance. "
            "Write one instance as [[1, 2]], and two instances of one feature as [[1], [2]]."
        )
    return table if table.dtype.kind in "biuf" else _convert_cells(table, name)


def _convert_cells(table: NDArray[Any], name: str) -> Floats:
    numbers = np.empty(table.shape)
    for row, cells in enumerate(table.tolist()):
        for column, cell in enumerate(cells):
            try:
                numbers[row, column] = float(cell)
            except (TypeError, ValueError, OverflowError):
                raise ValueError(
                    f"{name} has {cell!r} at row {row}, column {column}, which is not a real "
                    "number. Encode that column as numbers, or drop it."
                ) from None
    return numbers


def find_unusable(values: Floats) -> tuple[int, int, str] | None:
    """The row and column of the first value that has no finite distance, and the remedy."""
    # Below this, no sum of squared differences can overflow.
    largest = np.sqrt(np.finfo(np.float64).max / values.shape[1]) / 2.01
    if -largest <= values.min() and values.max() <= largest:  # false if any is NaN
        return None
    row, column = np.argwhere(~(np.abs(values) <= largest))[0]
    if np.isfinite(values[row, column]):
        return row, column, "Squared distances would overflow: rescale that column."
    return row, column, "NaN and infinity have no distance: fill that value in, or remove the row."


def _check_values(instances: Floats, starts: Indices, names: list[str]) -> None:
    if unusable := find_unusable(instances):
        row, column, remedy = unusable
        bag = np.searchsorted(starts, row, side="right") - 1
        place = f"row {row - starts[bag]}, column {column}"
        raise ValueError(f"{names[bag]} has {instances[row, column]:g} at {place}. {remedy}")


def _shared_features(bags: list[Any], names: list[str]) -> tuple[Names, int | None]:
    """The feature names and the patch size of the bags that have them, which must agree."""
    columns, patch, first_named, first_cut = None, None, "", ""
    for bag, name in zip(bags, names, strict=True):
        if type(bag) is np.ndarray:
            continue
        own, own_patch = (bag.names, bag.patch) if isinstance(bag, NamedBag) else (None, None)
        if isinstance(bag, pd.DataFrame) and all(isinstance(c, str) for c in bag.columns):
            own = tuple(bag.columns)
        check_names(own, name, columns, first_named)
        _check_patches(own_patch, name, patch, first_cut)
        if own and not columns:
            columns, first_named = own, name
        if own_patch and not patch:
            patch, first_cut = own_patch, name
    return columns, patch


def check_names(
    columns: Names, name: str, others: Names, other_name: str, by_position: str = _BY_POSITION
) -> None:
    if columns and others and columns is not others and columns != others:
        at = np.flatnonzero(np.not_equal(columns, others))[0]
        remedy = "Put the columns in the same order."
        if sorted(columns) != sorted(others):
            remedy = f"Give the columns the same names, in the same order.{by_position}"
        ours, theirs = f"{columns[at]!r} in {name}", f"{others[at]!r} in {other_name}"
        raise ValueError(f"Column {at} is {ours}, but {theirs}. {remedy}")


def _check_patches(patch: int | None, name: str, other: int | None, other_name: str) -> None:
    if patch and other and patch != other:
        raise ValueError(
            f"The patches are {patch} pixels wide in {name}, but {other} in {other_name}. "
            f"Read all the pictures with patch={other}."
        )
