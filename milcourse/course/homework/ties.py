"""Whether ties decide an answer, found by running the solution with its ties in other orders."""

import ast
import copy
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from milcourse.course.homework.source_file import Homework
from milcourse.teaching import Case
from milcourse.teaching.exercises.attempt import attempt
from milcourse.teaching.exercises.comparison import same_to_nine_places
from milcourse.teaching.exercises.exercise import Function

_OF_ARRAYS = "argmin", "argmax", "argsort", "argpartition"
_WITH_A_KEY = "min", "max", "sorted"
_N_ORDERS = 5

Order = Callable[[int], Any]


class Ties:
    """The solution, and the file's other functions, with each tie broken in several ways.

    In NumPy's quick sorts the processor decides a tie. With ``only_unsteady``, all other calls are
    left alone, since they give a tie to the first.
    """

    def __init__(self, homework: Homework, name: str, *, only_unsteady: bool) -> None:
        rewriter = _Rewriter(only_unsteady)
        definitions = [rewriter.visit(copy.deepcopy(node)) for node in homework.used_by(name)]
        module = ast.fix_missing_locations(ast.Module(definitions, []))
        self._variants: list[Function] = []
        for number in range(_N_ORDERS if rewriter.has_changed else 0):
            names = homework.names | {"_in_order": partial(_in_order, partial(_order, number))}
            exec(compile(module, "ties", "exec"), names)
            self._variants.append(names[name])

    def __bool__(self) -> bool:
        return bool(self._variants)

    def decide(self, case: Case, answer: Any) -> bool:
        tried = (attempt(variant, case) for variant in self._variants)
        return any(not (own.error or same_to_nine_places(own.answer, answer)) for own in tried)


class _Rewriter(ast.NodeTransformer):
    """Turns ``f(x)`` into ``_in_order("f", f, x)``, where ``f`` may have to break a tie."""

    def __init__(self, only_unsteady: bool) -> None:
        self.only_unsteady, self.has_changed = only_unsteady, False

    def visit_Call(self, call: ast.Call) -> ast.Call:
        self.generic_visit(call)
        name = getattr(call.func, "attr", getattr(call.func, "id", ""))
        options = " ".join(map(ast.unparse, call.keywords))
        is_stable = "stable" in options or "mergesort" in options
        is_unsteady = name == "argpartition" or (name == "argsort" and not is_stable)
        has_key = name in _WITH_A_KEY and "key=" in options and len(call.args) == 1
        has_ties = name in (*_OF_ARRAYS, "most_common") or has_key
        if not (is_unsteady if self.only_unsteady else has_ties):
            return call
        self.has_changed = True
        arguments = [ast.Constant(name), call.func, *call.args]
        return ast.Call(ast.Name("_in_order", ast.Load()), arguments, call.keywords)


def _order(number: int, n: int) -> Any:
    """Forwards, backwards, and then shuffled."""
    if number < 2:
        return np.arange(n)[:: -1 if number else 1]
    return np.argsort(np.sin(number * 1000.0 * np.arange(1, n + 1)))


def _in_order(order: Order, name: str, function: Any, *given: Any, **options: Any) -> Any:
    owner: Any = getattr(function, "__self__", None)
    if name == "most_common":
        return Counter(dict(_reordered(order, owner.items()))).most_common(*given, **options)
    if name in _WITH_A_KEY:
        return function(_reordered(order, given[0]), **options)
    values, *rest = (owner, *given) if hasattr(owner, "__array__") else given
    rest = rest[1:] if name == "argpartition" else rest
    is_a_sort = name in ("argsort", "argpartition")
    axis = options.pop("axis", rest[0] if rest else -1 if is_a_sort else None)
    values, axis = (np.ravel(values), 0) if axis is None else (np.asarray(values), axis)
    places = order(values.shape[axis])
    moved = values.take(places, axis)
    if is_a_sort:
        return places[moved.argsort(axis, kind="stable")]
    return places[getattr(moved, name)(axis, **options)]


def _reordered(order: Order, items: Any) -> list[Any]:
    listed = list(items)
    return [listed[at] for at in order(len(listed))]
