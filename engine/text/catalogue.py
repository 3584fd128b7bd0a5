"""Every sentence that a player reads passes through here, to come out in that player's language.

A message is a whole English sentence with named placeholders, as for `str.format`. The
translations are gettext catalogues in data/locale. Babel loads on first use.
"""

import gettext
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache
from typing import Literal

from . import shipped

ENGLISH = "en"
# Every plural form of every language serves some number below this.
_ALL_FORMS = 120
FOLDER = shipped.DATA / "locale"

_spoken: ContextVar[str | None] = ContextVar("language", default=None)
_listener: Callable[[], str] = lambda: ENGLISH  # noqa: E731


@cache
def languages() -> tuple[str, ...]:
    return (ENGLISH, *sorted({path.stem for path in FOLDER.glob("*.[pm]o")}))


def language() -> str:
    return _spoken.get() or _listener()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use this language for the present request, thread or task."""
    token = _spoken.set(code)
    try:
        yield
    finally:
        _spoken.reset(token)


def ask_otherwise(listener: Callable[[], str]) -> None:
    """Name what knows the language outside `speaking`, as in a Streamlit callback."""
    global _listener
    _listener = listener


def compiled(code: str) -> bytes:
    """Made here, so that neither a clone nor a wheel needs a build step. A pocket has it ready."""
    if not (source := FOLDER / f"{code}.po").exists():
        return source.with_suffix(".mo").read_bytes()
    from babel.messages import mofile, pofile

    made = io.BytesIO()
    with source.open("rb") as file:
        mofile.write_mo(made, pofile.read_po(file, code), use_fuzzy=False)
    return made.getvalue()


@cache
def _translations(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(compiled(code)))


def _(message: str, /, **values: object) -> str:
    """With no `values` the message is not formatted, so any stored text may be looked up."""
    translated = message and _translations(language()).gettext(message)
    return translated.format(**values) if values else translated


def pgettext(context: str, message: str, /, **values: object) -> str:
    """For a word that is translated by where it stands, such as Play."""
    return _translations(language()).pgettext(context, message).format(**values)


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """The form that suits `n`, which is also the placeholder {n}."""
    translated = _translations(language()).ngettext(singular, plural, abs(int(n)))
    return translated.format(n=spell_number(int(n)), **values)


def plural_forms(singular: str, plural: str) -> dict[str, str]:
    """Each form by its CLDR category, for a script that learns the number later."""
    if language() == ENGLISH:
        return {"one": singular, "other": plural}
    from babel import Locale

    category, translations = Locale(language()).plural_form, _translations(language())
    return {category(n): translations.ngettext(singular, plural, n) for n in range(_ALL_FORMS)}


def N_(message: str) -> str:
    """Mark a constant for the catalogue. Pass it to `_` when it is shown."""
    return message


def spell_number(number: float, pattern: str | None = None) -> str:
    """`pattern` is CLDR's, such as "0.0" or "0%"."""
    if pattern is None and isinstance(number, int) and abs(number) < 1000:
        return str(number)
    from babel import numbers

    return numbers.format_decimal(number, pattern, locale=language())


def spell_date(moment: date, pattern: str = "d MMM y") -> str:
    """`pattern` is CLDR's: "EEEE d MMMM y", "d MMM HH:mm", or "LLL y" for a month alone."""
    from babel import dates

    return dates.format_datetime(moment, pattern, locale=language())


def spell_day(day: date) -> str:
    """Return a date with its weekday, such as "Saturday 9 March 2024"."""
    return _("{weekday} {date}", weekday=spell_date(day, "EEEE"), date=spell_date(day, "d MMMM y"))


def listed(items: Iterable[str], joined_by: Literal["and", "or", "&"] = "and") -> str:
    *first, last = list(items) or [""]
    if not first:
        return last
    patterns = {
        "and": N_("{others} and {last}"),
        "or": N_("{others} or {last}"),
        "&": N_("{others} & {last}"),
    }
    return _(patterns[joined_by], others=", ".join(first), last=last)
