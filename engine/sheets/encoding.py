"""Bytes to text, for the encodings that spreadsheets and editors save."""

import codecs
import re

from ..errors import BadFile

_WIDE_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def decode(data: bytes) -> str:
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide).lstrip("\ufeff")
        except UnicodeDecodeError:
            raise BadFile(f"The file starts as {wide.upper()} text but is damaged.") from None
    try:
        return data.decode().lstrip("\ufeff")
    except UnicodeDecodeError:
        return _decode_windows(data).lstrip("\ufeff")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _WIDE_MARKS.items():
        if data.startswith(mark):
            return encoding
    even, odd = data[0:400:2].count(0), data[1:400:2].count(0)
    if abs(odd - even) > len(data[:400]) // 10:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _decode_windows(data: bytes) -> str:
    # Russian words are runs of high bytes; a Western accent stands among ASCII letters.
    sample = b"".join([line for line in data.splitlines() if not line.isascii()][:2000])
    in_runs = len(re.findall(rb"(?<![A-Za-z])[\xc0-\xff\xa8\xb8](?![A-Za-z])", sample))
    among_ascii = len(re.findall(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]", sample))
    page = "cp1251" if in_runs > among_ascii else "cp1252"

    lenient = data.decode(errors="replace")
    bad = lenient.count("\ufffd")
    good = len(lenient) - len(lenient.encode("ascii", "ignore")) - bad
    if good < bad and not data.startswith(codecs.BOM_UTF8):
        return data.decode(page, "replace")

    # Mostly UTF-8: one torn or pasted line must not garble the others.
    def line_of(line: bytes) -> str:
        try:
            return line.decode()
        except UnicodeDecodeError:
            return line.decode(page, "replace")

    return "".join(map(line_of, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))
