"""All that a reader of the site needs to start: the downloads, and the lines that use them."""

import os
import re
import subprocess
import zipfile
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urljoin

import nbformat
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

from milcourse._files import NOTEBOOKS
from milcourse.course.notebooks import read_notebook
from milcourse.course.pages import render
from milcourse.course.working_copy import student_notebooks

ROOT = NOTEBOOKS.parent
_NAME = f"milcourse-{version('milcourse')}"
_WHEEL = f"{_NAME}-py3-none-any.whl"
# Only the name is taken from an address, which may also hold a password.
_ON_GITHUB = re.compile(r"(?:(?:.*[@/])?github\.com[:/])?(\w[\w-]*/[\w.-]+?)(?:\.git)?/?")


@dataclass(frozen=True)
class Addresses:
    """The site's own, and "owner/name" on GitHub. Any of these may be unknown."""

    url: str | None = None
    repository: str | None = None
    colab_branch: str | None = None

    @classmethod
    def found(cls, url: str | None, repository: str | None, branch: str | None) -> "Addresses":
        """What is not given comes from GitHub Actions, or from the clone's origin."""
        in_actions = os.environ.get("GITHUB_REPOSITORY")
        named = _ON_GITHUB.fullmatch(repository or in_actions or _origin())
        if (repository or branch) and not named:
            raise ValueError("--repository must be on GitHub, as in https://github.com/OWNER/NAME.")
        if url and not re.fullmatch(r"https?://[\w.:~/%+-]+", url):
            raise ValueError(f"--url must be like https://HOST/FOLDER, not {url!r}.")
        if in_actions and not url:
            owner, name = in_actions.split("/")
            host = f"{owner.lower()}.github.io"
            url = f"https://{host}/{name if name.lower() != host else ''}"
        return cls(url and f"{url.rstrip('/')}/", named[1] if named else None, branch)

    @property
    def wheel(self) -> str:
        """What to give pip: the wheel's address, or else the name of the downloaded file."""
        return f"{self.url}downloads/{_WHEEL}" if self.url else _WHEEL


def _origin() -> str:
    try:
        asked = ["git", "-C", str(ROOT), "config", "remote.origin.url"]
        address = subprocess.run(asked, capture_output=True, text=True, check=False).stdout
    except OSError:
        return ""
    return address.strip() if "github.com" in address else ""


def how_to_start(where: Addresses, notebook: str, to_root: str = "") -> str:
    """Markdown, for a page from which the path ``to_root`` leads to the site's top."""
    return render("start.md", where=where, notebook=notebook, top=to_root, name=_NAME, wheel=_WHEEL)


def write_downloads(site: Path, where: Addresses) -> None:
    for folder in (downloads := site / "downloads"), site / "colab":
        folder.mkdir(parents=True, exist_ok=True)
    list(WheelBuilder(str(ROOT)).build(directory=str(downloads), versions=["standard"]))
    with zipfile.ZipFile(downloads / f"{_NAME}.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for file in SdistBuilder(str(ROOT)).recurse_included_files():
            archive.write(file.path, f"{_NAME}/{file.distribution_path}")
    for path in student_notebooks():
        nbformat.write(_for_colab(path, where), site / "colab" / path.name)


def _for_colab(path: Path, where: Addresses) -> nbformat.NotebookNode:
    """The lesson, after a cell that installs the course. Its neighbours are on the site."""

    def on_the_site(link: re.Match[str]) -> str:
        page = re.sub(r"(solutions/)?(\w+)\.(md|ipynb)", r"\2.html", link[2])
        return f"[{link[1]}]({urljoin(where.url, f'notebooks/{page}')})" if where.url else link[1]

    notebook = read_notebook(path)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = re.sub(
                r"\[([^][]+)\]\(([\w./]+\.(?:md|ipynb)[^)]*)\)", on_the_site, cell.source
            )
    install = render("colab_cell.py.txt", where=where)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(install, id="install"))
    return notebook
