"""Our own HTML, in which users' text stays text."""

import re
from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from engine.players import names
from engine.sheets.dates import day_of
from engine.text import catalogue

from . import text_fitting
from .asking import address

if TYPE_CHECKING:
    from jinja2 import Environment
    from markupsafe import Markup

# Templates and styles lie beside their Python. The table's are named from here, others from ui/.
FOLDER = Path(__file__).parent
_FOLDERS = (FOLDER, FOLDER.parent)
# The pocket edition holds the templates here, compiled, in place of their sources.
COMPILED = FOLDER / "compiled"
_FROM_THE_CATALOGUE = (
    "_",
    "ngettext",
    "pgettext",
    "language",
    "languages",
    "listed",
    "spell_date",
    "spell_day",
    "spell_number",
)


@cache
def _templates() -> "Environment":
    import jinja2  # on first use, so that it loads while the browser starts

    is_compiled = COMPILED.is_dir()
    templates = jinja2.Environment(
        loader=jinja2.ModuleLoader(COMPILED) if is_compiled else jinja2.FileSystemLoader(_FOLDERS),
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.filters.update(
        listed=names.listed,
        shortened=names.shortened,
        ems=text_fitting.ems,
        name_ems=text_fitting.name_ems,
        pieces=text_fitting.pieces,
        piece_ems=text_fitting.piece_ems,
        emphasised=_emphasised,
    )
    templates.globals.update(at=address, day_of=day_of, remembered=_remembered)
    templates.globals.update({name: getattr(catalogue, name) for name in _FROM_THE_CATALOGUE})
    return templates


def render(template: str, **values: object) -> str:
    return _templates().get_template(template).render(values)


def prepare(template: str) -> None:
    _templates().get_template(template)


def compile_into(folder: Path) -> None:
    """The table's templates and the pocket's, as Python modules."""

    def is_wanted(name: str) -> bool:
        is_ours = (FOLDER / name).exists() or name.startswith("pocket/screens/")
        return is_ours and name.endswith((".html", ".svg"))

    _templates().compile_templates(folder, filter_func=is_wanted, zip=None, ignore_errors=False)


@cache
def static(*files: str) -> str:
    paths = (next(p for folder in _FOLDERS if (p := folder / name).exists()) for name in files)
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def _remembered(macro: Callable[..., str], *values: Hashable) -> str:
    """What an imported macro draws, which rests on these values alone.

    A tap changes few of the cards and seats, and drawing them all doubles its answer's time.
    """
    return _drawn_in(catalogue.language(), macro, values)


@lru_cache(maxsize=1024)
def _drawn_in(language: str, macro: Callable[..., str], values: tuple[Hashable, ...]) -> str:
    return macro(*values)


def _emphasised(sentence: str) -> "Markup":
    """One of our own sentences, with its **bold** words."""
    from markupsafe import Markup, escape

    return Markup(re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", str(escape(sentence))))
