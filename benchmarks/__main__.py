"""Every figure of speed and memory. Run on an idle machine: python -m benchmarks"""

import subprocess
import sys

NAMES = (
    "cells",
    "sizes",
    "memory",
    "distances",
    "bounds",
    "instance_based",
    "voting",
    "forest",
    "reading",
    "scale",
    "slides",
    "pictures",
    "classroom",
    "dragging",
    "grading",
)

if __name__ == "__main__":
    for name in NAMES:
        print(f"\n## {name}\n", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)
