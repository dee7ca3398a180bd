"""run.py, the README's one command. A first installation is tried by .ci/run itself."""

import importlib.util
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The script, with its environment in a scratch folder."""
    spec = importlib.util.spec_from_file_location("run", Path(__file__).parents[1] / "run.py")
    script = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(script)
    (tmp_path / "pyproject.toml").write_text("dependencies")
    monkeypatch.setattr(script, "ROOT", str(tmp_path))
    monkeypatch.setattr(script, "ENVIRONMENT", str(tmp_path / ".venv"))
    monkeypatch.setattr(script, "STAMP", str(tmp_path / "stamp"))
    monkeypatch.setattr(script, "PYTHON", sys.executable)
    return script


def test_an_old_python_is_told_what_is_needed(run, monkeypatch):
    monkeypatch.setattr(sys, "version_info", (3, 9, 1))
    with pytest.raises(SystemExit, match=r"needs Python 3\.11 or newer, but this is Python 3\.9"):
        run.main(["lab"])


def test_it_sets_up_again_only_when_the_dependencies_change(run, monkeypatch, tmp_path):
    monkeypatch.setattr(subprocess, "call", lambda *_, **__: 0)
    assert not run.is_ready()
    run.set_up()
    assert run.is_ready()
    (tmp_path / "pyproject.toml").write_text("other dependencies")
    assert not run.is_ready()


@pytest.mark.parametrize(("has_pip", "message"), [(True, "network"), (False, "python3-venv")])
def test_a_failed_set_up_gives_its_remedy_and_is_tried_again(run, monkeypatch, has_pip, message):
    monkeypatch.setattr(subprocess, "call", lambda *_, **__: 1)
    monkeypatch.setattr(run, "has_pip", lambda: has_pip)
    with pytest.raises(SystemExit, match=message):
        run.set_up()
    assert not run.is_ready()
