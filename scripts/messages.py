"""Bring the catalogues in data/locale up to date with the code, or begin one for a new language.

python -m scripts.messages [CODE]
"""

import io
import re
import sys
from pathlib import Path

from babel.messages import Catalog, Message, extract, pofile

from engine.text import catalogue

ROOT = Path(__file__).resolve().parent.parent
_SOURCE_PATTERNS = ("launcher.py", "streamlit_app.py", "engine/**/*", "ui/**/*", "pages/*")
_EXTRACTORS = {".py": "python", ".html": "jinja2.ext:babel_extract"}
_KEYWORDS = extract.DEFAULT_KEYWORDS | {"plural_forms": (1, 2)}
# Babel fills these with placeholders and the time of day.
_UNFILLED_HEADERS = re.compile(
    rb'^"(Project-Id|Report-Msgid|POT?-|Last-Translator|Language-Team|Generated-By).*\n', re.M
)


def source_paths() -> list[Path]:
    """Return the paths of the app's source, in which translatable messages are sought."""
    return [path for pattern in _SOURCE_PATTERNS for path in sorted(ROOT.glob(pattern))]


def extract_messages() -> Catalog:
    """Extract every translatable message from the source, with the files that use it."""
    messages = Catalog()
    for path in source_paths():
        extractor = _EXTRACTORS.get(path.suffix)
        if not extractor:
            continue
        location = path.relative_to(ROOT).as_posix()
        found = extract.extract_from_file(extractor, path, _KEYWORDS, options={"silent": "false"})
        for _line, message, _comments, context in found:
            messages.add(message, locations=[(location, 0)], context=context)
    return messages


def read(code: str) -> Catalog:
    """Read the catalogue of a language, given its code such as "ru"."""
    with (catalogue.FOLDER / f"{code}.po").open("rb") as file:
        return pofile.read_po(file, code)


def write(translated: Catalog, path: Path) -> None:
    """Write a catalogue as a .po file, without the headers and flags that Babel makes up."""
    for message in translated:
        message.flags &= {"fuzzy"}  # Babel takes "100% d" for a placeholder.
    written = io.BytesIO()
    pofile.write_po(written, translated, width=100, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(_UNFILLED_HEADERS.sub(b"", written.getvalue()))


def update(code: str) -> int:
    """Bring a language's catalogue in line with the source, and count what is untranslated."""
    path = catalogue.FOLDER / f"{code}.po"
    translated = read(code) if path.exists() else Catalog(code, project="Tableside", fuzzy=False)
    translated.update(extract_messages(), update_creation_date=False)
    write(translated, path)
    # The message with no id is the file's header.
    return sum(_needs_translating(message) for message in translated if message.id)


def _needs_translating(message: Message) -> bool:
    """Return whether a message's translation is missing, lacks a plural form, or is out of date."""
    if not message.string:
        return True
    return message.fuzzy or not all(message.string)


def main() -> None:
    """Update the catalogues named on the command line, or those of all languages but English."""
    catalogue.FOLDER.mkdir(exist_ok=True)
    for code in sys.argv[1:] or catalogue.languages()[1:]:
        print(f"data/locale/{code}.po: {update(code)} messages are empty or marked fuzzy")


if __name__ == "__main__":
    main()
