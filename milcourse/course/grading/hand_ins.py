"""Who handed in what. Where that is unclear, hand-ins stay apart, so that none is lost."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import PurePosixPath

from milcourse.course.grading.download import MOST_BYTES_EACH, File, unpacked
from milcourse.teaching.source import lesson_sources

# In Moodle's flat layout, the file's own name follows the last underscore. A group may have no id.
_MOODLE = re.compile(
    r"(?P<key>(?:.*?/)??(?P<student>[^/]*?)(?:_(?P<id>\d+))?)_+assignsubmission_[a-z]+(?:_?/|_)"
    r"(?P<name>.+)",
    re.S,
)
_CANVAS = (
    r"(?:.*/)?(?P<prefix>(?P<student>[^/]*?)_?(?P<late>(?<![^_/])(?:LATE|late)_)?(?<![^_/])"
    r"(?P<id>{0}|anon_[A-Za-z0-9]+)(?:_(?P<file>{0})|(?=_(?:text|link)\.html$)))_(?P<name>[^/]+)"
)
# A short number is more likely part of a name, as in team_1_501_900_a.ipynb.
_CANVAS_FORMS = [re.compile(_CANVAS.format(id)) for id in (r"[1-9]\d{2,}", r"[1-9]\d*")]
_BLACKBOARD = re.compile(
    r"(?P<key>(?:.*/)?[^/]*_(?P<student>[^/]+))_attempt_(?P<date>\d{4}(?:-\d\d){5})(?P<name>[_.][^/]*)"
)
_WORK_ENDINGS = ".html", ".htm", ".pdf", ".docx", ".py"
# Words in the name of a file or a folder that say nothing of whose it is.
_NOT_NAMES = r"(lab|lesson|week|copy|untitled|v|final|done|new|old|backup)\d*|notebooks|files?|work"


@dataclass
class HandIn:
    """All that one student handed in. Their feedback is written under the name ``page``."""

    layout: str
    student: str
    page: str
    id: str = ""
    late: str = ""
    files: list[File] = field(default_factory=list)

    def beside(self, notebook: str) -> Iterator[tuple[str, bytes]]:
        """The other files in the folder of the notebook of this name, by their names from there."""
        folder = PurePosixPath(notebook).parent
        for file in unpacked(self.files, []):
            if (path := PurePosixPath(file.name)).is_relative_to(folder) and not file.is_notebook:
                name, content = str(path.relative_to(folder)), file.read()
                if self.layout == "Canvas":  # it numbers a file that is handed in again
                    yield re.sub(r"-\d+(\.\w+)$", r"\1", name), content
                yield name, content


def by_student(files: list[File]) -> tuple[list[HandIn], list[File]]:
    """The hand-ins, and the files that are nobody's work."""
    found: dict[str, HandIn] = {}
    canvas, plain = _canvas_names(files), []
    for file in sorted(files, key=lambda file: file.path):
        if match := _MOODLE.fullmatch(file.path):
            page = f"{match['key'].rpartition('/')[2]}_assignsubmission_file_/feedback.html"
            new = HandIn("Moodle", match["student"], page, match["id"] or "")
            key, name = match["key"], match["name"]
        elif match := _BLACKBOARD.fullmatch(file.path):
            new = HandIn("Blackboard", match["student"], f"{match['key']}_feedback.html")
            key, name = match["key"], f"{match['date']}/{match['name'].removeprefix('_')}"
        elif match := canvas.get(file.path):
            late = "yes" if match["late"] else "no"
            new = HandIn("Canvas", match["student"], "", match["id"], late)
            key, name = f"{PurePosixPath(file.path).parent}/{new.student}_{new.id}", match["name"]
        else:
            plain.append(file)
            continue
        found.setdefault(f"{new.layout} {key}", new).files.append(file._replace(name=name))
    for hand_in in found.values():
        hand_in.page = hand_in.page or _canvas_page([canvas[file.path] for file in hand_in.files])
    in_folders, strays = _by_folder(plain)
    return [*found.values(), *in_folders], strays


def _canvas_names(files: list[File]) -> dict[str, re.Match[str]]:
    """Names such as lab_6_20231234_ana.ipynb look like Canvas's, but would all be one student's."""
    found = {}
    for file in files:
        if match := next(filter(None, (form.fullmatch(file.path) for form in _CANVAS_FORMS)), None):
            found[file.path] = match
    notebooks = [file.path for file in files if file.is_notebook]
    counts = Counter(
        found[path]["student"] or found[path]["id"] for path in notebooks if path in found
    )
    folders = {path.rpartition("/")[0] for path in found}
    is_one_name = max(counts.values(), default=0) > max(len(notebooks) / 2, 1)
    return found if 2 * len(found) > len(files) and len(folders) == 1 and not is_one_name else {}


def _canvas_page(names: list[re.Match[str]]) -> str:
    """Canvas gives the feedback the name of one of the student's files, so it must be that kind."""
    for ending in ".ipynb", ".html", ".zip":
        for match in names:
            if match["file"] and match["name"].lower().endswith(ending):
                return f"{match['prefix']}_feedback{ending}"
    return f"to send by hand/{names[0]['student']} {names[0]['id']}.html"


def _by_folder(files: list[File]) -> tuple[list[HandIn], list[File]]:
    """A folder with notebooks is one student's, unless they seem to be several people's."""
    homes = defaultdict(list)
    for file in files:
        if file.is_notebook or file.is_zip:
            homes[_home(PurePosixPath(file.path).parent)].append(file)
    found: dict[str, HandIn] = {}
    for folder, own in homes.items():
        names = {_name_words(PurePosixPath(f.path).name) - _name_words(str(folder)) for f in own}
        holds_all = len(own) > 1 and all(other.is_relative_to(folder) for other in homes)
        if folder.parts and len(names - {frozenset()}) <= 1 and not holds_all:
            found[str(folder)] = HandIn("folders", str(folder), f"{folder}/feedback.html")
    strays = []
    for file in files:
        parents = PurePosixPath(file.path).parents
        is_work = file.is_notebook or file.is_zip
        near = [_home(parents[0])] if is_work else parents
        owner = next((str(folder) for folder in near if str(folder) in found), None)
        if owner is None and not is_work:
            below = [name for name in found if parents[0] in PurePosixPath(name).parents]
            if len(below) == 1 and parents[0].parts and found[below[0]].layout == "folders":
                owner = below[0]
        if owner is None and (is_work or _is_other_work(file, files)):
            owner = file.path
            if not is_work and not any(other.is_relative_to(parents[0]) for other in homes):
                owner = str(parents[0]) if parents[0].parts else owner
            layout = "loose files" if owner == file.path else "folders"
            student = re.sub(r"(?<=[^/])\.[^/]*$", "", owner) if owner == file.path else owner
            found.setdefault(owner, HandIn(layout, student, f"{owner}_feedback.html"))
        if owner is None:
            strays.append(file)
        else:
            found[owner].files.append(file)
    for hand_in in found.values():  # a loose notebook may use the files that lie beside it
        if hand_in.layout == "loose files":
            folder = PurePosixPath(hand_in.files[0].path).parent
            hand_in.files += [f for f in strays if PurePosixPath(f.path).parent == folder]
    return list(found.values()), strays


def _home(folder: PurePosixPath) -> PurePosixPath:
    """The folder, less any last parts such as "lab 3" or "old"."""
    while folder.parts and re.fullmatch(
        rf"(?i){_NOT_NAMES}|milcoursework", re.sub(r"[\W_]", "", folder.name)
    ):
        folder = folder.parent
    return folder


@cache
def _lessons_words() -> set[str]:
    return {word for path in lesson_sources().values() for word in path.stem.split("_")}


def _name_words(name: str) -> frozenset[str]:
    """The words that may say whose a file is. A lesson's name and a copy's number do not."""
    name = re.sub(r"(?i)(\(\d+\)|(?<=[a-z])[_-]\d)?\.(ipynb|zip).*", "", name)
    words = set(re.findall(r"[^\W_]+", name.casefold())) - _lessons_words()
    return frozenset(word for word in words if not re.fullmatch(_NOT_NAMES, word))


def _is_other_work(file: File, files: list[File]) -> bool:
    """Whether a file that is no notebook is someone's work, or only there to be used."""
    path = PurePosixPath(file.path)
    if path.suffix == ".py":
        used = re.compile(rb"(import|from) " + re.escape(os.fsencode(path.stem)) + rb"\b")
        beside = (f for f in files if PurePosixPath(f.path).parent == path.parent)
        return not any(
            f.is_notebook and f.size < MOST_BYTES_EACH and used.search(f.read()) for f in beside
        )
    return path.suffix.lower() in _WORK_ENDINGS and path.name != "index.html"
