"""Numbers in words and in figures: the count after a Duet clue, and the 7 of 7 Wonders."""

import re
from functools import lru_cache

_ADJECTIVE = "(ый|ой|ая|ое|ые|ого|ому|ым|ом|ую|ых|ыми)"
_SOFT = f"(ь|и|ью|еро|{_ADJECTIVE}|(ер)?к[аиуе]|(ер)?кой)"
# For each number: its names in counting, then a pattern for its other forms.
_NAMES = {
    0: ("zero nil ноль нуль", f"н[оу]л(я|ю|ем|ев{_ADJECTIVE})"),
    1: ("one один одна одно", f"first|одн(ого|ому|им|ой|у)|перв{_ADJECTIVE}|единиц[аыу]"),
    2: ("two два две", f"second|дв(ух|ум|умя|ое|оих|ойк[аиуе])|втор{_ADJECTIVE}"),
    3: ("three три", "third|тр(ех|ем|емя|ое|оих|ойк[аиуе])|трет(ий|ь[а-я]{1,3})"),
    4: ("four четыре", f"fourth|четыр(ех|ем|ьмя)|четвер(о|к[аиуе]|т{_ADJECTIVE})"),
    5: ("five пять", f"fifth|пят(?!к){_SOFT}"),
    6: ("six шесть", f"sixth|шест{_SOFT}"),
    7: ("seven семь", f"seventh|сем(и|еро|ерк[аиуе])|седьм{_ADJECTIVE}"),
    8: ("eight восемь", f"eighth|восьм{_SOFT}"),
    9: ("nine девять", f"ninth|девят{_SOFT}"),
    10: ("ten десять", f"tenth|десят{_SOFT}"),
    11: ("eleven одиннадцать", f"eleventh|одиннадцат{_SOFT}"),
    12: ("twelve двенадцать", f"twelfth|двенадцат{_SOFT}"),
    13: ("thirteen тринадцать", f"thirteenth|тринадцат{_SOFT}"),
    14: ("fourteen четырнадцать", f"fourteenth|четырнадцат{_SOFT}"),
    15: ("fifteen пятнадцать", f"fifteenth|пятнадцат{_SOFT}"),
    16: ("sixteen шестнадцать", f"sixteenth|шестнадцат{_SOFT}"),
    17: ("seventeen семнадцать", f"seventeenth|семнадцат{_SOFT}"),
    18: ("eighteen восемнадцать", f"eighteenth|восемнадцат{_SOFT}"),
    19: ("nineteen девятнадцать", f"nineteenth|девятнадцат{_SOFT}"),
    20: ("twenty двадцать", f"twenties|двадцат{_SOFT}"),
    30: ("thirty тридцать", f"thirties|тридцат{_SOFT}"),
    40: ("forty сорок", f"forties|сороков{_ADJECTIVE}"),
    50: ("fifty пятьдесят", f"fifties|пятидесят{_SOFT}"),
    60: ("sixty шестьдесят", f"sixties|шестидесят{_SOFT}"),
    70: ("seventy семьдесят", f"seventies|семидесят{_SOFT}"),
    80: ("eighty восемьдесят", f"eighties|восьмидесят{_SOFT}"),
    90: ("ninety девяносто", f"nineties|девяност(а|{_ADJECTIVE})"),
    100: ("hundred сто", f"hundreds|сотн[яию]|сот{_ADJECTIVE}"),
    1000: ("thousand тысяча", "thousands|тысяч[иуе]?"),
}
_LARGEST_COUNT = 15
_COUNTS = {
    name: number
    for number, (names, _) in _NAMES.items()
    for name in names.split()
    if number <= _LARGEST_COUNT
}
# Ruling: “unlimited” may stand for a clue's number.
_UNLIMITED = (
    "unlimited|unlim|infinity|infinite|inf|limitless|no limits?"
    "|бесконечн(ость|о)|беск|неограниченн?о|безлимит(но)?|анлим|без (ограничени[йя]|лимита)"
)
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
# A lone I is the pronoun more often than not.
_ROMAN = {"x" * (number // 10) + _ROMAN_UNITS[number % 10]: number for number in range(2, 31)}


def count_in_figures(folded: str) -> int | None:
    """3 for “3”, “x3” or “3x”, with the x of either alphabet."""
    match = re.fullmatch(r"[xх]?(\d\d?)|(\d\d?)[xх]", folded)
    return int(match[1] or match[2]) if match else None


def count_in_words(folded: str) -> int | None:
    return _COUNTS.get(folded)


def is_unlimited(folded: str) -> bool:
    return re.fullmatch(_UNLIMITED, folded) is not None


def are_one_number(a: str, b: str) -> bool:
    """Is one word a number in figures, and the other that number or a word of its name?"""
    for figures, other in ((a, b), (b, a)):
        number = _in_figures(figures)
        if number is not None and (
            number == _in_figures(other) or _in_words(other) in _spoken_parts(number)
        ):
            return True
    return False


def _in_figures(folded: str) -> int | None:
    return int(folded) if folded.isdecimal() else _ROMAN.get(folded)


@lru_cache(maxsize=1024)
def _in_words(folded: str) -> int | None:
    for number, (names, forms) in _NAMES.items():
        if folded in names.split() or re.fullmatch(forms, folded):
            return number
    return None


def _spoken_parts(number: int) -> set[int]:
    """2077 is “two thousand and seventy-seven”, or “twenty seventy-seven”."""
    if number <= 20:
        return {number}
    if number < 100:
        return {number - number % 10, number % 10} - {0}
    unit = 100 if number < 1000 else 1000
    parts = {unit} | _spoken_parts(number // unit) | _spoken_parts(number % unit)
    is_year = 1100 <= number < 2100
    return (parts | (_spoken_parts(number // 100) if is_year else set())) - {0}
