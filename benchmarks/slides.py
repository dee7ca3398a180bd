"""A whole study of slides, by the manual's recipe. Run: python -m benchmarks.slides [FOLDER]

It writes 13 GB of slides, in FOLDER if you want to keep them for the next run.
"""

import re
import signal
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

import milcourse as mc
from benchmarks.measure import describe_machine, in_a_new_process, peak_gigabytes, print_table

MANUAL = Path(__file__).parents[1] / "docs" / "your-own-bags.md"
RANK, N_TISSUES, WITNESS_SHARE = 24, 8, 0.005
OTHERS = {
    "MI-SVM": mc.MISVM(),
    "Forest": mc.BagForest(random_state=0),
    "The ensemble": mc.BagEnsemble(random_state=0),
}


def write_study(folder: Path, n_slides: int, n_patches: int = 10_000, width: int = 1024) -> None:
    """Each slide mixes eight kinds of tissue in its own shares, and the witnesses are a ninth.

    The kinds are clouds in 24 dimensions. Each patient has three slides with one label, and an
    offset in all the features.
    """
    rng = np.random.default_rng(0)
    basis = rng.standard_normal((RANK, width), np.float32) / RANK**0.5
    kinds = rng.standard_normal((N_TISSUES + 1, RANK), np.float32)
    offsets = 0.3 * rng.standard_normal((n_slides, width), np.float32)
    sheet = pd.DataFrame({"bag": [f"slide{at:03}" for at in range(n_slides)]})
    sheet = sheet.assign(group=sheet.index // 3, label=sheet.index // 3 % 2)
    folder.mkdir(parents=True)
    for name, patient, label in sheet.itertuples(index=False):
        kind = rng.choice(N_TISSUES, n_patches, p=rng.dirichlet(np.ones(N_TISSUES)))
        first = rng.integers(n_patches * 0.9)
        kind[first : first + label * round(WITNESS_SHARE * n_patches)] = N_TISSUES
        features = (kinds[kind] + rng.standard_normal((n_patches, RANK), np.float32)) @ basis
        features += rng.random(features.shape, np.float32) + offsets[patient]
        coords = 256 * np.column_stack(np.divmod(np.arange(n_patches), 100))
        with h5py.File(folder / f"{name}.h5", "w") as file:
            file.update(features=features, coords=coords, is_witness=kind == N_TISSUES)
    sheet.to_csv(folder / "labels.csv", index=False)


def recipe() -> list[str]:
    """The manual's two blocks of code: the comparison, and the heat map."""
    section = MANUAL.read_text("utf-8").partition("## A study of slides")[2]
    return re.findall(r"```python\n(.*?)```", section, re.DOTALL)[:2]


def read_once(folder: Path) -> float:
    start = time.perf_counter()
    for path in folder.glob("*.h5"):
        with h5py.File(path) as file:
            file["features"][:]
    return time.perf_counter() - start


def run(folder: Path, others: bool) -> list[list[str]]:
    ticks: list[float] = []  # Python answers Ctrl-C just when it can answer this signal
    signal.signal(signal.SIGALRM, lambda *_: ticks.append(time.perf_counter()))
    floor = min(read_once(folder), read_once(folder))
    names: dict[str, Any] = {"folder": folder}
    rows = []

    def step(name: str, code: str) -> None:
        ticks[:] = [time.perf_counter()]
        signal.setitimer(signal.ITIMER_REAL, 0.05, 0.05)
        exec(code, names)
        signal.setitimer(signal.ITIMER_REAL, 0)
        gaps = np.diff([*ticks, time.perf_counter()])
        figures = f"{gaps.sum():.0f}", f"{gaps.sum() / floor:.1f}×", f"{peak_gigabytes():.2f}"
        rows.append([name, *figures, f"{gaps.max():.1f}"])
        print(*rows[-1], file=sys.stderr)

    print(f"Reading every file once with h5py takes {floor:.1f} s.")
    step("Reading, and five folds of pooling and attention", recipe()[0])
    print(names["result"])
    step("Attention on most slides, and a heat map", recipe()[1])
    data, old = names["data"], names["old"]
    print_aucs(names["model"], data, names["new"])
    for seed in range(1, 6):  # the manual's is 0
        model = mc.AttentionMIL(random_state=seed).fit([data.bags[at] for at in old], data.y[old])
        print_aucs(model, data, names["new"])
    for name, method in OTHERS.items() if others else ():
        names["model"] = method
        step(f"{name} on the same slides", "model.fit([data.bags[i] for i in old], data.y[old])")
        print_aucs(method, data, names["new"])
    return rows


def print_aucs(model: Any, data: mc.datasets.BagData, new: Any) -> None:
    bags, truth = [data.bags[at] for at in new], []
    for at in new:
        with h5py.File(data.files[at]) as file:
            truth.append(file["is_witness"][:])
    scores = getattr(model, "decision_function", lambda bags: model.predict_proba(bags)[:, 1])(bags)
    patches = np.concatenate(mc.instance_scores(model, bags))
    print(
        f"{model!r} on {len(new)} held-out slides: AUC {roc_auc_score(data.y[new], scores):.3f} "
        f"for slides, {roc_auc_score(np.concatenate(truth), patches):.3f} for patches"
    )


def main() -> None:
    print(describe_machine())
    with tempfile.TemporaryDirectory() as scratch:
        for n_slides in 30, 300:
            if not (
                folder := Path(sys.argv[1] if sys.argv[1:] else scratch, str(n_slides))
            ).exists():
                write_study(folder, n_slides)
            heads = [f"{n_slides} slides", "s", "Against h5py", "Peak so far, GB", "Ctrl-C, s"]
            print_table(heads, in_a_new_process(run, folder, n_slides == 300))


if __name__ == "__main__":
    main()
