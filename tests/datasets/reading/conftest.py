import pytest

import milcourse as mc
from milcourse.datasets.reading import text


@pytest.fixture(params=["as a small file", "as a large file"])
def read(request, tmp_path, monkeypatch):
    """Write text or bytes to a file, and read it back. Large files have a shortcut."""
    if request.param == "as a large file":
        monkeypatch.setattr(text, "_LARGE_TEXT", 0)

    def read(content, name="bags.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return mc.datasets.read_bags(path, **options)

    return read
