"""Normalising a word's spelling, telling its alphabet, and comparing words across alphabets.

The rules work on *normalised* words, as `normalise` returns them: “Café” is normalised to “cafe”.
"""

import re
import unicodedata

# Letters that look alike in the two alphabets, in the same order.
_LATIN_LOOKALIKES = "aceopxykmthb"
_CYRILLIC_LOOKALIKES = "асеорхукмтнв"
_TO_CYRILLIC = str.maketrans(_LATIN_LOOKALIKES, _CYRILLIC_LOOKALIKES)
_TO_LATIN = str.maketrans(_CYRILLIC_LOOKALIKES, _LATIN_LOOKALIKES)
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
_ROMANISED = str.maketrans(
    dict(zip("абвгдезийклмнопрстуфхцыэ", "abvgdeziiklmnoprstufhcie", strict=True))
    | {"ж": "j", "ч": "ch", "ш": "sh", "щ": "sh", "ю": "u", "я": "a", "ь": "", "ъ": ""}
)
_SAME_SOUNDS = {"ph": "f", "th": "t", "ck": "k", "dj": "j", "zh": "j", "kh": "h", "oo": "u"}
_SAME_SOUNDS |= {"ee": "i", "x": "ks", "c": "k", "q": "k", "w": "v", "y": "i", "z": "s"}


def normalise(word: str) -> str:
    """Return a word in lower case, without accents or punctuation.

    Ё becomes Е. Й, Ї and Ў are letters in their own right and stay, since the Russian dictionary
    tells Й from И.
    """
    if word.isascii() and word.isalpha():
        return word.lower()
    decomposed = unicodedata.normalize("NFKD", word).casefold()
    decomposed = decomposed.replace("и\u0306", "й").replace("і\u0308", "ї").replace("у\u0306", "ў")
    decomposed = decomposed.translate(_LIGATURES)
    letters = "".join(char for char in decomposed if _survives_normalising(char))
    return _repair_mixed_alphabets(unicodedata.normalize("NFC", letters))


def _survives_normalising(char: str) -> bool:
    """Return whether a character is kept when a word is normalised for comparing.

    Letters and digits are kept, and accents and punctuation are dropped.
    """
    # Marks from U+0900 up are vowels and voicing signs of Asian scripts, not accents.
    is_vowel_sign = "\u0900" <= char < "\ufe00" and unicodedata.category(char).startswith("M")
    # Unicode counts the apostrophe ʼ as a letter.
    return (char.isalnum() and char != "ʼ") or is_vowel_sign


def _repair_mixed_alphabets(word: str) -> str:
    """Repair a word typed with look-alike letters from the other keyboard layout.

    “mafia” with a Cyrillic а becomes all Latin. A word that cannot be repaired is unchanged.
    """
    latin_count = len(re.findall("[a-z]", word))
    cyrillic_count = len(re.findall("[а-я]", word))
    if not latin_count or not cyrillic_count:
        return word
    # The alphabet that most of the letters are in is tried first.
    translations = [_TO_CYRILLIC, _TO_LATIN]
    if latin_count > cyrillic_count:
        translations.reverse()
    for translation in translations:
        repaired = word.translate(translation)
        if is_english(repaired) or is_russian(repaired):
            return repaired
    return word


def comparison_key(normalised: str) -> str:
    """Return a normalised word as it is compared for equality, in which Й counts as И.

    `normalise` cannot do this itself, since the Russian dictionary tells the two apart.
    """
    return normalised.replace("й", "и")


def is_english(normalised: str) -> bool:
    """Return whether a word has only the letters a to z, and so is checked as English.

    No dictionary is asked.
    """
    return normalised.isascii() and normalised.isalpha()


def is_russian(normalised: str) -> bool:
    """Return whether a word has only the letters а to я, and so is checked as Russian.

    No dictionary is asked.
    """
    return re.fullmatch("[а-я]+", normalised) is not None


def alphabet_name(letter: str) -> str:
    """Return the name of a character's alphabet: LATIN, CYRILLIC, GREEK, DIGIT and so on.

    The clue check compares words or initials from different alphabets more loosely.
    """
    return unicodedata.name(letter, "UNKNOWN").split()[0]


def common_prefix_length(a: str, b: str) -> int:
    """Count the letters with which both words begin: 3 for “cart” and “carpet”."""
    for index, (letter_a, letter_b) in enumerate(zip(a, b, strict=False)):
        if letter_a != letter_b:
            return index
    return min(len(a), len(b))


def phonetic_key(normalised: str) -> str:
    """Return a rough Latin spelling of how a word sounds, to compare words across alphabets.

    “mafia” and «мафия» both give “maf”.
    """
    without_ending = re.sub("(?<=...)(ия|ь)$", "", normalised)
    key = without_ending.translate(_ROMANISED)
    for letters, same_sound in _SAME_SOUNDS.items():
        key = key.replace(letters, same_sound)
    without_doubles = re.sub(r"(.)\1", r"\1", key)
    return re.sub("(?<=...)[aei]+$", "", without_doubles)
