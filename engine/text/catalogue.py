"""Every sentence that a player reads passes through here, to come out in that player's language.

A message is a whole English sentence with named placeholders, as for `str.format`:

    _("{name} has already set a quest.", name="Ann")

The translations are gettext catalogues in data/locale. Babel is imported only by the functions that
need it, so that a launch in English does not wait for it.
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
FOLDER = shipped.DATA / "locale"
# Every plural form of every language serves some number below this.
_NUMBERS_WITH_EVERY_FORM = 120
# A smaller whole number is written alike in every language.
_FIRST_GROUPED_NUMBER = 1000

_current_language: ContextVar[str | None] = ContextVar("language", default=None)
_get_fallback_language: Callable[[], str] = lambda: ENGLISH  # noqa: E731


def languages() -> tuple[str, ...]:
    """Return the code of each language that we can speak, English first."""
    translated = {path.stem for path in FOLDER.glob("*.[pm]o")}
    return (ENGLISH, *sorted(translated))


def language() -> str:
    """Return the code of the language that sentences come out in just now."""
    return _current_language.get() or _get_fallback_language()


@contextmanager
def using_language(code: str) -> Iterator[None]:
    """Use this language within the block, for the present thread or task only."""
    token = _current_language.set(code)
    try:
        yield
    finally:
        _current_language.reset(token)


def set_language_fallback(get_language: Callable[[], str]) -> None:
    """Set the function that gives the language outside any `using_language` block.

    Streamlit needs this, since it runs a callback before the script that would set the language.
    """
    global _get_fallback_language
    _get_fallback_language = get_language


def compile_catalogue(code: str) -> bytes:
    """Return a language's catalogue in gettext's binary form, the content of a .mo file.

    It is compiled here from the .po file, so that neither a clone nor a wheel needs a build step.
    The pocket has only the .mo file.
    """
    source = FOLDER / f"{code}.po"
    if not source.exists():
        return source.with_suffix(".mo").read_bytes()
    from babel.messages import mofile, pofile

    binary = io.BytesIO()
    with source.open("rb") as file:
        mofile.write_mo(binary, pofile.read_po(file, code), use_fuzzy=False)
    return binary.getvalue()


# Measured: without this cache, each Russian sentence would take 35 ms.
@cache
def _translations(code: str) -> gettext.NullTranslations:
    """Load a language's catalogue. That of English gives every message back as it is."""
    if code == ENGLISH:
        return gettext.NullTranslations()
    return gettext.GNUTranslations(io.BytesIO(compile_catalogue(code)))


def _(message: str, /, **values: object) -> str:
    """Translate a message, and fill in its placeholders.

    With no `values`, braces are left alone, so any stored text, such as a city, may be looked up.
    """
    if not message:  # For this, gettext would give the catalogue's header.
        return message
    translated = _translations(language()).gettext(message)
    return translated.format(**values) if values else translated


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Translate a word whose translation depends on where it stands, such as Play.

    `context` names that place, and tells the catalogue's translations of the word apart.
    """
    return _translations(language()).pgettext(context, message).format(**values)


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Translate a message in the plural form that suits `n`, which also fills in {n}."""
    translated = _translations(language()).ngettext(singular, plural, abs(int(n)))
    return translated.format(n=format_number(int(n)), **values)


def plural_forms(singular: str, plural: str) -> dict[str, str]:
    """Return every plural form of a message, for a script that learns the number later.

    The keys are the categories of JavaScript's Intl.PluralRules: "one", "few", "many" and so on.
    """
    if language() == ENGLISH:
        return {"one": singular, "other": plural}
    from babel import Locale

    find_category = Locale(language()).plural_form
    translations = _translations(language())
    return {
        find_category(n): translations.ngettext(singular, plural, n)
        for n in range(_NUMBERS_WITH_EVERY_FORM)
    }


def N_(message: str) -> str:
    """Mark a constant for the catalogue without translating it. Pass it to `_` when it is shown."""
    return message


def format_number(number: float, pattern: str | None = None) -> str:
    """Format a number as the present language does. `pattern` is CLDR's, such as "0.0" or "0%"."""
    if pattern is None and isinstance(number, int) and abs(number) < _FIRST_GROUPED_NUMBER:
        return str(number)
    from babel import numbers

    return numbers.format_decimal(number, pattern, locale=language())


def format_date(moment: date, pattern: str = "d MMM y") -> str:
    """Format a date in the present language, by default as "9 Mar 2024".

    `pattern` is CLDR's: "EEEE d MMMM y", "d MMM HH:mm", or "LLL y" for a month alone.
    """
    from babel import dates

    return dates.format_datetime(moment, pattern, locale=language())


def format_day(day: date) -> str:
    """Format a date with its weekday, such as "Saturday 9 March 2024"."""
    return _(
        "{weekday} {date}", weekday=format_date(day, "EEEE"), date=format_date(day, "d MMMM y")
    )


def format_list(items: Iterable[str], joined_by: Literal["and", "or", "&"] = "and") -> str:
    """Join items as a sentence does, in the present language: "Ann, Bo and Cy"."""
    *others, last = list(items) or [""]
    if not others:
        return last
    patterns = {
        "and": N_("{others} and {last}"),
        "or": N_("{others} or {last}"),
        "&": N_("{others} & {last}"),
    }
    return _(patterns[joined_by], others=", ".join(others), last=last)
