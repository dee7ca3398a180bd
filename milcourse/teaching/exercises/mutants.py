"""Small changes to a solution, made by machine. A good check refuses all that change an answer."""

import ast
import copy
from collections.abc import Iterator
from typing import Any

_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub, ast.Mult],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr, ast.Sub],
    ast.BitOr: [ast.BitAnd, ast.BitXor],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
_COMPARISONS: dict[type, list[type]] = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
_FUNCTIONS = {
    "min": ["max", "mean"],
    "max": ["min", "mean"],
    "argmin": ["argmax"],
    "argmax": ["argmin"],
    "any": ["all"],
    "all": ["any"],
    "sum": ["mean", "max"],
    "mean": ["sum", "max"],
    "prod": ["sum", "min"],
    "sqrt": ["abs"],
    "exp": ["exp2"],
    "log": ["log2"],
    "argsort": ["sort"],
    "cumsum": ["cumprod"],
    "var": ["std"],
    "zeros": ["ones"],
    "sorted": ["list"],
}
_WORDS = {"accept": ["wait"], "wait": ["accept", "drop"], "drop": ["wait"]}
_WORDS["balanced_accuracy"] = ["accuracy"]


def _expression(text: str) -> Any:
    return ast.parse(text, mode="eval").body


def _altered(node: Any, **fields: Any) -> Any:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _changes(node: Any, names: set[str]) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp():
            yield from (_altered(node, op=op()) for op in _OPERATORS.get(type(node.op), []))
            if isinstance(node, ast.BinOp):
                yield from (node.left, node.right)
                if isinstance(node.op, ast.Pow) and ast.unparse(node.right) == "2":
                    yield _expression(f"abs({ast.unparse(node.left)})")
        case ast.Compare(ops=[op]):
            yield from (_altered(node, ops=[new()]) for new in _COMPARISONS.get(type(op), []))
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=bool()):
            yield ast.Constant(not node.value)
        case ast.Constant(value=int(whole)):
            yield from (ast.Constant(whole + step) for step in (1, -1))
        case ast.Constant(value=float(number)):
            yield from (ast.Constant(value) for value in (number / 2, (number + 1) / 2))
        case ast.Constant(value=str(word)):
            yield from map(ast.Constant, _WORDS.get(word, []))
        case ast.Name(ctx=ast.Load()) if node.id in names:
            yield from (ast.Name(name, ast.Load()) for name in sorted(names - {node.id}))
        case ast.Slice():
            yield from (_altered(node, **{end: None}) for end in ("lower", "upper"))
        case ast.Attribute(attr="T"):
            yield node.value
        case ast.Call():
            yield from _other_calls(node)


def _other_calls(call: Any) -> Iterator[ast.AST]:
    is_method = isinstance(call.func, ast.Attribute)
    name = call.func.attr if is_method else ast.unparse(call.func)
    for other in _FUNCTIONS.get(name, []):
        yield _altered(call, func=_altered(call.func, **{"attr" if is_method else "id": other}))
    for keyword in call.keywords:
        yield _altered(call, keywords=[other for other in call.keywords if other is not keyword])
    if len(call.args) >= 2:
        yield _altered(call, args=[call.args[1], call.args[0], *call.args[2:]])
    if name == "norm":
        for order in "1", "np.inf":
            yield _altered(call, keywords=[*call.keywords, ast.keyword("ord", _expression(order))])
    if name in ("argmin", "argmax"):  # the other end of a tie
        values = ast.unparse(call.args[0] if call.args else call.func.value)
        axis = "".join(f", {ast.unparse(keyword)}" for keyword in call.keywords)
        last = f"np.shape({values})[-1] - 1 - np.{name}(np.flip({values}, -1){axis})"
        yield _expression(last)
    if name == "fromkeys":
        yield _expression(f"sorted(set({ast.unparse(call.args[0])}))")


class _Replace(ast.NodeTransformer):
    def __init__(self, position: int, new: ast.AST) -> None:
        self.position, self.new = position, new

    def visit(self, node: ast.AST) -> ast.AST:
        is_it = getattr(node, "position", None) == self.position
        return self.new if is_it else self.generic_visit(node)


def mutants(definition: ast.FunctionDef) -> list[str]:
    """The source of each distinct mutant of a function."""
    solution = copy.deepcopy(definition)
    nodes: list[Any] = [node for statement in solution.body for node in ast.walk(statement)]
    names = {argument.arg for argument in solution.args.args}
    names |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    names |= {n.id for n in nodes if isinstance(n, ast.Name) and n.id.startswith("Z_")}
    for position, node in enumerate(nodes):
        if isinstance(node, ast.expr | ast.stmt):
            vars(node)["position"] = position
    sources = {
        ast.unparse(_Replace(node.position, new).visit(copy.deepcopy(solution))): None
        for node in nodes
        for new in _changes(node, names - {"_"})
    }
    sources.pop(ast.unparse(solution), None)
    return list(sources)
