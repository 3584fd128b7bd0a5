"""Letters: one spelling for each word, its alphabet, and how it sounds in the other alphabet."""

import re
import unicodedata

_LATIN_TWINS = "aceopxykmthb"
_CYRILLIC_TWINS = "асеорхукмтнв"
_TO_CYRILLIC = str.maketrans(_LATIN_TWINS, _CYRILLIC_TWINS)
_TO_LATIN = str.maketrans(_CYRILLIC_TWINS, _LATIN_TWINS)
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
_ROMANISED = str.maketrans(
    dict(zip("абвгдезийклмнопрстуфхцыэ", "abvgdeziiklmnoprstufhcie", strict=True))
    | {"ж": "j", "ч": "ch", "ш": "sh", "щ": "sh", "ю": "u", "я": "a", "ь": "", "ъ": ""}
)
_SAME_SOUNDS = {"ph": "f", "th": "t", "ck": "k", "dj": "j", "zh": "j", "kh": "h", "oo": "u"}
_SAME_SOUNDS |= {"ee": "i", "x": "ks", "c": "k", "q": "k", "w": "v", "y": "i", "z": "s"}


def fold(word: str) -> str:
    """Lower case, without accents or punctuation. Ё becomes Е; Й stays, for the dictionary."""
    if word.isascii() and word.isalpha():
        return word.lower()
    apart = unicodedata.normalize("NFKD", word).casefold().replace("и\u0306", "й")
    apart = apart.replace("і\u0308", "ї").replace("у\u0306", "ў").translate(_LIGATURES)
    letters = "".join(char for char in apart if _is_kept(char))
    return _in_one_alphabet(unicodedata.normalize("NFC", letters))


def _is_kept(char: str) -> bool:
    # Marks from U+0900 up are vowels and voicing signs of Asian scripts, not accents.
    is_vowel_sign = "\u0900" <= char < "\ufe00" and unicodedata.category(char).startswith("M")
    return (char.isalnum() and char != "ʼ") or is_vowel_sign


def _in_one_alphabet(word: str) -> str:
    """Repair a word typed with look-alike letters from the other keyboard layout."""
    latin = len(re.findall("[a-z]", word))
    cyrillic = len(re.findall("[а-я]", word))
    if not latin or not cyrillic:
        return word
    tables = (_TO_LATIN, _TO_CYRILLIC) if latin > cyrillic else (_TO_CYRILLIC, _TO_LATIN)
    repairs = (word.translate(table) for table in tables)
    return next((repair for repair in repairs if is_english(repair) or is_russian(repair)), word)


def as_ruled(folded: str) -> str:
    """The spelling under which the rules call two words or letters equal: Й counts as И."""
    return folded.replace("й", "и")


def is_english(folded: str) -> bool:
    return folded.isascii() and folded.isalpha()


def is_russian(folded: str) -> bool:
    return re.fullmatch("[а-я]+", folded) is not None


def alphabet(letter: str) -> str:
    """LATIN, CYRILLIC, GREEK, DIGIT and so on."""
    return unicodedata.name(letter, "UNKNOWN").split()[0]


def shared_start(a: str, b: str) -> int:
    """How many letters two words begin with in common."""
    differences = (index for index, (x, y) in enumerate(zip(a, b, strict=False)) if x != y)
    return next(differences, min(len(a), len(b)))


def sound(folded: str) -> str:
    """A rough Latin spelling that “Mafia” and «мафия» share."""
    word = re.sub("(?<=...)(ия|ь)$", "", folded).translate(_ROMANISED)
    for letters, same in _SAME_SOUNDS.items():
        word = word.replace(letters, same)
    word = re.sub(r"(.)\1", r"\1", word)
    return re.sub("(?<=...)[aei]+$", "", word)
