"""The lecturer's own sheet from Moodle or Canvas, with the marks put in.

The headings may be in any language, so columns are known by their places and their contents.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from milcourse.course.grading.hand_ins import HandIn
from milcourse.course.grading.sheet import Row

_NUMBER = r"\d+(?:[.,]\d+)?"
_WHEN = r"-|.*\d[:.h]\d\d.*"
_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)", re.S)


class Gradebook:
    """It is read before any grading, so that a wrong file costs no time."""

    def __init__(self, path: Path, assignment: str | None) -> None:
        try:
            heading = path.read_text("utf-8-sig").partition("\n")[0]
            self._separator = max(",;\t", key=heading.count)
            options = {"header": None, "dtype": str, "na_filter": False, "encoding": "utf-8-sig"}
            self._cells = pd.read_csv(path, sep=self._separator, **options).fillna("")
        except ValueError as error:
            raise ValueError(
                f"{path.name!r} is not a CSV file in UTF-8 ({error}). Download it again, and "
                "do not save it from a spreadsheet."
            ) from None
        self._id_column = 0
        self._is_canvas = self._cells.iloc[0].str.fullmatch(_ASSIGNMENT).any()
        self._column, maximum = self._canvas(assignment) if self._is_canvas else self._moodle()
        self._maximum, self._has_comma = float(maximum.replace(",", ".")), "," in maximum
        if not self._maximum:
            raise ValueError(f"In {path.name!r} the assignment is worth 0. Give it some points.")

    def _canvas(self, wanted: str | None) -> tuple[int, str]:
        """Only one assignment's column is kept, since an upload writes every column that it has."""
        titles = {at: m for at, t in self._cells.iloc[0].items() if (m := _ASSIGNMENT.fullmatch(t))}
        chosen = [at for at, title in titles.items() if wanted in (None, title[0], *title.groups())]
        if len(chosen) != 1:
            known = ", ".join(repr(title[0]) for title in titles.values())
            raise ValueError(f"Choose one of the gradebook's columns with --assignment: {known}.")
        self._cells = self._cells[[*range(min(titles)), chosen[0]]]
        headings = self._cells.iloc[0].str.strip().tolist()
        if "ID" not in headings:
            raise ValueError("The gradebook has no column headed ID. Export it again.")
        self._id_column = headings.index("ID")  # one column of names comes before it, or two
        points = self._cells.loc[self._cells[self._id_column].str.strip() == "", chosen[0]]
        if (points := points[points.str.fullmatch(_NUMBER)]).empty:
            raise ValueError("The gradebook has no row of possible points. Export it again.")
        return chosen[0], points.iloc[0]

    def _moodle(self) -> tuple[int, str]:
        """The grade stands before the maximum, which has one number all the way down.

        At most six columns follow, and the time of the hand-in is among their first three.
        """
        body = self._cells.iloc[1:]
        for at in reversed(body.columns[3:] if body[0].str.contains(r"\d$").all() else []):
            is_maximum = body[at].nunique() == 1 and re.fullmatch(_NUMBER, body[at].iloc[0])
            after = [body[later].str.fullmatch(_WHEN).all() for later in body.columns[at + 1 :]]
            is_in_place = len(after) < 3 or (any(after[:3]) and len(after) <= 6)
            if is_maximum and is_in_place and body[at - 1].str.fullmatch(f"({_NUMBER})?").all():
                return at - 1, body[at].iloc[0]
        raise ValueError(
            "This is neither Canvas's exported gradebook, nor Moodle's grading worksheet for an "
            "assignment that is marked in points."
        )

    def filled(self, rows: Sequence[Row]) -> tuple[bytes, list[str]]:
        """The file to upload, and what the lecturer should know. No other cell is changed."""
        cells, by_student = self._cells.copy(), defaultdict(list)
        for row in rows:
            by_student[id(row.hand_in)].append(row)
        maxima = _lessons_that_count(rows)
        told = [f"The gradebook's marks are for {', '.join(maxima) or 'no lesson'}."]
        places = {key: self._places(own[0].hand_in) for key, own in by_student.items()}
        n_claims = Counter(at for own in places.values() for at in own)
        zeros: list[str] = []
        for key, own in by_student.items():
            who = f"{own[0].hand_in.student} ({own[0].file})"
            if not places[key] or any(n_claims[at] > 1 for at in places[key]):
                told.append(f"Not matched, so enter this mark by hand: {who}")
            elif any(row.is_waiting or row.unmarked for row in own) or not sum(maxima.values()):
                told.append(f"Not marked, so left as it was: {who}")
            elif (cells.loc[places[key], self._column].str.strip().str.upper() == "EX").any():
                told.append(f"Excused, so left as it was: {who}")
            else:
                share = sum(row.total for row in own if row.lesson in maxima) / sum(maxima.values())
                mark = f"{min(round(share * self._maximum, 2), self._maximum):g}"
                zeros += map(self._name, places[key] if mark == "0" else [])
                cells.loc[places[key], self._column] = (
                    mark.replace(".", ",") if self._has_comma else mark
                )
        if zeros and not self._is_canvas:
            told.append(
                f"These got 0, which Moodle may skip, so check them there: {'; '.join(zeros)}"
            )
        for at, listed_id in self._ids().items():
            if listed_id and at not in n_claims:
                told.append(f"No hand-in, so left as it was: {self._name(at)}")
        text = cells.to_csv(sep=self._separator, header=False, index=False, lineterminator="\r\n")
        return text.encode("utf-8-sig"), told

    def _ids(self) -> pd.Series:
        return self._cells.iloc[1:, self._id_column].str.extract(r"(\d*)\s*$")[0]

    def _name(self, at: int) -> str:
        return " ".join(self._cells.loc[at].iloc[: self._id_column or 2])

    def _places(self, hand_in: HandIn) -> list[int]:
        """The rows of a student, or of all the members of a Moodle group. In any doubt, none."""
        ids, body = self._ids(), self._cells.iloc[1:]
        same_id = ids.index[(ids == hand_in.id) & (ids != "")].tolist()
        if hand_in.layout != ("Canvas" if self._is_canvas else "Moodle"):
            return []
        if self._is_canvas:
            return same_id if len(same_id) == 1 else []
        # A group's folder has the group's id, which may also be some participant's.
        folder = _words(hand_in.student)
        readings = [[at] for at in same_id if _is_participant(folder, *body.loc[at, :1])]
        for column in range(max(self._column - 2, 2), self._column):  # the group, and its marker
            is_alike = body[column].map(lambda cell: _words(cell) == folder != ())
            readings += [own.index.tolist() for _, own in body[is_alike].groupby(column)]
        is_clear = readings and all(reading == readings[0] for reading in readings)
        return readings[0] if is_clear else []


def _words(name: str) -> tuple[str, ...]:
    """In order, and without the accents and signs that a folder's name may have lost."""
    letters = (
        c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c)
    )
    return tuple(re.findall(r"[^\W_]+", re.sub(r"""['’:/\\&<>"`|]""", "", "".join(letters))))


def _is_participant(folder: tuple[str, ...], identifier: str, name: str) -> bool:
    """A folder's name may be shorter than the list's, or have the group's in front.

    With blind marking it is the identifier, such as "Participant", without its number.
    """
    own, listed = set(folder), set(_words(name))
    blind = set(_words(identifier.rstrip("0123456789")))
    is_shorter = own <= listed and not "".join(folder).isdecimal()
    return bool(own) and (is_shorter or any(part and part <= own for part in (listed, blind)))


def _lessons_that_count(rows: Sequence[Row]) -> dict[str, float]:
    """Each one's maximum. A lesson that only a few handed in is their mistake, and not the task."""
    counts = Counter(row.lesson for row in rows if row.counted)
    most = max(counts.values(), default=0)
    return {
        row.lesson: row.maximum for row in rows if row.counted and 2 * counts[row.lesson] > most
    }
