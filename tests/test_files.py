"""A file is replaced only once its new contents are complete."""

import errno
import os

import pandas as pd
import pytest

from milcourse.datasets import save_table

OLD = pd.DataFrame({"bag": ["007"]})


@pytest.fixture
def saved(tmp_path):
    save_table(OLD, tmp_path / "table.xlsx")
    return tmp_path / "table.xlsx"


def assert_untouched(path):
    assert pd.read_excel(path, dtype=str)["bag"].tolist() == ["007"]
    assert list(path.parent.iterdir()) == [path]


def test_a_time_with_a_zone_is_saved_as_text(saved):
    save_table(pd.DataFrame({"when": pd.to_datetime(["2024-05-01 21:30+02:00", None])}), saved)
    assert pd.read_excel(saved)["when"][0] == "2024-05-01T21:30:00+02:00"


def test_a_value_that_a_workbook_cannot_hold_leaves_the_old_file(saved):
    with pytest.raises(ValueError, match="a cell holds"):
        save_table(pd.DataFrame({"bag": ["a", "b" * 40_000]}), saved)
    assert_untouched(saved)


def test_a_full_disk_leaves_the_old_file(saved, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space left.*table\.xlsx"):
        save_table(pd.DataFrame({"bag": ["new"]}), saved)
    assert_untouched(saved)


@pytest.mark.skipif(os.name == "nt", reason="links and modes differ on Windows")
def test_a_link_stays_a_link_and_a_private_file_stays_private(saved):
    saved.chmod(0o600)
    (link := saved.with_name("link.xlsx")).symlink_to(saved)
    save_table(pd.DataFrame({"bag": ["new"]}), link)
    assert (link.is_symlink(), saved.stat().st_mode & 0o777) == (True, 0o600)
    assert pd.read_excel(saved)["bag"].tolist() == ["new"]
