"""The course, installed away from this checkout. Nothing here needs a network."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from milcourse._files import NOTEBOOKS
from tests.browser.lab import fetch, serve

ROOT = Path(__file__).parents[2]
START, MUSK = "00_start.ipynb", "04_citation_and_bayesian_knn.ipynb"


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def built(kind, folder):
    run(sys.executable, "-m", "hatchling", "build", "-t", kind, "-d", folder, cwd=ROOT)
    return next(folder.iterdir())


def git_url(folder):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    for name in "milcourse", "data", "notebooks":
        shutil.copytree(ROOT / name, folder / name)
    for name in "pyproject.toml", "README.md", "LICENSE", ".gitignore":
        shutil.copy(ROOT / name, folder)
    author = (
        "-c",
        "user.name=test",
        "-c",
        "user.email=test@example.com",
        "-c",
        "commit.gpgsign=false",
    )
    for step in ["init"], ["add", "."], [*author, "commit", "-m", "The course"]:
        run("git", *step, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize(
    ("source", "lesson"),
    [
        ("wheel", START),
        *[
            pytest.param(kind, MUSK, marks=pytest.mark.release)
            for kind in ("wheel", "sdist", "git")
        ],
    ],
)
def test_an_installed_course_serves_its_lessons_and_runs_one(source, lesson, tmp_path):
    pytest.importorskip("hatchling", reason="building needs the test extra")
    site, built_in = tmp_path / "site é", tmp_path / "built"
    target = git_url(built_in) if source == "git" else built(source, built_in)
    offline = "--no-deps", "--no-build-isolation", "--no-index"
    run(sys.executable, "-m", "pip", "install", *offline, "--target", site, target)
    options = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(site)}}
    is_installed = "from milcourse._files import IS_CLONE as c, DATA; print(not c, *DATA.iterdir())"
    facts = run(sys.executable, "-X", "utf8", "-c", is_installed, encoding="utf-8", **options)
    assert facts.startswith("True")
    assert all(path.name in facts for path in (ROOT / "data").iterdir())

    with serve(tmp_path, **options) as (address, token):
        listing = json.loads(fetch(f"{address}/api/contents?token={token}"))["content"]
    assert {file["name"] for file in listing} == {path.name for path in NOTEBOOKS.glob("[0-9g]*")}
    nbval = "--nbval", "--nbval-current-env", tmp_path / "work" / lesson
    assert " passed" in run(sys.executable, "-m", "pytest", *nbval, **options)


def test_condas_file_asks_for_what_the_package_does():
    def bounds(requirements):
        found = {(r.name.replace("_", "-"), str(s)) for r in requirements for s in r.specifier}
        return {
            (name.removesuffix("-base").removeprefix("python-"), bound) for name, bound in found
        }

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    conda = re.findall(r"^ +- (\S+[<>]\S+)", (ROOT / "environment.yml").read_text("utf-8"), re.M)
    wanted = [*project["dependencies"], "python" + project["requires-python"]]
    assert bounds(map(Requirement, conda)) == bounds(map(Requirement, wanted))
