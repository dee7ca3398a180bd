"""Lesson 09 on files other than its own, and the files that it bundles."""

import pandas as pd
import pytest

import milcourse as mc
from milcourse._files import DATA
from milcourse.lessons import project as lesson
from milcourse.lessons.project.example_files import example_files, owl_table
from tests.lessons.answers.project import notebook_names
from tests.lessons.catalog import predict

# Matplotlib raises an error if it takes this for mathematics.
AWKWARD = "$\\nonsense{$ <b>"


@pytest.fixture
def awkward_file(tmp_path):
    ids = [f"{AWKWARD}{at // 2}" for at in range(8)]
    table = pd.DataFrame({"bag": ids, "label": [1] * 4 + [0] * 4, AWKWARD: range(8)})
    table.to_csv(tmp_path / "awkward.csv", index=False)
    return tmp_path / "awkward.csv"


def test_the_bundled_files_are_what_the_generator_writes():
    for name, text in example_files().items():
        assert (DATA / name).read_text(encoding="utf-8") == text


def test_the_witnesses_are_the_planted_hoots():
    owls = notebook_names()["witnesses"].query("label == 'owl'")
    assert owl_table()["is_hoot"][owls["source_row"] - 2].mean() > 0.9


def test_a_users_names_stay_text_in_figures_and_the_browser(awkward_file):
    data = mc.datasets.read_bags(awkward_file)
    witnesses = data.witness_table(mc.BagKNN(1).fit(data.bags, data.y))
    lesson.features_figure(data, data.y).render()
    lesson.shares_figure(data).render()
    lesson.witnesses_figure(data, data.y, witnesses).render()
    browser = lesson.Browser(data, witnesses)
    predict(browser)
    assert browser.errors == []
    assert "&lt;b&gt;" in browser._status.value


def test_the_chooser_reads_another_file_and_explains_a_refusal(awkward_file):
    chooser = lesson.FileChooser()
    chooser.set(file=f'"{awkward_file}"', bag="automatic", label="automatic")
    assert "give 4 bags" in repr(chooser)
    chooser.set(drop=(2,))
    assert "No column is left" in repr(chooser)
    chooser.set(file="absent.csv")
    assert "no such file" in repr(chooser)
    assert chooser.errors == []
