"""The manual's figures that come from a lesson are the ones that the lesson prints."""

import re

from milcourse.course.building import Target
from milcourse.course.notebooks import read_notebook
from milcourse.experiments import PUBLISHED_MUSK
from tests.lessons.catalog import SOURCES


def shown(lesson, call, pattern):
    """The numbers that the cell with this call prints in the place of the pattern's brackets."""
    cells = read_notebook(Target(SOURCES[lesson], True).path).cells
    (cell,) = [cell for cell in cells if cell.cell_type == "code" and call in cell.source]
    texts = [output.get("text") or output["data"]["text/plain"] for output in cell.outputs]
    return [float(number) for number in re.findall(pattern, "\n".join(texts))]


def test_the_manuals_results_match_the_lessons_and_the_published_table():
    page = (SOURCES["bags"].parents[2] / "docs" / "results.md").read_text(encoding="utf-8")
    pattern = r"{} {}: \S+% peeking, (\S+)% nested"
    for row, protocol in ("leave-one-out", "leave-one-out"), ("5 × 10 folds", "ten folds"):
        cells = [
            "{} / {}".format(*shown("citation", "peeking_figure", pattern.format(protocol, method)))
            for method in ("Bayesian-KNN", "Citation-KNN")
        ]
        assert f"| Ours, nested in {row} | {' | '.join(cells)} |" in page
    published = {method: (first, second) for method, first, second, *_ in PUBLISHED_MUSK}
    cells = " | ".join(
        "{} / {}".format(*published.pop(m)) for m in ("Bayesian-KNN", "Citation-KNN")
    )
    assert page.count(f"| {cells} |") == 2  # the published row, and ours
    for method, (first, second) in published.items():
        assert f"| {method} | {first} | {second} |" in page
    agreeing = shown("instance_based", "print(table)", r"(\d+) of the 18")[0]
    assert f"{agreeing:.0f} of the 18 accuracies" in page
