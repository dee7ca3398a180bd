"""Finished marks, kept so that only what is new is run again."""

import hashlib
import json
import secrets
import sys
from dataclasses import asdict
from importlib import metadata
from pathlib import Path

import milcourse
from milcourse._files import replace_file, write_if_new
from milcourse.course.grading.marking import Marks, Settings, Submission
from milcourse.course.grading.verdict import Verdict


class Ledger:
    """A hidden folder with a file for each notebook's marks. It is safe to delete."""

    def __init__(
        self,
        beside: Path,
        seed: int | None,
        cell_seconds: float,
        every_cell: bool,
        *,
        has_sandbox: bool,
    ) -> None:
        self._folder = beside / ".milcourse-marks"
        self._folder.mkdir(exist_ok=True)
        if seed is None:  # drawn once, so that a late hand-in meets the same cases
            write_if_new(self._folder / "seed", b"%d" % secrets.randbelow(10**6))
            if not (stored := (self._folder / "seed").read_bytes().strip()).isdigit():
                raise ValueError(
                    f"{self._folder / 'seed'} should hold a number. Delete it to draw a new seed, "
                    "or pass --seed with the one in your last sheet."
                )
            seed = int(stored)
        self.settings = Settings(seed, cell_seconds, every_cell)
        # So any change to the course or to what is installed has everything marked again.
        installed = sorted(f"{found.name} {found.version}" for found in metadata.distributions())
        facts = self.settings, has_sandbox, sys.version, installed
        self._context = hashlib.sha256(repr(facts).encode())
        for path in sorted(Path(milcourse.__file__).parent.rglob("*.py")):
            self._context.update(path.read_bytes())

    def get(self, submission: Submission) -> Marks | None:
        try:
            stored = json.loads(self._path(submission).read_bytes())
        except (OSError, ValueError):
            return None
        return Marks({id: Verdict(*own) for id, own in stored["verdicts"].items()}, stored["notes"])

    def put(self, submission: Submission, marks: Marks) -> None:
        replace_file(self._path(submission), json.dumps(asdict(marks)).encode())

    def _path(self, submission: Submission) -> Path:
        key = self._context.copy()
        key.update(submission.digest.encode())
        return self._folder / f"{key.hexdigest()[:32]}.json"
