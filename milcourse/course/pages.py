"""HTML pages, from the files in ``templates``. Every value is escaped unless it is marked safe."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from milcourse.teaching.messages import as_html

_TEMPLATES = Environment(
    loader=PackageLoader("milcourse.course"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters["prose"] = lambda text: Markup(as_html(text))  # which escapes it


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(**values)
