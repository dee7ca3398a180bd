"""A folder of pictures to stand in for the student's own."""

from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from milcourse._files import temporary_folder

_SIZE = 120, 80
_GROUND, _LARGE, _SMALL = (225, 215, 205), (200, 140, 140), (130, 110, 190)


@cache
def example_folder() -> Path:
    """40 drawn pictures of pink discs, with ``labels.csv``. Half have a small violet one too."""
    folder, rng = temporary_folder(), np.random.RandomState(0)
    rows = ["picture,spot"]
    for at in range(40):
        image = Image.new("RGB", _SIZE, _GROUND)
        for radius, color in [(11, _LARGE)] * 8 + [(4, _SMALL)] * (at % 2):
            x, y = rng.randint(8, np.subtract(_SIZE, 8)).tolist()
            shade = tuple((color + rng.randint(-15, 16, 3)).tolist())
            ImageDraw.Draw(image).ellipse([x - radius, y - radius, x + radius, y + radius], shade)
        image.filter(ImageFilter.BoxBlur(1)).save(folder / f"drawn_{at:02}.png")
        rows.append(f"drawn_{at:02}.png,{at % 2}")
    (folder / "labels.csv").write_text("\n".join(rows), encoding="utf-8")
    return folder
