"""Where the data and notebooks are: inside a wheel, or beside the package in a clone."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
IS_CLONE = not (_PACKAGE / "_bundled").is_dir()
_ROOT = _PACKAGE.parent if IS_CLONE else _PACKAGE / "_bundled"

DATA = _ROOT / "data"
NOTEBOOKS = _ROOT / "notebooks"
