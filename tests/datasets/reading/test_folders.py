"""A folder with a file for each bag, and its sheet of labels."""

import os
import pathlib
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import milcourse as mc
from milcourse.plots import heat_map
from milcourse.plots.picture import Picture

NAMES = ["p1.left", "007", "Zoë"]
BAGS = [np.arange(2.0 * n).reshape(n, 2) / 4 + n for n in (3, 1, 2)]
SHEET = "file,sick\np1.left,1\n007,0\nZoë,1\n"


def new_h5(path):
    if sys.version_info >= (3, 15):
        pytest.importorskip("h5py")
    import h5py

    return h5py.File(path, "w")


def save_h5(path, **arrays):
    with new_h5(path) as file:
        file.update(arrays)


SAVERS = {
    "npy": lambda path, bag: np.save(path, bag.astype(np.float16)),
    "npz": lambda path, bag: np.savez_compressed(path, np.asfortranarray(bag)),
    "h5": lambda path, bag: save_h5(path, features=bag.astype(">f4"), mask=bag),
    "csv": lambda path, bag: np.savetxt(path, bag, delimiter=",", header="made by hand"),
}


def fill(folder, ending="npy", sheet=SHEET):
    for name, bag in zip(NAMES, BAGS, strict=True):
        SAVERS[ending](folder / f"{name}.{ending}", bag)
    (folder / f"._007.{ending}").write_bytes(b"\0\5")
    (folder / "labels.csv").write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
    return folder


def read(folder, labels="labels.csv", **options):
    return mc.datasets.read_bags(folder, labels=labels, progress=False, **options)


def assert_whole(data, names=NAMES):
    assert (data.bag_ids, data.y.tolist()) == (names, [1, 0, 1])
    assert [bag.tolist() for bag in data.bags] == [bag.tolist() for bag in BAGS]
    assert {bag.dtype for bag in data.bags} == {np.dtype(float)}


@pytest.mark.parametrize("ending", SAVERS)
def test_each_kind_of_file_in_the_sheets_order(tmp_path, ending, capsys):
    assert_whole(
        data := mc.datasets.read_bags(fill(tmp_path, ending), labels=tmp_path / "labels.csv")
    )
    assert (data.groups, data.positions, data.files[1].name) == (None, None, f"007.{ending}")
    assert "3/3" in capsys.readouterr().err


@pytest.mark.parametrize(
    "sheet",
    [
        "p1.left,1\n007,0\nZoë,1",
        "label,bag\n1,p1.left\n0,007\n1,Zoë\n",
        "My slides\n\nname;sick;\r\np1.left;1;\r\n007;0;\r\nZoë;1;\r\n;;\r\n",
        SHEET.replace(",", "\t"),
        '"file", "sick"\n"p1.left", 1\n"007", 0\n"Zoe\u0308", 1\n'.encode("utf-8-sig"),
        ",file,sick\n0,p1.left,1\n1,007,0\n2,Zoë,1\n",
        "p1.left 1\n007 0\nZoë 1\n",
    ],
)
def test_sheets_as_people_save_them(tmp_path, sheet):
    assert_whole(read(fill(tmp_path, sheet=sheet)))


def test_names_match_with_any_ending_and_are_spelt_as_in_the_sheet(tmp_path):
    names = ["P1.left.NPY", "slides\\007.svs", "Zoë"]
    fill(tmp_path).joinpath("labels.csv").unlink()
    assert_whole(read(tmp_path, pd.DataFrame({"a": names, "b": [1, 0, 1]})), names)


def test_a_workbook_with_groups(tmp_path):
    fill(tmp_path).joinpath("labels.csv").unlink()
    table = pd.DataFrame({"who": ["01", "1", "01"], "id": NAMES, "age": 3, "sick": [1, 0, 1]})
    table.to_excel(tmp_path / "a.xlsx", index=False)
    assert_whole(data := read(tmp_path, "a.xlsx", bag="id", label="sick", group="who"))
    assert data.groups.tolist() == ["01", "1", "01"]
    assert data.summary().facts["Groups"] == "2, of 1 to 2 bags"


def test_new_bags_need_no_labels_and_coords_become_positions(tmp_path):
    for name, bag in zip(NAMES, BAGS, strict=True):
        save_h5(tmp_path / f"{name}.h5", features=bag, coords=(8 * bag).astype(int))
    (tmp_path / "labels.csv").write_text(SHEET, encoding="utf-8")
    with pytest.warns(UserWarning, match="Not read as a bag: 'labels.csv'"):
        data = read(tmp_path, None)
    assert (data.bag_ids, data.y, data.summary().warnings) == (sorted(NAMES), None, [])
    assert_array_equal(np.vstack(data.positions), 8 * np.vstack(data.bags))
    table = data.witness_table(mc.BagKNN(1).fit([[[9, 9]], [[0, 0]]], [1, 0]), top=2)
    assert list(table)[:7] == ["bag", "predicted", "rank", "score", "row", "x", "y"]
    assert table[["bag", "rank", "row", "x"]].iloc[-2:].values.tolist() == [
        ["p1.left", 1, 2, 32],
        ["p1.left", 2, 1, 28],
    ]
    assert len(table) == 1 + 2 + 2


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a;b\n0,5;1\n2;3,25\n", ["a", "b"]),
        (",0,1\n0,0.5,1\n1,2,3.25\n", ["0", "1"]),
        ("0.5 1\n\n2 3.25", ["column 0", "column 1"]),
        ("\ufeffa\tb\r\n0.5\t1\r\n2\t3.25\r\n", ["a", "b"]),
    ],
)
def test_a_bags_csv_as_people_save_it(tmp_path, text, names):
    (tmp_path / "a.CSV").write_bytes(text.encode())
    data = read(tmp_path, None)
    assert (data.bags[0].tolist(), data.feature_names) == ([[0.5, 1], [2, 3.25]], names)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0,1\n2,3\n", "header=True"),
        ("NA,1\n2,3\n", "Row 1 has 'NA'"),
        ("nan,nan\n2,3\n", "Row 1 has 'nan'"),
        ("a,b\n1,2\n3\n", "Row 3 is empty in column 'b'"),
        ("a,b\n#DIV/0!,2\n3,4\n", "Row 2 has '#DIV/0!'"),
        ("a,b\n1,2\n#N/A,4\n", "Row 3"),
        ("a,b\n1,2,3\n", "Row 2 has 3 cells"),
        ("a,b\n", "No rows of data"),
        ("b,a\n1,2\n", "has the column 'b' where 'a.csv' has 'a'"),
    ],
)
def test_a_faulty_csv_is_named(tmp_path, text, message):
    (tmp_path / "a.csv").write_text("a,b\n1,2\n")
    (tmp_path / "b.csv").write_text(text)
    with pytest.raises(ValueError, match=f"'b.csv'.*{message}"):
        read(tmp_path, None)


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        (SHEET.replace("007", "7"), "1 label with no file: '7'. 1 file with no label: '007.npy'"),
        ("lost,0\n" + SHEET.partition("\n")[2], "1 label with no file: 'lost'"),
        (SHEET + "007,1\n", "'labels.csv': Row 5 names '007' again"),
        (SHEET + "007.npy,1\n", "'007' and '007.npy' both name '007.npy'"),
        (SHEET.replace("007,0", "007,"), "Row 3 has no label"),
        (SHEET.replace("sick", "sick,age"), "No column is headed bag"),
        ("bag,label,group\np1.left,1,a\n007,0\nZoë,1,a", "Row 3 has no group"),
        ("file,sick\n", "No rows of data"),
    ],
)
def test_a_sheet_that_does_not_fit_is_named(tmp_path, sheet, message):
    with pytest.raises(ValueError, match=message):
        read(fill(tmp_path, sheet=sheet))


@pytest.mark.parametrize(
    ("arrays", "message"),
    [
        ({"features": np.ones((2, 5))}, "has 5 features, but 'p1.left.npz' has 2"),
        ({"features": np.ones(2)}, r"The shape is \(2,\)"),
        ({"features": np.ones((0, 2))}, "is empty"),
        ({"features": [[1, np.inf]]}, "inf at row 0, column 1"),
        ({"a": BAGS[0], "b": BAGS[0]}, r"among \[a, b\]"),
        ({"features": BAGS[0], "coords": BAGS[1]}, "an x and a y for each of the 3"),
        ({"features": BAGS[0], "coords": BAGS[0]}, "has coords"),
    ],
)
def test_a_faulty_array_is_named(tmp_path, arrays, message):
    np.savez(fill(tmp_path, "npz") / "007.npz", **arrays)
    with pytest.raises(ValueError, match=f"'007.npz'.*{message}"):
        read(tmp_path)


@pytest.mark.parametrize("ending", ["npy", "npz", "h5"])
def test_a_file_cut_at_any_point_is_named(tmp_path, ending):
    whole = (path := fill(tmp_path, ending) / f"007.{ending}").read_bytes()
    for length in range(0, len(whole), 1 + len(whole) // 40):
        path.write_bytes(whole[:length])
        with pytest.raises(ValueError, match=f"'007.{ending}' is cut short"):
            read(tmp_path)


class Trap:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return pathlib.Path.touch, (self.path,)


def test_nothing_is_unpickled(tmp_path):
    trap, path = Trap(tmp_path / "sprung"), fill(tmp_path) / "007.npy"
    for save in lambda: np.save(path, [[trap]]), lambda: path.write_bytes(pickle.dumps(trap)):
        save()
        with pytest.raises(ValueError, match=r"'007\.npy'"):
            read(tmp_path)
    assert not trap.path.exists()


def test_a_small_file_that_would_unpack_past_the_limit_is_refused(tmp_path):
    with new_h5(fill(tmp_path, "h5") / "007.h5") as file:
        file.create_dataset("features", (10**11, 2), "u1", chunks=(9, 2))
    with pytest.raises(ValueError, match=r"first 2 of 3 files would take .*e\+03 GB.*project=64"):
        read(tmp_path)


def test_without_h5py_an_hdf5_file_is_not_called_damaged(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "h5py", None)
    (tmp_path / "slide.h5").touch()
    with pytest.raises(ValueError, match=r"'slide\.h5': HDF5 files need the package h5py"):
        read(tmp_path, None)


def test_a_table_takes_a_group_column_and_refuses_a_bag_in_two_groups(tmp_path):
    (path := tmp_path / "a.csv").write_text("bag,group,label,x\na,01,1,5\nb,1,0,6\na,01,1,7\n")
    data = mc.datasets.read_bags(path)
    assert (data.groups.tolist(), data.feature_names) == (["01", "1"], ["x"])
    assert mc.datasets.read_bags(path, drop="group").groups is None
    path.write_text(path.read_text() + "b,2,0,8\n")
    with pytest.raises(ValueError, match=r"Row 5 puts the bag 'b' in group '2'.*in '1'"):
        mc.datasets.read_bags(path, group="group")


def test_coords_alone_are_no_bag(tmp_path):
    save_h5(tmp_path / "a.h5", coords=BAGS[0])
    with pytest.raises(ValueError, match=r"'a\.h5': There are no features"):
        read(tmp_path, None)


@pytest.mark.parametrize(
    "facts",
    [
        {"patch_size": 256, "patch_level": 0},
        {"patch_size": 64, "patch_level": 1},
        {"patch_size": 128, "patch_size_level0": 256},
        {"tile_size_um": 256.0, "tile_size_px": 224},
    ],
)
def test_a_batch_of_one_with_corners_is_drawn_at_its_patches(tmp_path, facts):
    with new_h5(tmp_path / "a.h5") as file:
        file.update({"features": np.ones((1, 2, 3)), "coords": [[0, 0], [256, 0]]})
        file["coords"].attrs.update(facts)
    data = read(tmp_path, None)
    assert data.bags[0].shape == (2, 3)
    ax = heat_map([0, 1], data.positions[0], ax=Picture().panel())
    square = ax.collections[0].get_paths()[1].get_extents()
    assert square.extents.tolist() == [256, 0, 512, 256]


def test_a_folder_of_tensors_points_to_the_h5_files(tmp_path):
    for name in "a.pt", "a.index.npz":  # the second has only the positions
        with (tmp_path / name).open("wb") as file:
            np.savez(file, BAGS[0])
        with pytest.raises(ValueError, match=r"as \.h5 files"):
            read(tmp_path, None)


@pytest.mark.filterwarnings("error")
def test_the_file_behind_a_dataframe_may_lie_in_the_folder(tmp_path):
    sheet = pd.read_csv(fill(tmp_path) / "labels.csv", dtype=str)
    assert_whole(read(tmp_path, sheet))
    sheet.to_csv(tmp_path / "b.tsv")
    assert_whole(read(tmp_path, sheet))


def test_whatever_could_be_a_bag_is_named(tmp_path):
    for name in "b.mat", "README.md", "Thumbs.db":
        (fill(tmp_path) / name).touch()
    (tmp_path / "more").mkdir()
    with pytest.warns(UserWarning, match=r"Not read as a bag: 'b\.mat', 'more'\. "):
        assert_whole(read(tmp_path))
    with pytest.raises(ValueError, match=r"no file: 'b'.* Not read as a bag: 'b\.mat'"):
        read(fill(tmp_path, sheet=SHEET + "b,1\n"))


def test_a_copy_of_the_label_in_the_files_is_refused(tmp_path):
    for name, label in zip(NAMES, [1, 0, 1], strict=True):
        (tmp_path / f"{name}.csv").write_text(f"x,ill\n0.5,{label}\n7,{label}\n")
    (tmp_path / "labels.csv").write_text(SHEET, encoding="utf-8")
    with pytest.raises(ValueError, match="'ill' is a copy of the label"):
        read(tmp_path)


@pytest.mark.parametrize("project", [None, 2])
def test_every_faulty_file_is_named(tmp_path, project):
    for at in range(120):  # a projection samples every third
        np.save(tmp_path / f"{at:03}.npy", np.full((2, 3), np.nan if at in (0, 4) else at))
    np.save(tmp_path / "007.npy", np.ones((2, 4)))
    with pytest.raises(ValueError, match=r"3 files .*: '000.npy', '004.npy', '007.npy'.\n.*nan"):
        read(tmp_path, None, project=project)


def csv_files(folder, columns, **more):
    """Twelve bags of noise. Each further column is a function of the bag's label."""
    folder.mkdir(exist_ok=True)
    for at in range(12):
        noise = pd.DataFrame(np.random.RandomState(at).rand(4, 5), columns=list("abcde"))
        extra = {name: value(at % 2) for name, value in more.items()}
        noise[list(columns)].assign(**extra).to_csv(folder / f"{at}.csv", index=False)
    return folder, pd.DataFrame({"bag": range(12), "label": np.arange(12) % 2})


@pytest.mark.parametrize("project", [None, 3])
@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("label", lambda y: y, "copy of the label"),
        ("Label", lambda y: [0, y, 0, 0], "'Label', which is not a feature"),
    ],
)
def test_a_projection_hides_no_leak(tmp_path, project, name, values, message):
    folder, sheet = csv_files(tmp_path, "abcde", **{name: values})
    with pytest.raises(ValueError, match=message):
        read(folder, sheet, project=project)
    assert read(folder, sheet, project=project, drop=name).bags[0].shape == (4, project or 5)


def test_a_projection_knows_the_columns_that_it_takes(tmp_path):
    data = read(*csv_files(tmp_path / "old", "abcde"), project=3)
    projection = pickle.loads(pickle.dumps(data.projection))
    assert_array_equal(
        read(*csv_files(tmp_path / "same", "abcde"), project=projection).bags, data.bags
    )
    with pytest.raises(ValueError, match="Column 0 is 'e' in a file, but 'a' in the projection"):
        read(*csv_files(tmp_path / "new", "edcba"), project=projection)


def test_tqdms_own_setting_turns_the_bars_off(tmp_path):
    code = (
        "import sys, milcourse as mc; mc.datasets.read_bags(sys.argv[1], labels='labels.csv');"
        "mc.experiments.compare([[[n]] for n in range(8)], [0, 1] * 4, {'a': mc.BagKNN(1)}, cv=2)"
    )
    command, env = [sys.executable, "-c", code, fill(tmp_path)], {**os.environ, "TQDM_DISABLE": "1"}
    done = subprocess.run(command, env=env, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
