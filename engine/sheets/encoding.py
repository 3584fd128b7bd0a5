"""Bytes to text, for the encodings that spreadsheets and editors save.

We try UTF-16 and UTF-32, then UTF-8. Anything else is taken to be in one of three Windows code
pages: Cyrillic (1251), Central European (1250) or Western (1252).
"""

import codecs
import re
from itertools import islice

from ..errors import BadFile
from ..text.catalogue import _

_BYTE_ORDER_MARK = "\ufeff"
_REPLACEMENT_CHARACTER = "\ufffd"
# UTF-32 comes first, since its little-endian mark begins with that of UTF-16.
_WIDE_ENCODINGS_BY_MARK = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_BYTES_SAMPLED_FOR_UTF16 = 400
_LINES_SAMPLED_FOR_CODE_PAGE = 2000
_BYTES_SAMPLED_FOR_CODE_PAGE = 200_000
# A Russian word is a run of high bytes, while a Western accent stands among ASCII letters.
_LETTER_IN_A_RUN = re.compile(rb"(?<![A-Za-z])[\xc0-\xff\xa8\xb8](?![A-Za-z])")
_LETTER_BESIDE_ASCII = re.compile(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]")
# How Central European names look in the Western code page: Ł, ł, ą, ż and others become signs
# within a word, and the ř of Jiří becomes an ø before an accent that no Nordic word has there.
_MISREAD_CENTRAL_EUROPEAN = re.compile(
    "[£¥¯¼Œ][a-zó]{2}|[a-zó][³¹¿¾][a-zóê]|[A-Za-z]{3}[³¹]|ø[íá]|[A-Z][³¹][a-z]"
)


def decode(data: bytes) -> str:
    """Return a file's text, without a byte-order mark.

    Raises BadFile only for UTF-16 or UTF-32 that is damaged.
    """
    wide_encoding = _detect_wide_encoding(data)
    try:
        text = data.decode(wide_encoding or "utf-8")
    except UnicodeDecodeError:
        if wide_encoding:
            refusal = _("The file starts as {encoding} text but is damaged.")
            raise BadFile(refusal.format(encoding=wide_encoding.upper())) from None
        text = _decode_with_code_page(data)
    return text.lstrip(_BYTE_ORDER_MARK)


def guessed_code_page(data: bytes) -> str | None:
    """Return the code page that `decode` guesses, like "Windows-1251", or None for Unicode text.

    An import warns the user of the guess, since a wrong one garbles the names.
    """
    if _detect_wide_encoding(data):
        return None
    try:
        data.decode()
    except UnicodeDecodeError:
        return _guess_code_page(data).replace("cp", "Windows-")
    return None


def _detect_wide_encoding(data: bytes) -> str | None:
    """Return the UTF-16 or UTF-32 encoding that a file has, or None if it has neither.

    With no byte-order mark, UTF-16 shows in that every other byte of ASCII text is zero.
    """
    for mark, encoding in _WIDE_ENCODINGS_BY_MARK.items():
        if data.startswith(mark):
            return encoding
    sample = data[:_BYTES_SAMPLED_FOR_UTF16]
    even_zeros = sample[0::2].count(0)
    odd_zeros = sample[1::2].count(0)
    are_zeros_balanced = abs(odd_zeros - even_zeros) <= len(sample) // 10
    if are_zeros_balanced:
        return None
    return "utf-16-le" if odd_zeros > even_zeros else "utf-16-be"


def _guess_code_page(data: bytes) -> str:
    """Return the Windows code page in which a file's non-ASCII lines look most like words."""
    lines = (line for line in data.splitlines() if not line.isascii())
    sample = b"\n".join(islice(lines, _LINES_SAMPLED_FOR_CODE_PAGE))[:_BYTES_SAMPLED_FOR_CODE_PAGE]
    like_cyrillic = len(_LETTER_IN_A_RUN.findall(sample))
    like_western_accents = len(_LETTER_BESIDE_ASCII.findall(sample))
    if like_cyrillic > like_western_accents:
        return "cp1251"
    if _MISREAD_CENTRAL_EUROPEAN.search(sample.decode("cp1252", "replace")):
        return "cp1250"
    return "cp1252"


def _decode_with_code_page(data: bytes) -> str:
    """Decode a file that is not valid UTF-8, by the code page that suits it.

    In a file that is mostly UTF-8, only the invalid lines get the code page, so that one torn or
    pasted line does not garble the others.
    """
    code_page = _guess_code_page(data)
    if not _is_mostly_utf8(data):
        return data.decode(code_page, "replace")
    lines = []
    for line in data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True):
        try:
            lines.append(line.decode())
        except UnicodeDecodeError:
            lines.append(line.decode(code_page, "replace"))
    return "".join(lines)


def _is_mostly_utf8(data: bytes) -> bool:
    """Return whether a file is meant to be UTF-8, though some of its bytes are invalid.

    If so, only its invalid lines are decoded in another way. It is if it has UTF-8's byte-order
    mark, or if at least half its non-ASCII characters are valid.
    """
    if data.startswith(codecs.BOM_UTF8):
        return True
    text = data.decode(errors="replace")
    non_ascii = len(text) - len(text.encode("ascii", "ignore"))
    invalid = text.count(_REPLACEMENT_CHARACTER)
    return non_ascii - invalid >= invalid
