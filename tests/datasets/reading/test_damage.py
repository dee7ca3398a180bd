"""Damaged and oversized files give a clear ValueError, and nothing worse."""

import struct
import traceback
import tracemalloc
import zipfile
import zlib
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from openpyxl import Workbook
from scipy import sparse

from tests.datasets.reading.samples import FILES, cells, mat, three_arrays

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

TEXT_FILES = [name for name in FILES if not name.endswith((".mat", ".xlsx"))]
PIECES = [
    *(bytes([byte]) for byte in b",;\t \n\r\"'#%{}\\.?-0e\x00\xff\x0c"),
    *(b"\\n", b'""', b"nan", b"1e999", b"9" * 400, b"bag", b"@data", b"@end", b"\xc2\xa0"),
]


def mutated(content, rng):
    for _ in range(rng.randint(1, 5)):
        at = rng.randint(len(content) + 1)
        piece = PIECES[rng.randint(len(PIECES))] * rng.randint(3)
        content = content[:at] + piece + content[at + rng.choice([0, 0, 1, 2, 9]) :]
    return content


def is_read(read, content, name, **options):
    """True for sound bags, and False for a refusal in the reader's own words."""
    try:
        data = read(content, name, **options)
    except ValueError as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        assert "milcourse" in Path(frame.filename).parts and frame.line.startswith("raise"), content
        return False
    assert len(data.bags) == len(data.y) == len(set(data.bag_ids)) > 0, content
    assert all(bag.size and np.isfinite(bag).all() for bag in data.bags), content
    return True


@pytest.mark.parametrize("name", TEXT_FILES)
def test_random_edits(read, name):
    rng = np.random.RandomState(0)
    assert {is_read(read, mutated(FILES[name], rng), name) for _ in range(200)} == {True, False}


@pytest.mark.parametrize("name", FILES)
def test_truncated_copies(read, name):
    content = FILES[name]
    ends = range(0, len(content), 1 + len(content) // 150)
    outcomes = [is_read(read, content[:end], name) for end in ends]
    # Text that is cut between two rows, or inside its last number, is still a sound file.
    assert not outcomes[0] if name in TEXT_FILES else not any(outcomes)


def huge_sparse_matrix():
    return three_arrays(features=sparse.csc_matrix((10**6, 2000)))


def huge_sparse_bags():
    return mat(data=cells(*[[sparse.csc_matrix((10**5, 1000)), 1]] * 10))


def compressed_zeros():
    return three_arrays(features=np.zeros((3, 10**6)))


def narrow_integers():
    return three_arrays(features=np.zeros((3, 10**6), np.uint8))


def huge_declared_variable():
    packed = zlib.compress(struct.pack("<II", 14, 2**32 - 8))
    return mat() + struct.pack("<II", 15, len(packed)) + packed


def compressed_sheet():
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", b" " * 20_000_000)
    return file.getvalue()


def far_cells():
    book = Workbook()
    for row in range(1, 1000):
        book.active.cell(row, 16384, 1)
    book.save(file := BytesIO())
    return file.getvalue()


def wide_header():
    return "bag,label," + ",".join(f"f{at}" for at in range(5000)) + "\na,1,2" * 5000


@pytest.mark.parametrize(
    ("make", "name"),
    [
        (huge_sparse_matrix, "a.mat"),
        (huge_sparse_bags, "a.mat"),
        (compressed_zeros, "a.mat"),
        (narrow_integers, "a.mat"),
        (huge_declared_variable, "a.mat"),
        (compressed_sheet, "a.xlsx"),
        (far_cells, "a.xlsx"),
        (wide_header, "a.csv"),
    ],
)
def test_a_small_file_that_would_expand_is_refused_before_it_does(read, monkeypatch, make, name):
    content = make()
    assert len(content) < 100_000
    monkeypatch.setenv("MILCOURSE_MAX_GB", "0.01")
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=r"over the limit of 0\.01 GB.*MILCOURSE_MAX_GB"):
            read(content, name)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 10e6


def test_the_limit_can_be_raised(read, monkeypatch):
    monkeypatch.setenv("MILCOURSE_MAX_GB", "1e-8")
    with pytest.raises(ValueError, match=r"The file 'bags\.csv' would take"):
        read(FILES["table.csv"])
    monkeypatch.setenv("MILCOURSE_MAX_GB", "1e-3")
    assert len(read(FILES["table.csv"]).bags) == 2


def test_a_whole_number_too_large_for_a_float_is_named(read):
    with pytest.raises(ValueError, match=r"Row 2 has '9+', which is not a finite number"):
        read(f"bag,label,x\na,1,{'9' * 400}\nb,0,1\n".encode(), "huge.csv")
