"""One small call down each path of the library, so that Numba compiles every kernel."""

import numpy as np

import milcourse as mc


def compile_kernels() -> None:
    """Compile, or load from the cache, everything that a lesson could need."""
    rng = np.random.RandomState(0)
    bags, y = rng.normal(size=(8, 200, 100)), np.arange(8) % 2
    for kind in "minimal", "maximal", "ranked", "average":
        mc.bag_distances(bags, kind=kind, rank=2)
        mc.bag_distances(bags[:, :3, :2], kind=kind, rank=2)
    mc.threshold_sweep(mc.instance_bag_distances(bags[0], bags), y)
    rows, labels = bags[0, :, :2], bags[0, :, 0] > 0
    for model in mc.IB1(), mc.IB2(), mc.IB3(random_state=0):
        model.fit(rows, labels).predict(rows)
