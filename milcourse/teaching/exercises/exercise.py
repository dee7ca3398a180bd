"""A coding exercise, as data."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

from milcourse.plots.picture import Picture
from milcourse.teaching.exercises.attempt import attempt
from milcourse.teaching.exercises.cases import Case, Generator, generated
from milcourse.teaching.exercises.comparison import same_to_nine_places

Function = Callable[..., Any]


@dataclass(frozen=True)
class Mistake:
    """A known mistake. It is recognised when a student's answers all equal ``function``'s."""

    name: str
    function: Function
    advice: str


@dataclass(frozen=True, eq=False)
class Exercise:
    """A function for the student to write.

    ``reference`` gives the right answers, and names the parameters. ``cases`` yields chosen tuples
    of arguments, which must tell the ``mistakes`` apart, and ``generate`` makes ``n_generated``
    random ones. ``library`` has the functions, classes and exercises that would do the work for
    the student. ``same`` compares an answer with the reference's. ``draw`` makes a `Picture` of a
    failing case, where one helps. ``since`` is the version of the lesson that added it.
    """

    id: str
    title: str
    _: KW_ONLY
    reference: Function
    cases: Callable[[], Iterable[Case]]
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    same: Callable[[Any, Any], bool] = same_to_nine_places
    draw: Callable[..., Picture | None] | None = None
    generate: Generator | None = None
    n_generated: int = 40
    library: Sequence[Any] = ()
    since: int = 1
    author: str = "the library"  # whose answers they are, for messages
    _known: dict[int, tuple[Case, Any]] = field(default_factory=dict, init=False, repr=False)

    @cached_property
    def chosen_cases(self) -> list[Case]:
        return list(self.cases())

    @cached_property
    def visible_cases(self) -> list[Case]:
        """Those of the check in the notebook."""
        return self.chosen_cases + (self.random_cases(100) if self.generate else [])

    def random_cases(self, first_seed: int) -> list[Case]:
        if self.generate is None:
            return self.chosen_cases
        return list(generated(self.generate, self.n_generated, first_seed))

    def expected(self, case: Case) -> Any:
        """The reference's answer, which is worked out only once."""
        if id(case) not in self._known:
            if (tried := attempt(self.reference, case)).error is not None:
                raise tried.error
            self._known[id(case)] = case, tried.answer  # kept, so that no other case gets its id
        return self._known[id(case)][1]
