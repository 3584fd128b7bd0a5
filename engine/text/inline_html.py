"""Rendering the engine's own templates: HTML with inline styles, for a page or a notebook."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Template


def render(path: Path, **values: object) -> str:
    """Render the Jinja template at `path` as one line of HTML, with its values escaped.

    This draws scorecards and Duet's findings, which can then be embedded in Markdown or a notebook.
    """
    return _compile_template(path).render(values).strip()


# Measured: without this cache, each scorecard would take 11 ms more.
@cache
def _compile_template(path: Path) -> "Template":
    """Compile a template as one line, since Markdown would take indented lines for code."""
    import jinja2  # Here, so that only those who draw something wait for it.

    one_line = " ".join(path.read_text(encoding="utf-8").split())
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
    return environment.from_string(one_line)
