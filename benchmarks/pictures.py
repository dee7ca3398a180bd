"""Time and memory for one large photograph. Run: python -m benchmarks.pictures"""

import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

import milcourse as mc
from benchmarks.measure import in_a_new_process, peak_gigabytes, print_table


def write(folder: str, size: tuple[int, int]) -> None:
    noise = np.random.RandomState(0).randint(256, size=(300, 400, 3), dtype=np.uint8)
    Image.fromarray(noise).resize(size).save(Path(folder, "photograph.jpg"))


def read(folder: str) -> list[str]:
    start = time.perf_counter()
    bag = mc.datasets.read_image_bags(folder, patch=18, progress=False).bags[0]
    seconds = time.perf_counter() - start
    return [f"{seconds:.0f}", f"{bag.nbytes / 1e9:.2f}", f"{peak_gigabytes():.2f}"]


def main() -> None:
    rows = []
    for width, height in (4000, 3000), (8000, 6000):
        with tempfile.TemporaryDirectory() as folder:
            in_a_new_process(write, folder, (width, height))
            rows.append([f"{width} × {height}", *in_a_new_process(read, folder)])
    print_table(["With `patch=18`", "s", "Features, GB", "Whole process, GB"], rows)


if __name__ == "__main__":
    main()
