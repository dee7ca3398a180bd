import importlib.metadata
import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from jupyter_core import paths

from milcourse.course.cli import main
from milcourse.datasets import musk
from milcourse.kernels import jit


def doctor():
    return CliRunner().invoke(main, ["doctor"])


def assert_one_failure(*phrases):
    result = doctor()
    assert (result.exit_code, result.output.count("FAILED")) == (1, 1), result.output
    assert all(phrase in result.output for phrase in ("To mend it", *phrases)), result.output


@pytest.fixture(autouse=True)
def keep_the_environment(monkeypatch):
    monkeypatch.setenv("JUPYTER_PREFER_ENV_PATH", "1")


def test_this_installation_is_ready():
    result = doctor()
    assert (result.exit_code, result.output.count("ok  ")) == (0, 6), result.output


def test_an_old_package(monkeypatch):
    real = importlib.metadata.version
    monkeypatch.setattr(
        importlib.metadata, "version", lambda n: "7.0" if n == "ipywidgets" else real(n)
    )
    assert_one_failure("ipywidgets is 7.0", 'pip install "ipywidgets>=')


def test_a_kernel_from_a_deleted_environment(monkeypatch, tmp_path):
    spec = tmp_path / "kernels" / "python3" / "kernel.json"
    spec.parent.mkdir(parents=True)
    spec.write_text(
        json.dumps({"argv": [str(tmp_path / "gone")], "display_name": "", "language": ""})
    )
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    assert_one_failure("does not start", "ipykernel install")


def test_a_kernel_in_another_environment(monkeypatch):
    monkeypatch.setattr(sys, "prefix", "elsewhere")
    assert_one_failure("but milcourse is in elsewhere", "ipykernel install")


def test_a_missing_extension(monkeypatch):
    monkeypatch.setattr(paths, "jupyter_path", lambda *_: [])
    assert_one_failure("lacks the extension", "jupyterlab_widgets")


def test_a_disabled_extension(monkeypatch, tmp_path):
    (tmp_path / "labconfig").mkdir()
    config = {"disabledExtensions": {"anywidget": True}}
    (tmp_path / "labconfig" / "page_config.json").write_text(json.dumps(config))
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(tmp_path))
    assert_one_failure("labextension enable anywidget")


def test_missing_data(monkeypatch, tmp_path):
    monkeypatch.setattr(musk, "DATA", tmp_path)
    assert_one_failure("musk1.csv", "install milcourse again")


def test_no_writable_cache(monkeypatch):
    monkeypatch.setattr(jit, "uncached", {"a kernel": "/a/folder cannot be written to"})
    assert_one_failure("/a/folder", "NUMBA_CACHE_DIR")


def test_a_closed_pipe_ends_a_command_quietly():
    command = [sys.executable, "-m", "milcourse", "doctor"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
