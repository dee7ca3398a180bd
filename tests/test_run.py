"""run.py, the README's one command. A first installation is tried by .ci/run itself."""

import importlib.util
import os
import signal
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


@pytest.fixture
def commands(run, monkeypatch):
    """What the script runs. Each command succeeds, and does nothing."""
    commands = []
    monkeypatch.setattr(run, "quietly", lambda command: commands.append(command) or (True, "noise"))
    monkeypatch.setattr(subprocess, "call", lambda _: 0)
    monkeypatch.setattr(os, "execv", lambda *_: None)
    monkeypatch.setattr(os, "chdir", lambda _: None)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    return commands


def test_an_intel_mac_is_told_which_python_before_anything_is_installed(run, commands, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(sys, "version_info", (3, 14, 0))
    monkeypatch.setattr(run.platform, "machine", lambda: "x86_64")
    with pytest.raises(SystemExit, match=r"type python3\.13 in place of"):
        run.main(["lab"])
    assert not commands and not os.path.exists(run.ENVIRONMENT)
    monkeypatch.setattr(run.platform, "machine", lambda: "arm64")
    run.main(["lab"])
    assert installed(commands) == ["."]


def installed(commands):
    return [command[-1] for command in commands if "-e" in command]


def test_it_installs_only_what_is_needed_and_only_when_that_changes(run, commands, tmp_path):
    for command in "lab", "doctor", "test", "test", "lab":
        run.main([command])
    assert installed(commands) == [".", ".[site,test]"]
    (tmp_path / "pyproject.toml").write_text("other dependencies")
    run.main(["lab"])
    assert installed(commands) == [".", ".[site,test]", "."]


def test_pip_takes_over_when_uv_fails_and_neither_is_shown(run, commands, monkeypatch, capsys):
    record = run.quietly
    monkeypatch.setattr(run, "quietly", lambda c: (record(c)[0] and c[2] != "uv", "noise"))
    run.main(["lab"])
    assert [command[2] for command in commands if "-e" in command] == ["uv", "pip"]
    assert "noise" not in "".join(capsys.readouterr())


def test_a_commands_output_is_kept_and_not_shown(run, capfd):
    code = "import sys; print('out', flush=True); sys.exit('error')"
    assert run.quietly([sys.executable, "-c", code]) == (False, "out\nerror\n")
    assert capfd.readouterr() == ("", "")


def test_a_long_path_is_refused_only_where_the_system_refuses_it(run, commands, monkeypatch):
    def open_as_on_windows(path, *options):
        if len(path) > 259:
            raise FileNotFoundError(path)
        return open(path, *options)

    root = Path(run.ROOT, "x" * 100)
    root.mkdir()
    (root / "pyproject.toml").touch()
    monkeypatch.setattr(run, "ROOT", str(root))
    monkeypatch.setattr(run, "ENVIRONMENT", str(root / ".venv"))
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"path .* is too long"):
        patch.setattr(run, "open", open_as_on_windows, raising=False)
        run.main(["lab"])
    if os.name != "nt":
        run.main(["lab"])
        assert installed(commands) == ["."]


@pytest.mark.parametrize(("has_pip", "message"), [(True, "network"), (False, "python3-venv")])
def test_a_failed_set_up_gives_its_remedy_and_is_tried_again(run, monkeypatch, has_pip, message):
    monkeypatch.setattr(run, "quietly", lambda _: (False, "the installer's reason"))
    monkeypatch.setattr(run, "has_pip", lambda: has_pip)
    with pytest.raises(SystemExit, match=f"(?s)the installer's reason.*{message}"):
        run.main(["lab"])
    assert not run.is_ready("")
