"""A float32 screen, which finds the few pairs of instances that could be two bags' closest.

Only those survivors are measured exactly, so the screen changes the speed and never the result.

The estimate. Instances are put in a frame (see frames.py) and rounded to float32. Then
‖x‖² + ‖y‖² − 2 x·y is one dot product, of (x, 1, ‖x‖²) with (−2y, ‖y‖², 1).

Its error. Let there be n features, let u = 2⁻²⁴ be float32's rounding error, and let
r = ‖x‖ + ‖y‖.

- Rounding x and y moves x − y by at most u r, and so moves its square by at most 2 u r².
- Rounding the two squared norms adds at most u r².
- The n + 2 terms have sizes that add up to at most r². Their sum, in any order, fused or not, is
  off by at most (n + 2) u r².

That is (n + 5) u r². A further tenth covers the terms in u², and all rounding in float64, that of
the axes and the projection too. A small constant covers underflow. A projection keeps r and has
fewer terms, and a float32 sum of squared differences is off by no more. So one error serves all.

The rule. The closest pair's estimate is at most its true square plus the error. So it is within
twice the error of any other pair's estimate from all the features, which gives the two bags a
*bound*. Projected estimates are too low to give a bound. There, each pair that is not yet ruled out
is estimated again from all the features, starting with the likeliest.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from milcourse.kernels.frames import LANES, ROWS, Frame, Rounded, Singles
from milcourse.kernels.jit import inexact_kernel, kernel
from milcourse.kernels.threads import Stop
from milcourse.kernels.tiles import Floats, Indices

MOST_FEATURES = 100_000  # keeps n u, and float64's rounding, small
# When more than one pair in this many survives, the next route is quicker.
SURVIVOR_COST = 6
_AT_ONCE = 8


class Screened(NamedTuple):
    """Squared minimal distances, and how many pairs had to be looked at again."""

    squares: Floats
    n_survivors: int


def screened_squares(
    a: tuple[Floats, Indices, Rounded],
    b: tuple[Floats, Indices, Rounded],
    frame: Frame,
    ceilings: Floats | float,
    stop: Stop,
) -> Screened | None:
    """Between two groups of bags; None if screening would not pay.

    ``a`` comes with its bags' starts, and ``b`` with its rows' owners. A distance that is above
    its ceiling may come out higher than it is.
    """
    (a_exact, a_starts, a_rounded), (_, b_owners, b_rounded) = a, b
    reach = a_rounded.radius + b_rounded.radius
    if not reach < 1e15:  # its square would come near to float32's largest value
        return None
    error = 1.1 * (a_exact.shape[1] + 5) * 2.0**-24 * reach**2 + 1e-30
    bounds = np.full((len(a_starts) - 1, b_owners[-1] + 1), ceilings)
    squares = np.full(bounds.shape, np.inf)
    n_survivors = _screen(*a, *b, frame.scale, error, bounds, squares, stop)
    return None if n_survivors < 0 else Screened(squares, n_survivors)


@kernel
def _screen(
    a: Floats,
    a_starts: Indices,
    a_rounded: Rounded,
    b: Floats,
    b_owners: Indices,
    b_rounded: Rounded,
    scale: float,
    error: float,
    bounds: Floats,
    squares: Floats,
    stop: Stop,
) -> int:
    """Fill in ``squares``, and count the survivors; -1 if there are too many."""
    (a_blocks, _, _, a_whole), (_, b_tiles, _, b_whole) = a_rounded, b_rounded
    is_projected = len(a_whole) > 0
    for i in range(len(bounds)):
        for j in range(bounds.shape[1]):
            bounds[i, j] = (bounds[i, j] * scale) ** 2 + error  # from the ceiling
    estimates = np.empty((len(a_blocks) * ROWS, LANES), dtype=np.float32)
    nearest, limits = np.empty((1, LANES), dtype=np.float32), np.empty((1, LANES), dtype=np.float32)
    # A row of a, its bag, and a row of b.
    pairs = np.empty((len(a) * LANES // SURVIVOR_COST + LANES, 3), dtype=np.intp)
    again, hits, total = np.empty(len(pairs)), np.empty(len(a) + 1, dtype=np.int64), 0
    for tile in range(len(b_tiles)):
        if stop[0]:
            break
        columns, owners, count = b_tiles[tile], b_owners[tile * LANES : (tile + 1) * LANES], 0
        for lane in range(len(owners), LANES):
            limits[0, lane] = -np.inf
        _multiply(a_blocks, columns, estimates)
        for bag in range(len(a_starts) - 1):
            _lowest(nearest, estimates, a_starts[bag], a_starts[bag + 1])
            if not is_projected:
                for lane in range(len(owners)):
                    at = bag, owners[lane]
                    bounds[at] = min(bounds[at], nearest[0, lane] + 2 * error)
            # In a projected frame, each lane's lowest estimate goes first, to lower the bounds.
            for only_lowest in range(is_projected, -1, -1):
                for lane in range(len(owners)):
                    # Rounding this to float32 cannot carry it past an estimate, which is one too.
                    limits[0, lane] = bounds[bag, owners[lane]]
                if not _lanes_within(limits, nearest, 0):
                    break
                if only_lowest:
                    for lane in range(len(owners)):
                        limits[0, lane] = min(limits[0, lane], nearest[0, lane])
                first, last = a_starts[bag], a_starts[bag + 1]
                end = _list_within(limits, estimates, first, last, hits, pairs, count)
                if end == len(pairs):
                    return -1
                for pair in range(count, end):
                    pairs[pair, 1], pairs[pair, 2] = bag, tile * LANES + pairs[pair, 2]
                total += end - count
                if is_projected:
                    end = count + _sift(
                        a_whole, b_whole, b_owners, pairs[count:end], again, error, bounds[bag]
                    )
                if not only_lowest:
                    count = end
        _measure(a, b, b_owners, pairs[:count], squares)
    return total


@kernel
def _list_within(
    limits: Singles,
    estimates: Singles,
    first: int,
    end: int,
    hits: Indices,
    pairs: Indices,
    count: int,
) -> int:
    """Add each row and lane that is within its limit to ``pairs``, while there is room.

    No branch here depends on an estimate, because the processor would often guess it wrongly.
    """
    n_hits = 0
    for row in range(first, end):
        lanes = _lanes_within(limits, estimates, row)
        hits[n_hits] = row << LANES | lanes
        n_hits += lanes != 0
    at = 0
    while at < n_hits and count < len(pairs):
        hit = hits[at]
        pairs[count, 0], pairs[count, 2] = hit >> LANES, _lowest_bit(hit)
        hits[at] = hit = hit & (hit - 1)
        count, at = count + 1, at + (hit % (1 << LANES) == 0)
    return count


@inexact_kernel
def _sift(
    a: Singles,
    b: Singles,
    b_owners: Indices,
    pairs: Indices,
    again: Floats,
    error: float,
    bounds: Floats,
) -> int:
    """Estimate one bag's pairs again, lower its bounds, and move those within them to the front."""
    for at in range(len(pairs)):
        i, j, square = pairs[at, 0], pairs[at, 2], np.float32(0)
        for f in range(a.shape[1] // LANES * LANES):  # tells the compiler that rows are padded
            square += (a[i, f] - b[j, f]) * (a[i, f] - b[j, f])
        again[at] = square
    for at in range(len(pairs)):
        owner = b_owners[pairs[at, 2]]
        bounds[owner] = min(bounds[owner], again[at] + 2 * error)
    kept = 0
    for at in range(len(pairs)):
        pairs[kept, 0], pairs[kept, 2] = pairs[at, 0], pairs[at, 2]
        kept += again[at] <= bounds[b_owners[pairs[at, 2]]]
    return kept


@kernel
def _measure(a: Floats, b: Floats, b_owners: Indices, pairs: Indices, squares: Floats) -> None:
    last = len(pairs) - 1
    for first in range(0, len(pairs), _AT_ONCE):
        exact = _exact_squares(a, b, pairs, first, last)
        for at in range(first, min(first + _AT_ONCE, len(pairs))):
            bags = pairs[at, 1], b_owners[pairs[at, 2]]
            squares[bags] = min(squares[bags], exact[at - first])


# The rest of this file is five operations on whole rows of lanes. Numba would keep their values in
# memory, or take the lanes one by one. LLVM's vector types keep them in registers, and compile to
# whatever instructions the processor has.

# Numba supplies each one's first argument itself, which a type checker cannot see.
intrinsic: Any = extending.intrinsic


class _Table:
    """Writes the code that reads and changes a C-ordered matrix, or a stack of them as one."""

    def __init__(self, context: Any, builder: Any, kind: Any, value: Any) -> None:
        array = context.make_array(kind)(context, builder, value)
        self._builder, self._data = builder, array.data
        self._number = context.get_data_type(kind.dtype)
        self.shape = cgutils.unpack_tuple(builder, array.shape)
        self.n_columns = self.shape[-1]

    def pointer(self, row: Any, column: Any, width: int) -> Any:
        builder, index = self._builder, self.n_columns.type
        row, column = (index(at) if isinstance(at, int) else at for at in (row, column))
        address = builder.gep(self._data, [builder.add(builder.mul(row, self.n_columns), column)])
        return builder.bitcast(address, ir.VectorType(self._number, width).as_pointer())

    def load(self, row: Any, column: Any = 0, width: int = LANES) -> Any:
        return self._builder.load(self.pointer(row, column, width), align=4)

    def store(self, vector: Any, row: Any, column: Any = 0) -> None:
        self._builder.store(vector, self.pointer(row, column, vector.type.count), align=4)


def _unpack(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    return [
        _Table(context, builder, kind, value) if isinstance(kind, types.Array) else value
        for kind, value in zip(signature.args, values, strict=True)
    ]


def _transposed(builder: Any, rows: list[Any]) -> list[Any]:
    """The columns of four vectors that have four numbers each, or one."""

    def pick(left: Any, right: Any, *lanes: int) -> Any:
        return builder.shuffle_vector(left, right, ir.VectorType(ir.IntType(32), len(lanes))(lanes))

    a, b, c, d = rows
    if a.type.count == 1:
        return [pick(pick(a, b, 0, 1), pick(c, d, 0, 1), 0, 1, 2, 3)]
    evens = pick(a, b, 0, 4, 2, 6), pick(c, d, 0, 4, 2, 6)
    odds = pick(a, b, 1, 5, 3, 7), pick(c, d, 1, 5, 3, 7)
    return [pick(*two, *half) for half in ((0, 1, 4, 5), (2, 3, 6, 7)) for two in (evens, odds)]


@intrinsic
def _multiply(_: Any, blocks: Any, tile: Any, out: Any) -> Any:
    """``out[:] = np.vstack([block.T @ tile for block in blocks])``"""

    def generate(context: Any, builder: Any, *call: Any) -> None:
        blocks, tile, out = _unpack(context, builder, *call)
        n_blocks, n_features, _ = blocks.shape
        index = n_blocks.type
        blocks.n_columns, tile.n_columns, out.n_columns = index(ROWS), index(LANES), index(LANES)
        # As many lanes at a time as the registers can hold.
        width = LANES if "+avx512f" in context.codegen().magic_tuple()[2] else LANES // 2
        zeros, in_every_lane = (
            ir.VectorType(t, width)(None) for t in (ir.FloatType(), ir.IntType(32))
        )
        with cgutils.for_range(builder, n_blocks) as block:
            top, first = (builder.mul(block.index, n) for n in (n_features, index(ROWS)))
            for lane in range(0, LANES, width):
                sums = [cgutils.alloca_once_value(builder, zeros) for _ in range(ROWS)]
                with cgutils.for_range(builder, n_features) as feature:
                    column = tile.load(feature.index, lane, width)
                    for row, total in enumerate(sums):
                        value = blocks.load(builder.add(top, feature.index), row, 1)
                        spread = builder.shuffle_vector(value, value, in_every_lane)
                        term = builder.fmul(spread, column, flags=["contract"])
                        builder.store(
                            builder.fadd(builder.load(total), term, flags=["contract"]), total
                        )
                for row, total in enumerate(sums):
                    out.store(builder.load(total), builder.add(first, index(row)), lane)

    return types.void(blocks, tile, out), generate


@intrinsic
def _exact_squares(_: Any, a: Any, b: Any, pairs: Any, first: Any, last: Any) -> Any:
    """The exact sums of eight pairs, one to a lane. Past the last pair, that one is repeated."""
    result = types.UniTuple(types.float64, _AT_ONCE)

    def generate(context: Any, builder: Any, *call: Any) -> Any:
        a, b, pairs, first, last = _unpack(context, builder, *call)
        index, take, rows = first.type, builder.extract_element, []
        for offset in range(_AT_ONCE):
            at = builder.add(first, index(offset))
            pair = pairs.load(builder.select(builder.icmp_signed("<", at, last), at, last), 0, 3)
            rows.append((take(pair, index(0)), take(pair, index(2))))
        zeros, fours = ir.VectorType(ir.DoubleType(), 4)(None), (rows[:4], rows[4:])
        sums = [cgutils.alloca_once_value(builder, zeros) for _ in fours]
        most = builder.and_(a.n_columns, index(-4))
        for start, end, width in (index(0), most, 4), (most, a.n_columns, 1):
            with cgutils.for_range_slice(builder, start, end, index(width)) as (f, _):
                for four, total in zip(fours, sums, strict=True):
                    gaps = [builder.fsub(a.load(i, f, width), b.load(j, f, width)) for i, j in four]
                    for terms in _transposed(builder, [builder.fmul(gap, gap) for gap in gaps]):
                        builder.store(builder.fadd(builder.load(total), terms), total)
        each = [take(builder.load(total), index(lane)) for total in sums for lane in range(4)]
        return context.make_tuple(builder, result, each)

    return result(a, b, pairs, types.intp, types.intp), generate


@intrinsic
def _lowest(_: Any, nearest: Any, table: Any, first: Any, end: Any) -> Any:
    """``nearest[0] = table[first:end].min(axis=0)``"""

    def generate(context: Any, builder: Any, *call: Any) -> None:
        nearest, table, first, end = _unpack(context, builder, *call)
        lowest = cgutils.alloca_once_value(builder, table.load(first))
        with cgutils.for_range(builder, end, start=first) as row:
            old, new = builder.load(lowest), table.load(row.index)
            builder.store(builder.select(builder.fcmp_ordered("<", old, new), old, new), lowest)
        nearest.store(builder.load(lowest), 0)

    return types.void(nearest, table, types.intp, types.intp), generate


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
