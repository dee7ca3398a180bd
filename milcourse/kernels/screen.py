"""A float32 screen, which finds the few pairs of instances that could be two bags' closest.

Only those survivors are measured exactly, so the screen changes the speed and never the result.

The estimate. Instances are put in a frame (see frames.py) and rounded to float32. Their
squared distance is then ‖x‖² + ‖y‖² − 2 x·y.

Its error. Let there be n features, let u = 2⁻²⁴ be float32's rounding error, and let
r = ‖x‖ + ‖y‖.

- Rounding x and y moves x − y by at most u r, and so moves its square by at most 2 u r².
- Rounding the two squared norms adds at most u r².
- The n + 2 terms have sizes that add up to at most r². Their sum, in any order, fused or not, is
  off by at most (n + 2) u r².

That is (n + 5) u r². A further tenth covers the terms in u², and all rounding in float64, that of
the axes and the projection too. A small constant covers underflow.

A projection keeps r, and has at most (n + 8) / 3 coordinates. Its last is the root of a difference,
so it can be off by √n u ‖x‖, which adds 2 √n u r². For n ≥ 16, the same error serves both frames.

The rule. The closest pair's estimate is at most its true square plus the error. So it is within
twice the error of any other pair's estimate from all the features, which gives the two bags a
*bound*. Projected estimates are too low to give a bound. They only rule rows out, and the others
are estimated again from all the features, starting with the likeliest.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from milcourse.kernels.frames import LANES, Frame, Rounded, Singles, Tiles
from milcourse.kernels.jit import kernel
from milcourse.kernels.threads import Stop
from milcourse.kernels.tiles import Floats, Indices

MOST_FEATURES = 100_000  # keeps n u, and float64's rounding, small
# When more than one pair in this many survives, the next route is quicker.
SURVIVOR_COST = 6
_ROWS = 6  # their sums fill the registers of AVX2 and of Arm
_AT_ONCE = 8


class Screened(NamedTuple):
    """Squared minimal distances, and how many pairs were estimated a second time."""

    squares: Floats
    n_again: int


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
    (a_exact, a_starts, a_rounded), (b_exact, b_owners, b_rounded) = a, b
    reach = a_rounded.radius + b_rounded.radius
    if not reach < 1e15:  # its square would come near to float32's largest value
        return None
    error = 1.1 * (a_exact.shape[1] + 5) * 2.0**-24 * reach**2 + 1e-30
    with np.errstate(over="ignore"):  # a ceiling that high is as good as none
        highest = np.square(ceilings * frame.scale) + error
    bounds = np.full((len(a_starts) - 1, b_owners[-1] + 1), highest)
    squares = np.full(bounds.shape, np.inf)
    left = a_exact, a_starts, a_rounded.whole, a_rounded.projected
    n_again = _screen(left, (b_exact, b_owners, b_rounded.tiles), error, bounds, squares, stop)
    return None if n_again < 0 else Screened(squares, n_again)


@kernel
def _screen(
    left: tuple[Floats, Indices, Singles, Singles],
    right: tuple[Floats, Indices, Tiles],
    error: float,
    bounds: Floats,
    squares: Floats,
    stop: Stop,
) -> int:
    """Fill in ``squares``. Count the pairs that are estimated again; -1 if too many survive."""
    (a, a_starts, a_whole, a_projected), (b, b_owners, tiles) = left, right
    # estimates[i] is for row rows[i]. Without a projection, that is row i.
    # rows has a spare place, since `_list_rows` writes each row before it tests it.
    every_row, rows, n_again = np.arange(len(a)), np.arange(len(a) + 1), 0
    estimates, rough = np.empty((2, len(a), LANES), dtype=np.float32)
    nearest, limits = np.empty((2, 1, LANES), dtype=np.float32)
    places = np.empty((1, LANES), dtype=np.uint32)
    # A row of a, its bag, and a row of b.
    pairs = np.empty((len(a) * LANES // SURVIVOR_COST + 2 * LANES, 3), dtype=np.intp)
    for tile in range(len(tiles.whole)):
        if stop[0]:
            break
        lanes, whole = tiles.order[tile * LANES : (tile + 1) * LANES], tiles.whole[tile]
        owners, count = b_owners[lanes].view(np.uintp), 0  # an unsigned index needs no check
        limits[0, len(lanes) :] = -np.inf
        if len(a_projected):
            _multiply(a_projected, every_row, 0, len(a), tiles.projected[tile], rough)
        else:
            _multiply(a_whole, every_row, 0, len(a), whole, estimates)
        for bag in range(len(a_starts) - 1):
            first = a_starts[bag]
            last = end = a_starts[bag + 1]
            if len(a_projected):
                # Each lane's likeliest row goes first, to lower the bounds for the others.
                _lowest(nearest, places, rough, first, last)
                middle = first
                for lane in range(len(lanes)):
                    row = first + places[0, lane]
                    if nearest[0, lane] <= bounds[bag, owners[lane]] and rough[row, 0] < np.inf:
                        rows[middle], middle = row, middle + 1
                        rough[row] = np.inf  # so that it is listed only once
                if middle == first:
                    continue
                _multiply(a_whole, rows, first, middle, whole, estimates)
                _lowest(nearest, places, estimates, first, middle)
                _tighten(bounds, bag, owners, nearest, error, limits)
                end = _list_rows(limits, rough, first, last, rows, middle)
                _multiply(a_whole, rows, middle, end, whole, estimates)
                n_again += (end - first) * LANES
            _lowest(nearest, places, estimates, first, end)
            _tighten(bounds, bag, owners, nearest, error, limits)
            if not _lanes_within(limits, nearest, 0):
                continue
            for at in range(first, end):
                if count > len(pairs) - LANES:
                    return -1
                within = _lanes_within(limits, estimates, at)
                while within:
                    pairs[count] = rows[at], bag, lanes[_lowest_bit(within)]
                    count, within = count + 1, within & (within - 1)
        _measure(a, b, b_owners, pairs[:count], squares)
    return n_again


@kernel
def _tighten(
    bounds: Floats, bag: int, owners: Any, nearest: Singles, error: float, limits: Singles
) -> None:
    """Lower a bag's bounds by each lane's lowest estimate, and make them the lanes' limits."""
    for lane in range(len(owners)):
        bounds[bag, owners[lane]] = min(bounds[bag, owners[lane]], nearest[0, lane] + 2 * error)
    for lane in range(len(owners)):
        # Rounding this to float32 cannot carry it past an estimate, which is one too.
        limits[0, lane] = bounds[bag, owners[lane]]


@kernel
def _list_rows(
    limits: Singles, table: Singles, first: int, last: int, rows: Indices, end: int
) -> int:
    """Add each row that has a lane within its limit to ``rows[:end]``, and return the new end."""
    for row in range(first, last):
        rows[np.uintp(end)] = row
        end += _lanes_within(limits, table, row) != 0
    return end


@kernel
def _measure(a: Floats, b: Floats, b_owners: Indices, pairs: Indices, squares: Floats) -> None:
    for first in range(0, len(pairs), _AT_ONCE):
        exact = _exact_squares(a, b, pairs, first)
        for at in range(first, min(first + _AT_ONCE, len(pairs))):
            bags = pairs[at, 1], b_owners[pairs[at, 2]]
            squares[bags] = min(squares[bags], exact[at - first])


# The rest of this file is five operations on whole rows of lanes. Numba would keep their values in
# memory, or take the lanes one by one. LLVM's vector types keep them in registers, and compile to
# whatever instructions the processor has.

# Numba supplies each one's first argument itself, which a type checker cannot see.
intrinsic: Any = extending.intrinsic
_INDEX, _INT32, _FUSED = cgutils.intp_t, cgutils.int32_t, ["contract"]
_INTEGERS = ir.VectorType(_INT32, LANES)


class _Table:
    """Writes the code that reads and changes a C-ordered matrix. A 1-D array is one column."""

    def __init__(self, context: Any, builder: Any, kind: Any, value: Any) -> None:
        array = context.make_array(kind)(context, builder, value)
        self._builder, self._data = builder, array.data
        self._number = context.get_data_type(kind.dtype)
        shape = [*cgutils.unpack_tuple(builder, array.shape), _INDEX(1)]
        self.n_rows, self.n_columns = shape[:2]

    def start(self, row: Any) -> Any:
        return self._builder.gep(self._data, [self._builder.mul(row, self.n_columns)])

    def pointer(self, row: Any, column: Any, width: int) -> Any:
        row, column = (_INDEX(at) if isinstance(at, int) else at for at in (row, column))
        address = self._builder.gep(self.start(row), [column])
        return self._builder.bitcast(address, ir.VectorType(self._number, width).as_pointer())

    def load(self, row: Any, column: Any = 0, width: int = LANES) -> Any:
        return self._builder.load(self.pointer(row, column, width), align=4)

    def spread(self, row: Any, column: Any) -> Any:
        one = self.load(row, column, 1)
        return self._builder.shuffle_vector(one, one, _INTEGERS(None))

    def store(self, vector: Any, row: Any) -> None:
        self._builder.store(vector, self.pointer(row, 0, LANES), align=4)


def _unpack(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    return [
        _Table(context, builder, kind, value) if isinstance(kind, types.Array) else value
        for kind, value in zip(signature.args, values, strict=True)
    ]


def _next_few(builder: Any, first: Any, count: int, end: Any) -> list[Any]:
    """``count`` numbers from ``first``. At ``end``, the last one before it is repeated."""
    last = builder.sub(end, _INDEX(1))
    numbers = (builder.add(first, _INDEX(n)) for n in range(count))
    return [builder.select(builder.icmp_signed("<", n, last), n, last) for n in numbers]


def _transposed(builder: Any, rows: list[Any]) -> list[Any]:
    """The columns of four vectors that have four numbers each, or one."""

    def pick(left: Any, right: Any, *lanes: int) -> Any:
        return builder.shuffle_vector(left, right, ir.VectorType(_INT32, len(lanes))(lanes))

    a, b, c, d = rows
    if a.type.count == 1:
        return [pick(pick(a, b, 0, 1), pick(c, d, 0, 1), 0, 1, 2, 3)]
    evens = pick(a, b, 0, 4, 2, 6), pick(c, d, 0, 4, 2, 6)
    odds = pick(a, b, 1, 5, 3, 7), pick(c, d, 1, 5, 3, 7)
    return [pick(*two, *half) for half in ((0, 1, 4, 5), (2, 3, 6, 7)) for two in (evens, odds)]


@intrinsic
def _multiply(_: Any, a: Any, rows: Any, first: Any, end: Any, tile: Any, out: Any) -> Any:
    """Put the estimates from ``a[rows[first:end]]`` to the tile in ``out[first:end]``."""

    def generate(context: Any, builder: Any, *call: Any) -> None:
        a, rows, first, end, tile, out = _unpack(context, builder, *call)
        tile.n_columns = out.n_columns = _INDEX(LANES)
        width = builder.sub(a.n_columns, _INDEX(1))  # the squared norms come after the coordinates
        with cgutils.for_range_slice(builder, first, end, _INDEX(_ROWS)) as (top, _):
            places = _next_few(builder, top, _ROWS, end)
            sources = [builder.load(rows.start(at)) for at in places]
            norms = (builder.fadd(a.spread(row, width), tile.load(width)) for row in sources)
            sums = [cgutils.alloca_once_value(builder, norm) for norm in norms]
            with cgutils.for_range(builder, width) as f:
                for row, total in zip(sources, sums, strict=True):
                    term = builder.fmul(a.spread(row, f.index), tile.load(f.index), flags=_FUSED)
                    builder.store(builder.fadd(builder.load(total), term, flags=_FUSED), total)
            for at, total in zip(places, sums, strict=True):
                out.store(builder.load(total), at)

    return types.void(a, rows, types.intp, types.intp, tile, out), generate


@intrinsic
def _exact_squares(_: Any, a: Any, b: Any, pairs: Any, first: Any) -> Any:
    """The exact sums of eight pairs, one to a lane."""
    result = types.UniTuple(types.float64, _AT_ONCE)

    def generate(context: Any, builder: Any, *call: Any) -> Any:
        a, b, pairs, first = _unpack(context, builder, *call)
        take = builder.extract_element
        some = (pairs.load(at, 0, 3) for at in _next_few(builder, first, _AT_ONCE, pairs.n_rows))
        rows = [(take(pair, _INDEX(0)), take(pair, _INDEX(2))) for pair in some]
        zeros, fours = ir.VectorType(ir.DoubleType(), 4)(None), (rows[:4], rows[4:])
        sums = [cgutils.alloca_once_value(builder, zeros) for _ in fours]
        most = builder.and_(a.n_columns, _INDEX(-4))
        for start, end, width in (_INDEX(0), most, 4), (most, a.n_columns, 1):
            with cgutils.for_range_slice(builder, start, end, _INDEX(width)) as (f, _):
                for four, total in zip(fours, sums, strict=True):
                    gaps = [builder.fsub(a.load(i, f, width), b.load(j, f, width)) for i, j in four]
                    for terms in _transposed(builder, [builder.fmul(gap, gap) for gap in gaps]):
                        builder.store(builder.fadd(builder.load(total), terms), total)
        each = [take(builder.load(total), _INDEX(lane)) for total in sums for lane in range(4)]
        return context.make_tuple(builder, result, each)

    return result(a, b, pairs, types.intp), generate


@intrinsic
def _lowest(_: Any, nearest: Any, places: Any, table: Any, first: Any, end: Any) -> Any:
    """``nearest[0] = table[first:end].min(axis=0)``, and ``places[0]`` is its ``argmin``."""

    def generate(context: Any, builder: Any, *call: Any) -> None:
        nearest, places, table, first, end = _unpack(context, builder, *call)
        lowest = cgutils.alloca_once_value(builder, table.load(first))
        where, here = (cgutils.alloca_once_value(builder, _INTEGERS(None)) for _ in range(2))
        with cgutils.for_range(builder, end, start=first) as row:
            old, new = builder.load(lowest), table.load(row.index)
            builder.store(builder.select(builder.fcmp_ordered("<", old, new), old, new), lowest)
            is_lowest = builder.fcmp_ordered("==", builder.load(lowest), new)
            builder.store(builder.select(is_lowest, builder.load(here), builder.load(where)), where)
            builder.store(builder.add(builder.load(here), _INTEGERS(1)), here)
        nearest.store(builder.load(lowest), 0)
        places.store(builder.load(where), 0)

    return types.void(nearest, places, table, types.intp, types.intp), generate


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
