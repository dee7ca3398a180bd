"""Random nested answers: the same value in another form is right, and a changed one is wrong."""

import numpy as np

from tests.course.hand_ins import graded, notebook
from tests.course.homeworks import Marker, question

N_ANSWERS = 80
NAMES = "import numpy as np, pandas as pd\nfrom collections import OrderedDict, deque\n"
NAMES += "from fractions import Fraction\n"


def answer(rng, depth=3, is_member=False):
    """The source of a value, of the same in another form, and of one that differs in one place."""

    def pick(*options):
        return options[rng.randint(len(options))]

    kind = pick("whole", "number", "zero", "text", "none", "truth")
    if depth and rng.rand() < 0.75:
        kind = "tuple" if is_member else pick("list", "tuple", "set", "dict", "array")
    if kind == "whole":
        n = int(rng.randint(-9, 9)) * 10 ** pick(0, 7, 14) + 2
        return f"{n}", pick(f"np.int64({n})", f"{n}.0", f"Fraction({n})"), f"{n + pick(1, -1)}"
    if kind == "number":
        x = float(rng.normal() * 10.0 ** pick(-30, -12, 0, 6))
        same = pick(f"{x * (1 + 1e-8)}", f"np.float64({x})", f"Fraction({x})")
        return f"{x}", same, pick(f"{x * 1.0001}", "0", f"{-x}")
    if kind == "zero":
        return "0.0", pick("0", "-0.0", "0.1 + 0.2 - 0.3"), pick("1e-7", "None")
    if kind == "text":
        text = pick("positive", "4.5", "Zoë", "")
        return repr(text), f"np.str_({text!r})", pick(repr(text + " "), "4.5", f"({text!r},)")
    if kind == "none":
        return "None", "None", pick("0", "''", "np.nan", "()")
    if kind == "truth":
        return "True", pick("np.True_", "1"), pick("False", "'True'")
    if kind == "array":
        shape = pick((3,), (2, 3), (2, 1, 2))
        values = pick(rng.randint(9, size=shape), rng.normal(size=shape), rng.rand(*shape) < 0.5)
        own = f"np.array({values.tolist()})"
        table = f"pd.{'Series' if len(shape) == 1 else 'DataFrame'}({own})"
        same = pick(f"{own}.tolist()", f"{own}.astype(object)", table if len(shape) < 3 else own)
        return own, same, pick(f"{own}[:-1]", f"{own}[None]", f"{own} + 0.001")

    parts = [answer(rng, depth - 1, is_member or kind == "set") for _ in range(rng.randint(1, 4))]
    if kind == "set":  # numbered, so that no two members are the same
        parts = [[f"({at}, {form})" for form in forms] for at, forms in enumerate(parts)]
    if kind == "dict":
        keys = [pick(f"{at}", f"'key {at}'", f"({at}, 'a')") for at in range(len(parts))]
        parts = [[f"({key}, {form})" for form in own] for key, own in zip(keys, parts, strict=True)]
    own, same, _ = map(list, zip(*parts, strict=True))
    changed, at = list(same), rng.randint(len(parts))
    changed[at : at + 1] = pick([parts[at][2]], [parts[at][2]], [])
    forms = {"set": ("set", "frozenset", "list", "tuple"), "dict": ("dict", "OrderedDict")}
    form = "tuple" if is_member else pick(*forms.get(kind, ("list", "tuple", "deque")))
    same = same[::-1] if kind in forms else same
    return tuple(
        f"{maker}([{', '.join(items)}])"
        for maker, items in [(kind, own), (form, same), (form, changed)]
    )


def test_answers_of_every_type_by_the_real_route(tmp_path):
    rng = np.random.RandomState(0)
    own, same, changed = zip(*(answer(rng) for _ in range(N_ANSWERS)), strict=True)
    text = question("f(n)", "return ANSWERS[n]", "0", f"cases=range({N_ANSWERS})")
    marker = Marker(tmp_path, f"ANSWERS = [{', '.join(own)}]\n{text}")

    def solution(wrong_at):
        forms = [changed[n] if n == wrong_at else form for n, form in enumerate(same)]
        return f"{NAMES}MINE = [{', '.join(forms)}]\ndef f(n): return MINE[n]\n"

    for wrong_at in None, *range(N_ANSWERS):
        exec(solution(wrong_at), names := {})
        shown, verdict = marker.mark(f=names["f"])["f"]
        expected = (
            ("right", "right", "") if wrong_at is None else ("wrong", "wrong", f"n = {wrong_at}")
        )
        assert (shown, verdict.status, verdict.case) == expected, verdict

    (folder := tmp_path / "class").mkdir()
    for name, wrong_at in {"ana": None, "bo": 1, "cy": N_ANSWERS - 1}.items():
        (folder / f"{name}.ipynb").write_bytes(notebook(solution(wrong_at), "lesson.f.check(f)"))
    rows = graded(folder, f"--homework={tmp_path / 'lab.py'}").values()
    assert [row["total"] for row in rows] == ["1", "0", "0"]
