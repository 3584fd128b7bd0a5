"""Rendering the Jinja templates, and reading the stylesheets that lie beside them.

Every value is escaped, so that what a user typed stays text. `_environment` lists the filters and
functions that any template may use.
"""

import re
from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from engine.players import names
from engine.sheets.dates import evening_date
from engine.text import catalogue

from . import text_fitting
from .protocol import address

if TYPE_CHECKING:
    from jinja2 import Environment
    from markupsafe import Markup

FOLDER = Path(__file__).parent
# The table's files are named from its folder, as "tv/game.html". Others are named from ui/.
_SEARCH_PATH = (FOLDER, FOLDER.parent)
# The pocket edition holds the templates here, compiled, in place of their sources.
COMPILED = FOLDER / "compiled"


def render(template: str, **values: object) -> str:
    """Render the template at this path, such as "tv/game.html", with these variables."""
    return _environment().get_template(template).render(values)


def preload(template: str) -> None:
    """Load and compile a template now, so that the first screen to use it does not wait."""
    _environment().get_template(template)


def compile_into(folder: Path) -> None:
    """Write the templates that the pocket needs into a folder, compiled to Python modules.

    The pocket's build calls this, so that a tablet does not have to compile them as it starts.
    """
    _environment().compile_templates(
        folder, filter_func=_is_template_for_the_pocket, zip=None, ignore_errors=False
    )


def _is_template_for_the_pocket(path: str) -> bool:
    """Whether to compile this file into the pocket: it is a template of the table or the pocket.

    Jinja offers every file under ui/, including scripts, styles and the server's templates.
    """
    is_in_the_pocket = (FOLDER / path).exists() or path.startswith("pocket/screens/")
    return is_in_the_pocket and path.endswith((".html", ".svg"))


# Measured: reading the tracker's stylesheets takes 0.4 ms each time without this cache.
@cache
def read_static(*paths: str) -> str:
    """Return the text of these files, such as stylesheets, joined and not rendered."""
    return "\n".join(_locate(path).read_text(encoding="utf-8") for path in paths)


def _locate(path: str) -> Path:
    """Return the file at a path that is relative to ui/table, or failing that to ui/."""
    for folder in _SEARCH_PATH:
        if (folder / path).exists():
            return folder / path
    raise FileNotFoundError(path)


# Measured: Duet's tracker is drawn in 0.8 ms with this cache, and in 100 ms without.
@cache
def _environment() -> "Environment":
    """Return the one Jinja environment, which holds each template once it is compiled."""
    import jinja2  # Not at the top, so that it loads while the browser starts.

    loader: jinja2.BaseLoader
    if COMPILED.is_dir():
        loader = jinja2.ModuleLoader(COMPILED)
    else:
        loader = jinja2.FileSystemLoader(_SEARCH_PATH)
    environment = jinja2.Environment(
        loader=loader,
        autoescape=True,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters.update(
        join_names=names.join_names,
        shortened=names.short_labels,
        ems=text_fitting.longest_word_ems,
        two_line_ems=text_fitting.two_line_ems,
        hyphenation_pieces=text_fitting.hyphenation_pieces,
        longest_piece_ems=text_fitting.longest_piece_ems,
        tv_font_size=text_fitting.tv_font_size,
        with_bold=_with_bold,
    )
    environment.globals.update(
        link_to=address,
        cached=_call_macro_cached,
        evening_date=evening_date,
        _=catalogue._,
        ngettext=catalogue.ngettext,
        pgettext=catalogue.pgettext,
        language=catalogue.language,
        languages=catalogue.languages,
        format_list=catalogue.format_list,
        format_date=catalogue.format_date,
        format_day=catalogue.format_day,
        format_number=catalogue.format_number,
    )
    return environment


def _call_macro_cached(macro: Callable[..., str], *arguments: Hashable) -> str:
    """Call a template's macro, or reuse what it drew for the same arguments and language.

    A template writes `cached(seat, name, colour)` for `seat(name, colour)`. The macro must be an
    imported one that depends on its arguments alone.
    """
    return _call_macro(macro, arguments, catalogue.language())


# A tap changes few of the cards and seats. Measured: Duet's tracker with its board is drawn in
# 0.8 ms with this cache, and in 1.5 ms without.
@lru_cache(maxsize=1024)
def _call_macro(macro: Callable[..., str], arguments: tuple[Hashable, ...], language: str) -> str:
    """Call a Jinja macro, and cache the HTML that it draws.

    `language` is only there to be part of the cache's key, since macros translate their text.
    """
    return macro(*arguments)


def _with_bold(sentence: str) -> "Markup":
    """Return one of our own sentences as HTML, with its **starred** words in bold."""
    from markupsafe import Markup, escape

    escaped = str(escape(sentence))
    return Markup(re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escaped))
