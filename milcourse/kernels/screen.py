"""A float32 screen, which finds the few pairs of instances that could be two bags' closest.

Only those survivors are measured exactly, so the screen changes the speed and never the result.

The estimate. Instances are centred, scaled and rounded to float32. Then ‖x‖² + ‖y‖² − 2 x·y is one
dot product, of (x, 1, ‖x‖²) with (−2y, ‖y‖², 1).

Its error. Let there be n features, let u = 2⁻²⁴ be float32's rounding error, and let r = ‖x‖ + ‖y‖.

- Rounding x and y moves x − y by at most u r, and so moves its square by at most 2 u r².
- Rounding the two squared norms adds at most u r².
- The n + 2 terms have sizes that add up to at most r². Their sum, in any order, fused or not, is
  off by at most (n + 2) u r².

That is (n + 5) u r². A further tenth covers the terms in u², and all rounding in float64, provided
that n u is small. A small constant covers underflow. With every estimate within that error of the
truth, the closest pair's estimate is within twice that of the lowest estimate.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numpy.typing import NDArray

from milcourse.kernels.jit import kernel
from milcourse.kernels.threads import Stop
from milcourse.kernels.tiles import Floats, Indices

Singles = NDArray[np.float32]

LANES = 32
ROWS = 6
MOST_FEATURES = 100_000  # keeps n u small
# Measuring one survivor takes as long as this many pairs do in the exact tiles.
SURVIVOR_COST = 6


class Rounded(NamedTuple):
    """Instances in float32, as each side of the product needs them, and their largest norm."""

    rows: Singles
    tiles: Singles
    radius: float


def frame_for(instances: Floats) -> tuple[Floats, float]:
    """A centre and a scale that bring typical instances near to 0. Any would be correct."""
    sample = instances[:: 1 + len(instances) // 128]
    center = sample.mean(axis=0)
    # Scaling up by more would magnify float64's own underflow beyond the bound.
    return center, 1 / max(float(np.abs(sample - center).max()), 1e-100)


def rounded(instances: Floats, center: Floats, scale: float) -> Rounded:
    """Both sides are padded to whole blocks, with zeros."""
    n, width = len(instances), instances.shape[1] + 2
    rows = np.zeros((-(-n // ROWS) * ROWS, width), dtype=np.float32)
    tiles = np.zeros((-(-n // LANES), width, LANES), dtype=np.float32)
    return Rounded(rows, tiles, _round_into(rows, tiles, instances, center, scale))


def screened_squares(
    a: tuple[Floats, Indices, Rounded], b: tuple[Floats, Indices, Rounded], stop: Stop
) -> Floats | None:
    """Squared minimal distances between two groups of bags; None if screening would not pay."""
    (a_exact, a_starts, a_rounded), (b_exact, b_owners, b_rounded) = a, b
    reach = a_rounded.radius + b_rounded.radius
    if not reach < 1e15:  # its square would come near to float32's largest value
        return None
    error = 1.1 * (a_exact.shape[1] + 5) * 2.0**-24 * reach**2 + 1e-30
    squares = np.full((len(a_starts) - 1, b_owners[-1] + 1), np.inf)
    sides = a_exact, a_rounded.rows, a_starts, b_exact, b_rounded.tiles, b_owners
    return squares if _screen(*sides, 2 * error, squares, stop) else None


@kernel
def _round_into(
    rows: Singles, tiles: Singles, instances: Floats, center: Floats, scale: float
) -> float:
    n_features, largest = instances.shape[1], 0.0
    for i in range(len(instances)):
        tile, lane, square = i // LANES, i % LANES, 0.0
        for f in range(n_features):
            value = np.float32((instances[i, f] - center[f]) * scale)
            rows[i, f], tiles[tile, f, lane] = -2 * value, value
            square += np.float64(value) * np.float64(value)
        rows[i, n_features], tiles[tile, n_features, lane] = square, 1
        rows[i, n_features + 1], tiles[tile, n_features + 1, lane] = 1, square
        largest = max(largest, square)
    return np.sqrt(largest)


@kernel
def _screen(
    a: Floats,
    a_rows: Singles,
    a_starts: Indices,
    b: Floats,
    b_tiles: Singles,
    b_owners: Indices,
    slack: float,
    squares: Floats,
    stop: Stop,
) -> bool:
    estimates = np.empty((len(a_rows), LANES), dtype=np.float32)
    lowest = np.full(squares.shape, np.inf, dtype=np.float32)  # so far, for each pair of bags
    nearest, limits = np.empty((1, LANES), dtype=np.float32), np.empty((1, LANES), dtype=np.float32)
    # A row of a, its bag, and a row of b. When this list is full, the exact tiles are quicker.
    survivors = np.empty((len(a) * LANES // SURVIVOR_COST + LANES, 3), dtype=np.intp)
    for tile in range(len(b_tiles)):
        if stop[0]:
            break
        columns, owners, count = b_tiles[tile], b_owners[tile * LANES : (tile + 1) * LANES], 0
        for first in range(0, len(a_rows), ROWS):
            _multiply(a_rows, first, columns, estimates)
        for bag in range(len(a_starts) - 1):
            for lane in range(LANES):
                nearest[0, lane], limits[0, lane] = np.inf, -np.inf
            for row in range(a_starts[bag], a_starts[bag + 1]):
                _lower(nearest, estimates, row)
            for lane in range(len(owners)):
                lowest[bag, owners[lane]] = min(lowest[bag, owners[lane]], nearest[0, lane])
            for lane in range(len(owners)):
                # Rounding this to float32 cannot carry it past an estimate, which is one too.
                limits[0, lane] = lowest[bag, owners[lane]] + slack
            if not _lanes_within(limits, nearest, 0):
                continue
            for row in range(a_starts[bag], a_starts[bag + 1]):
                lanes = _lanes_within(limits, estimates, row)
                while lanes:
                    if count == len(survivors):
                        return False
                    survivors[count, 0], survivors[count, 1] = row, bag
                    survivors[count, 2] = tile * LANES + _lowest_bit(lanes)
                    count, lanes = count + 1, lanes & (lanes - 1)
        _measure(a, b, b_owners, survivors[:count], squares)
    return True


@kernel
def _measure(a: Floats, b: Floats, b_owners: Indices, pairs: Indices, squares: Floats) -> None:
    """Each exact sum must wait for its last addition, so four pairs take turns."""
    last = len(pairs) - 1
    for first in range(0, len(pairs), 4):
        p, q, r, s = first, min(first + 1, last), min(first + 2, last), min(first + 3, last)
        ap, aq, ar, as_ = pairs[p, 0], pairs[q, 0], pairs[r, 0], pairs[s, 0]
        bp, bq, br, bs = pairs[p, 2], pairs[q, 2], pairs[r, 2], pairs[s, 2]
        sum_p = sum_q = sum_r = sum_s = 0.0
        for f in range(a.shape[1]):
            sum_p += (a[ap, f] - b[bp, f]) ** 2
            sum_q += (a[aq, f] - b[bq, f]) ** 2
            sum_r += (a[ar, f] - b[br, f]) ** 2
            sum_s += (a[as_, f] - b[bs, f]) ** 2
        for pair, square in (p, sum_p), (q, sum_q), (r, sum_r), (s, sum_s):
            bags = pairs[pair, 1], b_owners[pairs[pair, 2]]
            squares[bags] = min(squares[bags], square)


# The rest of this file is four operations on whole rows of lanes. Numba would keep their values in
# memory, or take the lanes one by one. LLVM's vector types keep them in registers, and compile to
# whatever instructions the processor has.

# Numba supplies each one's first argument itself, which a type checker cannot see.
intrinsic: Any = extending.intrinsic


class _Table:
    """Writes the code that reads and changes a C-ordered float32 matrix."""

    def __init__(self, context: Any, builder: Any, kind: Any, value: Any) -> None:
        array = context.make_array(kind)(context, builder, value)
        self._builder, self._data = builder, array.data
        self.n_columns = builder.extract_value(array.shape, 1)

    def pointer(self, row: Any, column: Any, width: int) -> Any:
        builder, index = self._builder, self.n_columns.type
        row, column = (index(at) if isinstance(at, int) else at for at in (row, column))
        address = builder.gep(self._data, [builder.add(builder.mul(row, self.n_columns), column)])
        return builder.bitcast(address, ir.VectorType(ir.FloatType(), width).as_pointer())

    def load(self, row: Any, column: Any = 0, width: int = LANES) -> Any:
        return self._builder.load(self.pointer(row, column, width), align=4)

    def store(self, vector: Any, row: Any, column: Any = 0) -> None:
        self._builder.store(vector, self.pointer(row, column, vector.type.count), align=4)


def _unpack(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    return [
        _Table(context, builder, kind, value) if isinstance(kind, types.Array) else value
        for kind, value in zip(signature.args, values, strict=True)
    ]


@intrinsic
def _multiply(_: Any, rows: Any, first: Any, tile: Any, out: Any) -> Any:
    """``out[first : first + ROWS] = rows[first : first + ROWS] @ tile``"""

    def generate(context: Any, builder: Any, *call: Any) -> None:
        rows, first, tile, out = _unpack(context, builder, *call)
        # As many lanes at a time as the registers can hold.
        width = LANES if "+avx512f" in context.codegen().magic_tuple()[2] else LANES // 2
        zeros, in_every_lane = (
            ir.VectorType(t, width)(None) for t in (ir.FloatType(), ir.IntType(32))
        )
        block = [builder.add(first, first.type(offset)) for offset in range(ROWS)]
        for lane in range(0, LANES, width):
            sums = [cgutils.alloca_once_value(builder, zeros) for _ in block]
            with cgutils.for_range(builder, rows.n_columns) as feature:
                column = tile.load(feature.index, lane, width)
                for row, total in zip(block, sums, strict=True):
                    value = rows.load(row, feature.index, 1)
                    spread = builder.shuffle_vector(value, value, in_every_lane)
                    term = builder.fmul(spread, column, flags=["contract"])
                    builder.store(
                        builder.fadd(builder.load(total), term, flags=["contract"]), total
                    )
            for row, total in zip(block, sums, strict=True):
                out.store(builder.load(total), row, lane)

    return types.void(rows, types.intp, tile, out), generate


@intrinsic
def _lower(_: Any, nearest: Any, table: Any, row: Any) -> Any:
    """``nearest[0] = np.minimum(nearest[0], table[row])``"""

    def generate(context: Any, builder: Any, *call: Any) -> None:
        nearest, table, row = _unpack(context, builder, *call)
        old, new = nearest.load(0), table.load(row)
        nearest.store(builder.select(builder.fcmp_ordered("<", new, old), new, old), 0)

    return types.void(nearest, table, types.intp), generate


@intrinsic
def _lanes_within(_: Any, limits: Any, table: Any, row: Any) -> Any:
    """``table[row] <= limits[0]``, as the bits of one integer."""

    def generate(context: Any, builder: Any, *call: Any) -> Any:
        limits, table, row = _unpack(context, builder, *call)
        within = builder.fcmp_ordered("<=", table.load(row), limits.load(0))
        return builder.zext(builder.bitcast(within, ir.IntType(LANES)), ir.IntType(64))

    return types.int64(limits, table, types.intp), generate


@intrinsic
def _lowest_bit(_: Any, bits: Any) -> Any:
    """The position of the lowest bit that is set."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.IntType(1)(0))

    return types.int64(types.int64), generate
